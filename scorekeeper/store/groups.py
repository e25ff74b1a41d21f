"""Adds, finds and renames groups. A group is a family or a club."""

import secrets

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from scorekeeper.game.names import tidy_name
from scorekeeper.refusal import Refusal
from scorekeeper.store import links
from scorekeeper.store.database import db, new_id, writing
from scorekeeper.store.models.groups import Group, ServerSecret

FIRST_NAME = "Our table"


def _checked(name: str) -> str:
    if not (name := tidy_name(name, "name")):
        raise Refusal("Give the group a name.", "name")
    return name


def add_group(name: str = FIRST_NAME, *, made_up: bool = False, group_id: str = "") -> Group:
    with writing():
        group = Group(id=group_id or new_id(), name=_checked(name), made_up=made_up)
        db.session.add(group)
        db.session.flush()
        links.add_keeper_link(group)
    return group


def rename_group(group: Group, name: str) -> None:
    with writing(group.id):
        group.name = _checked(name)


def remember_choice(group: Group, choice: dict[str, str]) -> None:
    with writing(group.id):
        group.last_choice = choice


def find_group(group_id: str) -> Group | None:
    return db.session.get(Group, group_id)


def all_groups() -> list[Group]:
    """Returns every group, the most recently played first, with demo groups at the end."""
    order = (Group.made_up, Group.last_played_at.desc().nulls_last(), Group.created_at.desc())
    return list(db.session.scalars(select(Group).order_by(*order)))


def usual_group() -> Group:
    """Returns the group that played last, not counting demos, and adds one if there is none."""
    return next((group for group in all_groups() if not group.made_up), None) or add_group()


def secret_key() -> str:
    """Returns the key that signs cookies, and makes it if there is none yet."""
    if (secret := db.session.get(ServerSecret, 1)) is None:
        try:
            with writing():
                db.session.add(secret := ServerSecret(id=1, key=secrets.token_hex(32)))
        except IntegrityError:  # Another process started at the same moment.
            secret = db.session.get_one(ServerSecret, 1)
    return secret.key
