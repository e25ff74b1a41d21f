"""Answers a request with a PDF or, without Pango, with the same page for the browser to print."""

import secrets
import unicodedata
from concurrent.futures import wait
from io import BytesIO
from typing import Any
from urllib.parse import quote, urlencode

from flask import Response, abort, current_app, make_response, render_template, request, send_file
from markupsafe import Markup

from scorekeeper.jobs import JobFailed
from scorekeeper.limits import MAX_PDFS_IN_HAND
from scorekeeper.printing.document import compose, print_context
from scorekeeper.printing.page import Page
from scorekeeper.printing.typesetter import INSTALL_PANGO
from scorekeeper.store.database import db
from scorekeeper.waiting import WaitingRoom
from scorekeeper.web.assets import asset
from scorekeeper.web.printing import tickets
from scorekeeper.web.throttle import throttle

_LETTER_COUNTRIES = ("US", "CA", "MX", "PH")

# A browser that has waited this long is shown that its PDF is coming.
BROWSER_SECONDS = 1.5

_waiting_room = WaitingRoom(MAX_PDFS_IN_HAND)


def chosen_page() -> Page:
    """Returns the paper and type size that the request asks for with `?paper=` and `?large=1`.

    The default paper is Letter or A4, according to the country in the browser's language.
    """
    country = (request.accept_languages.best or "").partition("-")[2].upper()
    usual = "a4" if country.isalpha() and country not in _LETTER_COUNTRIES else "letter"
    return Page(request.args.get("paper", usual).lower(), large=request.args.get("large") == "1")


def printout(template: str, filename: str, **context: Any) -> Response:
    """Responds with a PDF of a template that extends print/base.html. `filename` may be any text.

    A program's request waits until the PDF is ready. A browser waits only a moment. It then gets a
    progress page, which polls with `?ticket=` and finally fetches the PDF with `&open=1`.
    """
    page = chosen_page()
    # A script sets this cookie in a home-screen app, which has no Back button to leave a PDF by.
    if "standalone" in request.cookies or current_app.config["SETTINGS"].in_phone:
        return _for_the_browser(template, page, context, install="")
    ticket = request.args.get("ticket", "")[:40] or secrets.token_hex(8)
    # The key includes the path, which was checked for access, so a ticket opens nothing else.
    key = f"{request.path} {ticket}"
    if (job := tickets.find(key)) is None:
        throttle("pdfs")
        job = tickets.start(key, compose(template, page, context, render_template))
    is_browser = "application/xhtml+xml" in request.headers.get("Accept", "")
    is_polling = is_browser and "ticket" in request.args and "open" not in request.args
    if not is_polling:
        _wait_for(job, BROWSER_SECONDS if is_browser else None)
    if not job.done() or (is_polling and not job.exception() and job.result()):
        return _progress_page(job, ticket)
    if "ticket" not in request.args or job.exception():
        tickets.forget(key)
    try:
        pdf = job.result()
    except JobFailed as failure:
        current_app.logger.error("The PDF renderer failed on %s: %s", template, failure)
        abort(503, "That could not be printed. Nothing is lost: reload this page to try again.")
    if pdf is None:
        return _for_the_browser(template, page, context)
    return send_file(BytesIO(pdf), "application/pdf", download_name=_safe_filename(filename))


def _wait_for(job: tickets.Job, seconds: float | None) -> None:
    """Waits up to `seconds` for a PDF, or until it is ready if `seconds` is None.

    A timed wait is skipped if more than two PDFs are ahead in the queue.
    """
    if job.done() or (seconds and tickets.ahead_of(job) > 2):
        return
    # This frees the database connection during the wait.
    db.session.rollback()
    with _waiting_room.place():
        wait([job], seconds)


def _progress_page(job: tickets.Job, ticket: str) -> Response:
    """Returns a page that shows the PDF's place in the queue, and reloads until it is ready."""
    query = request.args.to_dict() | {"ticket": ticket}
    query.pop("open", None)
    ready = job.done()
    onward = f"{quote(request.path)}?{urlencode(query | ({'open': '1'} if ready else {}))}"
    context = {"ready": ready, "ahead": tickets.ahead_of(job), "onward": onward}
    response = make_response(render_template("printing/coming.html", **context), 202)
    response.headers["Refresh"] = f"{0 if ready else 1}; url={onward}"
    return response


def _for_the_browser(
    template: str, page: Page, context: dict[str, Any], install: str = INSTALL_PANGO
) -> Response:
    """Responds with the printout as HTML. `install` is the command to suggest for getting Pango."""

    def stylesheet(name: str) -> Markup:
        return Markup('<link rel="stylesheet" href="{}">').format(asset(name))

    given = {**context, **print_context(page), "stylesheet": stylesheet, "install": install}
    return make_response(render_template(template, in_browser=True, **given))


def _safe_filename(filename: str) -> str:
    """Returns a name for a PDF: the text's letters and digits, with dashes between words."""
    stem = filename.removesuffix(".pdf")[:80]
    kept = "".join(letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in stem)
    return f"{'-'.join(kept.split()) or 'Hand-and-Foot'}.pdf"
