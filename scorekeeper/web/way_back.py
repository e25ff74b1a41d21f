"""Chooses where a page's back link leads, when several other pages link to it."""

from urllib.parse import urlsplit

from flask import Blueprint, current_app, request, url_for
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

blueprint = Blueprint("way_back", __name__)

_CALLED = {
    "start.home": "Games",
    "group.page": "More",
    "group.settings": "Settings",
    "group.mine": "Groups",
    "history.index": "All games",
    "history.find": "Search",
    "leaderboard.index": "Standings",
    "leaderboard.review": "Review",
    "players.index": "Players",
    "players.show": "Player",
    "game_page.scoreboard": "Scores",
    "menu.menu": "Menu",
    "story.page": "Story",
    "imports.index": "Back",
    "exports.index": "Back",
    "nights.index": "Nights",
    "nights.night": "Night",
    "nights.earlier_game": "Back",
    "nights.standings": "Standings",
    "seasons.season": "Season",
}


def _came_from() -> tuple[str, str]:
    """Returns the referring page's endpoint, and its address with any search or page number."""
    try:
        sent = urlsplit(request.referrer or "")
        endpoint, parts = current_app.url_map.bind("").match(sent.path, "GET")
    except (ValueError, HTTPException):
        return "", ""
    if sent.netloc != request.host:
        return "", ""
    return endpoint, f"{url_for(endpoint, **parts)}?{sent.query}".removesuffix("?")


@blueprint.app_template_global()
def way_back(usual: str, *others: str, **parts: str) -> Markup:
    """Returns a Back link: to the referring page if its endpoint is in `others`, else to `usual`.

    `parts` are the URL arguments of `usual`. List only pages above this one in the site, or two
    pages would lead back to each other for ever.
    """
    endpoint, address = _came_from()
    if endpoint not in others:
        plain = url_for(usual, **parts)  # type: ignore[arg-type]
        endpoint, address = usual, address if address.startswith(f"{plain}?") else plain
    return Markup('<a href="{}">‹ {}</a>').format(address, _CALLED[endpoint])
