"""The live page that shows a club night to the room. All viewers share one cached rendering."""

import threading
from collections import deque
from functools import lru_cache
from time import monotonic

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.store.club.state import stamp_of
from scorekeeper.store.models.nights import Night
from scorekeeper.web.access import Role, needs
from scorekeeper.web.club.night_page import UNCHANGED, live_context

blueprint = Blueprint("display", __name__, url_prefix="/nights/<night_id>")

# While CROWD requests arrive within CROWD_SECONDS, changes are looked for only that often.
CROWD, CROWD_SECONDS = 12, 2


class _CachedRoom:
    """The live part of one night's display, as it was last rendered."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._request_times = deque([0.0] * CROWD, CROWD)
        self._checked_at = 0.0
        self._stamp, self._markup = "", Markup()

    def latest(self, night: Night) -> tuple[str, Markup]:
        """Returns the night's version stamp and HTML, rendering again if the night has changed."""
        with self._lock:
            self._request_times.append(now := monotonic())
            if now - min(self._request_times[0], self._checked_at) > CROWD_SECONDS:
                if stamp_of(night) != self._stamp:
                    context = live_context(night)
                    self._markup = Markup(render_template("club/nights/room.html", **context))
                    self._stamp = context["stamp"]
                self._checked_at = now
            return self._stamp, self._markup


@lru_cache(maxsize=32)
def _cached_room(_night_id: str) -> _CachedRoom:
    return _CachedRoom()


@blueprint.get("/display")
@needs(Role.WATCHER)
def page(night: Night) -> ResponseReturnValue:
    stamp, room = _cached_room(night.id).latest(night)
    if seen := request.args.get("seen"):
        return UNCHANGED if seen == stamp else room
    return render_template("club/nights/display.html", night=night, room=room)
