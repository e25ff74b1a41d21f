"""Serves the drawings of all the cards as one SVG file, which every page of rules shares."""

import hashlib
from functools import cache

from flask import Blueprint, Response, render_template, url_for

from scorekeeper.game.rulebook.pictures import EVERY_CARD
from scorekeeper.web.access import public

blueprint = Blueprint("drawings", __name__)


@cache
def _drawings() -> str:
    return render_template("learning/drawings.html", codes=EVERY_CARD)


@blueprint.app_template_global()
def drawings_address() -> str:
    """Returns the address of the cards' SVG file, with a hash so that it can be cached for good."""
    return url_for("drawings.cards", v=hashlib.sha256(_drawings().encode()).hexdigest()[:8])


@blueprint.get("/cards.svg")
@public
def cards() -> Response:
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(_drawings(), mimetype="image/svg+xml", headers=headers)
