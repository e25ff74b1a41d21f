"""Static files: each joined with what it imports, shrunk, and cached for good under its hash.

On bad Wi-Fi every request costs, so a page gets one script and one stylesheet, with no build step.
"""

import hashlib
import mimetypes
import re
from functools import cache
from pathlib import Path

import rcssmin
import rjsmin
from flask import Blueprint, Response, abort, url_for

from scorekeeper.folders import STATIC
from scorekeeper.web.access import public

blueprint = Blueprint("assets", __name__)

_IMPORT = re.compile(r'^(?:@import|import(?: \{[^}]*\} from)?) "(\.[^"]+)";$', re.MULTILINE)
# Windows takes these from its registry, where they are often wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def _joined(path: Path, seen: set[Path]) -> str:
    """Modules share one scope once joined, so their top-level names must differ."""
    if path in seen:
        return ""
    seen.add(path)
    text = path.read_text(encoding="utf-8")
    imported = [_joined((path.parent / name).resolve(), seen) for name in _IMPORT.findall(text)]
    return "".join(imported) + re.sub(r"^export ", "", _IMPORT.sub("", text), flags=re.MULTILINE)


@cache
def _files() -> dict[str, Path]:
    return {p.relative_to(STATIC).as_posix(): p for p in STATIC.rglob("*") if p.is_file()}


@cache
def content_of(name: str) -> bytes:
    path = _files()[name]
    if shrink := {".js": rjsmin.jsmin, ".css": rcssmin.cssmin}.get(path.suffix):
        return str(shrink(_joined(path, set()))).encode()
    return path.read_bytes()


@cache
def _stamp(name: str) -> str:
    return hashlib.sha256(content_of(name)).hexdigest()[:8]


@blueprint.app_template_global()
def asset(name: str) -> str:
    return url_for("assets.file", stamp=_stamp(name), name=name)


@blueprint.get("/static/<stamp>/<path:name>")
@public
def file(stamp: str, name: str) -> Response:
    if name not in _files():
        abort(404)
    kind = _TYPES.get(Path(name).suffix) or mimetypes.guess_type(name)[0]
    response = Response(content_of(name), mimetype=kind)
    # A page from before an upgrade gets today's file, which must not be kept under the old hash.
    if stamp == _stamp(name):
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
