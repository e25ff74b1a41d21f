"""Stops the computer from sleeping while a game is in progress.

Locked phones send no requests, so the computer would otherwise go idle between rounds.
"""

import logging
from contextlib import ExitStack
from datetime import timedelta

from sqlalchemy import exists, select

from scorekeeper.store.database import db, now
from scorekeeper.store.models.games import Game, Revision
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.imports import ImportedGame

# Longer than any round takes. A game with no count for this long is taken to be over for today.
GIVEN_UP_AFTER = timedelta(hours=2)

_log = logging.getLogger(__name__)


def is_game_under_way() -> bool:
    lately = (now() - GIVEN_UP_AFTER, now() + GIVEN_UP_AFTER)
    counted = exists().where(Revision.game_id == Game.id, Revision.at.between(*lately))
    query = select(Game.id).where(
        Game.group_id.in_(select(Group.id).where(~Group.made_up)),
        ~Game.deleted,
        ~Game.finished,
        Game.created_at.between(*lately) | counted,
        ~exists().where(ImportedGame.game_id == Game.id),
    )
    return db.session.scalar(query.limit(1)) is not None


class Wakefulness:
    """Stops the computer from sleeping, though its screen may go dark. Use it from one thread."""

    def __init__(self) -> None:
        self._held = ExitStack()
        self._is_held = False
        # Whether the last request was refused, as it is on Linux without a desktop that allows it.
        self.was_refused = False

    def follow(self, wanted: bool) -> None:
        """Keeps the computer awake if `wanted`, and otherwise lets it sleep."""
        if wanted and not self._is_held:
            from wakepy import keep

            self._is_held = bool(self._held.enter_context(keep.running(on_fail="pass")).active)
            if not (self._is_held or self.was_refused):
                _log.warning("Can't keep this computer awake. Set it not to sleep while you play.")
            self.was_refused = not self._is_held
        if not (wanted and self._is_held):
            self._held.close()
            self._is_held = False
