"""Helps a new visitor to a home server join the family's group, rather than create another."""

from flask import Blueprint, current_app, request
from sqlalchemy import exists, select

from scorekeeper.store import ending_groups, groups
from scorekeeper.store.database import db
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group
from scorekeeper.web import visitor

blueprint = Blueprint("second_group", __name__)

# The pages on which a first group is made.
_STARTING = {
    *("start.home", "start.new_game", "group.mine"),
    *("house_rules.start", "house_rules.first_set", "house_rules.first_upload"),
}
_ALSO_NEED_A_GROUP = {"lobby.index", "lobby.new", "exports.restore"}
_ANY_REAL_GAME = select(
    exists().where(Game.group_id.in_(select(Group.id).where(~Group.made_up)), ~Game.deleted)
)


def _is_at_home() -> bool:
    return not current_app.config["SETTINGS"].is_host


@blueprint.app_template_global()
def would_start_a_second_group() -> bool:
    if request.endpoint not in _STARTING or not _is_at_home() or visitor.current_group():
        return False
    return visitor.may_add_group() and bool(db.session.scalar(_ANY_REAL_GAME))


@blueprint.app_template_global()
def would_be_refused_a_group() -> bool:
    return request.endpoint in _STARTING | _ALSO_NEED_A_GROUP and not visitor.may_add_group()


@blueprint.app_template_global()
def is_a_guest() -> bool:
    return bool(visitor.my_links())


def names_in_use() -> list[str]:
    """Returns the names of the visitor's groups, leaving out any that has never been used."""
    return [each.name for each in visitor.my_groups() if not ending_groups.is_untouched(each)]


def make_way_for(restored: Group) -> None:
    """Deletes never-used groups, such as a new install's empty one, after a backup is restored.

    On a home server, `restored` inherits the link of the oldest deleted group, because the terminal
    may still be showing that link.
    """
    held = [each for each in visitor.my_groups() if each is not restored]
    if not _is_at_home():
        ending_groups.drop_untouched(held)
        return
    others = [each for each in groups.all_groups() if each is not restored and each not in held]
    is_new_computer = len(others) == 1 and all(map(ending_groups.is_untouched, held))
    unwanted = held + others if is_new_computer else held
    ending_groups.drop_untouched(sorted(unwanted, key=lambda group: group.created_at), restored)
