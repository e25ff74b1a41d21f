"""Serves the files that let a browser install the app and open it offline, over HTTPS."""

from flask import Blueprint, Response, jsonify

from scorekeeper.web.access import public
from scorekeeper.web.assets import asset, static_files

blueprint = Blueprint("home_screen", __name__)


@blueprint.get("/worker.js")
@public
def worker() -> Response:
    """Serves the service worker from the root, because it controls only the paths below its own."""
    return Response(static_files()["offline/worker.js"], mimetype="text/javascript")


def manifest_data(start: str, icon: str) -> dict[str, object]:
    return {
        "name": "Scorekeeper for Hand and Foot",
        "short_name": "Scorekeeper",
        "start_url": start,
        "display": "standalone",
        "background_color": "#faf6ee",
        "theme_color": "#15503a",
        "icons": [{"src": icon, "sizes": "512x512", "purpose": "any maskable"}],
    }


@blueprint.get("/manifest.json")
@public
def manifest() -> Response:
    return jsonify(manifest_data("/", asset("icon.png")))


@blueprint.get("/apple-touch-icon.png")
@public
def touch_icon() -> Response:
    return Response(static_files()["icon.png"], mimetype="image/png")
