"""What the database remembers about who may start a group."""

from datetime import datetime

from sqlalchemy import func, select

from scorekeeper.store.database import db, writing
from scorekeeper.store.models.groups import Group, ServerSecret


def is_open_by_default() -> bool:
    return db.session.get_one(ServerSecret, 1).open_by_default


def stop_being_open_by_default() -> None:
    """Clears `open_by_default`, the flag that lets any visitor to a hosted server start a group.

    A home computer clears it in case its database is later moved to a hosted server.
    """
    if is_open_by_default():
        with writing():
            db.session.get_one(ServerSecret, 1).open_by_default = False


def first_group_started_at() -> datetime | None:
    """Returns when the oldest group was made, not counting demos, or None if there is none."""
    return db.session.scalar(select(func.min(Group.created_at)).where(~Group.made_up))
