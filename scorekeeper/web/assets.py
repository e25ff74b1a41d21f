"""Serves the static files unmodified, at versioned URLs that browsers can cache indefinitely.

Every URL contains the stamp, a hash of the whole static folder. A script's relative imports
therefore load files of the same version, and changing any file changes every URL.
"""

import hashlib
import mimetypes
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, url_for
from markupsafe import Markup

from scorekeeper.folders import STATIC
from scorekeeper.web.access import public

blueprint = Blueprint("assets", __name__)

# Windows takes these from its registry, where they are often wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@cache
def static_files() -> dict[str, bytes]:
    """Returns the content of every static file, by its path within the static folder."""
    # Read only once, so that files upgraded on disk are never served under the old stamp.
    paths = sorted(path for path in STATIC.rglob("*") if path.is_file())
    return {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}


@cache
def folder_stamp() -> str:
    """Returns a hash of the static folder. Installed service workers expect eight characters."""
    return hashlib.sha256(repr(static_files()).encode()).hexdigest()[:8]


@blueprint.app_template_global()
def asset(name: str) -> str:
    """Returns the address of a static file."""
    if name not in static_files():
        raise KeyError(name)
    return url_for("assets.file", stamp=folder_stamp(), name=name)


@blueprint.app_template_global()
def preload_modules(*names: str, later: bool = False) -> Markup:
    """Returns <link> tags that preload these scripts. A name that ends in "/" means a folder.

    With `later`, the scripts get a low priority, so that the page's own files load first.
    """
    scripts = [name for name in static_files() if name.startswith(names) and name.endswith(".js")]
    # `url_for` is called only once, because calling it for fifty files is slow.
    folder = url_for("assets.file", stamp=folder_stamp(), name="")
    priority = ' fetchpriority="low"' if later else ""
    return Markup(
        "".join(f'<link rel="modulepreload" href="{folder}{name}"{priority}>' for name in scripts)
    )


@blueprint.get("/static/<stamp>/<path:name>")
@public
def file(stamp: str, name: str) -> Response:
    # A page from before an upgrade must not mix today's modules with the ones that it has.
    if stamp != folder_stamp() or name not in static_files():
        abort(404)
    kind = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0]
    response = Response(static_files()[name], mimetype=kind)
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
