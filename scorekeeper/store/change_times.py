"""Gives each change to a game a time that is later than the change before it."""

from datetime import datetime, timedelta

from sqlalchemy import DateTime, text
from sqlalchemy.engine.default import DefaultExecutionContext

from scorekeeper.store.database import now

_LATEST = text(
    "SELECT max(at) AS at FROM (SELECT at FROM revisions WHERE game_id = :game "
    "UNION ALL SELECT at FROM amendments WHERE game_id = :game) AS changes"
).columns(at=DateTime)


def after_the_last_change(context: DefaultExecutionContext) -> datetime:
    """Returns the time now, or just after the game's last change if the clock was set back.

    This is the default for the `at` column of revisions and amendments, which orders a game's
    history.
    """
    game_id = context.get_current_parameters()["game_id"]  # type: ignore[no-untyped-call]
    latest: datetime | None = context.root_connection.scalar(_LATEST, {"game": game_id})
    return max(now(), latest + timedelta(microseconds=1)) if latest else now()
