"""Guards every request: session cookies, the host check, size limits, CSRF and headers."""

import hashlib
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, TypeVar
from urllib.parse import urlsplit

from flask import Flask, Request, Response, abort, current_app, request, request_finished
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf import CSRFProtect
from itsdangerous import BadData

from scorekeeper.limits import KB, MAX_REQUEST_BYTES
from scorekeeper.settings import Settings
from scorekeeper.web.addresses import name_address
from scorekeeper.web.privacy import came_through_tunnel

View = TypeVar("View", bound=Callable[..., Any])

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# Room for the rest of the form around an uploaded file.
FORM_ALLOWANCE = 64 * KB

csrf = CSRFProtect()


def _is_https() -> bool:
    """Returns whether the public URL is HTTPS, or this request came over HTTPS through a tunnel."""
    public_url: str = current_app.config["SETTINGS"].public_url
    return public_url.startswith("https:") or (came_through_tunnel() and request.is_secure)


class _Cookies(SecureCookieSessionInterface):
    """Session cookies with no age check. Flask's own are rejected if the clock is set back."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        signer = self.get_signing_serializer(app)
        assert signer
        try:
            return self.session_class(signer.loads(request.cookies[self.get_cookie_name(app)]))
        except (KeyError, BadData):
            return self.session_class()

    def get_cookie_secure(self, app: Flask) -> bool:
        return _is_https()

    def get_expiration_time(self, app: Flask, session: SessionMixin) -> datetime | None:
        """Returns a far-off expiry. Browsers cut that to 400 days, so the home page renews it."""
        return datetime(2099, 1, 1, tzinfo=UTC) if session.permanent else None


def takes_upload(most_bytes: int) -> Callable[[View], View]:
    """Returns a decorator that lets a view accept `most_bytes`, in place of the usual limit."""

    def mark(view: View) -> View:
        view.upload_bytes = most_bytes  # type: ignore[attr-defined]
        return view

    return mark


def _allow_going_back(_: Flask, response: Response) -> None:
    """Removes `Vary` from the response to a POST, so that the Back button can show it again.

    Back shows such a page only from the browser's cache, which `Vary: Cookie` defeats once the
    cookie changes. This is safe, because no cache gives a POST's response to another request.
    """
    if request.method == "POST":
        response.headers.remove("Vary")


def install(app: Flask, settings: Settings) -> None:
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        # Cookies ignore the port, so two Scorekeepers on one computer need different names.
        SESSION_COOKIE_NAME=f"score{hashlib.sha256(str(app.secret_key).encode()).hexdigest()[:6]}",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        # By default a form expires in an hour, which one round can outlast.
        WTF_CSRF_TIME_LIMIT=None,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_STREAMS=False,
    )
    app.session_interface = _Cookies()
    app.jinja_env.globals["in_phone"] = settings.in_phone
    file = app.extensions.get("database file")
    public_host = urlsplit(settings.public_url).hostname
    policy = CONTENT_POLICY
    if settings.in_phone:
        policy = policy.replace("frame-ancestors 'none'", "frame-ancestors 'self'")

    @app.before_request
    def check_host_and_size() -> None:
        # A health check comes from the host's own network, by any name.
        wrong_host = public_host and urlsplit(f"//{request.host}").hostname != public_host
        if wrong_host and request.endpoint != "health.health":
            abort(421)
        if file and request.endpoint != "assets.file":
            file.check_in_place()
        view = app.view_functions.get(request.endpoint or "")
        if most := getattr(view, "upload_bytes", None):
            request.max_content_length = most + FORM_ALLOWANCE
        if (request.content_length or 0) > (request.max_content_length or 0):
            abort(413)
        if any("\0" in value for values in request.args.listvalues() for value in values):
            abort(400)

    @app.after_request
    def add_headers(response: Response) -> Response:
        headers = response.headers
        if response.status_code == 303:
            # Browsers never show a redirect's body, so sending it would only slow a first visit.
            response.set_data(b"")
            del headers["Content-Type"]
        headers["X-Content-Type-Options"] = "nosniff"
        headers.setdefault("Cache-Control", "private, no-cache")
        if response.mimetype in ("text/html", "image/svg+xml") and response.status_code != 304:
            headers["Content-Security-Policy"] = policy + (
                f"; connect-src 'self' {name}" if (name := name_address()) else ""
            )
            headers["Referrer-Policy"] = "same-origin"
        if _is_https():
            headers["Strict-Transport-Security"] = "max-age=31536000"
        return response

    # This is a signal because Flask adds Vary after the last `after_request` function.
    request_finished.connect(_allow_going_back, app)
    csrf.init_app(app)
    if not settings.in_phone:
        from flask_compress import Compress

        Compress(app)
