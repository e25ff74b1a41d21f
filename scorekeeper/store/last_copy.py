"""Records when a copy of a group's data was last sent, and decides when to suggest another."""

from contextlib import suppress
from datetime import timedelta

from sqlalchemy import select

from scorekeeper.limits import COPY_DUE_DAYS, COPY_DUE_GAMES
from scorekeeper.store.database import Unwritable, db, now, writing
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group


def record_copy(group: Group) -> None:
    # An unwritable database must not prevent a copy, which matters most just then.
    with suppress(Unwritable), writing(group.id):
        group.last_copy_at = now()


def copy_is_due(group: Group) -> bool:
    """Returns whether enough games, or enough time, have passed to suggest sending a new copy."""
    since = group.last_copy_at or group.created_at
    played = select(Game.id).filter_by(group_id=group.id, deleted=False, finished=True)
    if group.last_copy_at:
        played = played.where(Game.created_at > since)
    enough = 1 if now() - since > timedelta(days=COPY_DUE_DAYS) else COPY_DUE_GAMES
    return not group.made_up and len(db.session.execute(played.limit(enough)).all()) == enough
