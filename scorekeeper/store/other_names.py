"""Stores players' nicknames and old names, which are used to match names in imports and copies."""

from sqlalchemy import select

from scorekeeper.game.names import name_key
from scorekeeper.limits import MAX_OTHER_NAMES
from scorekeeper.store.database import db
from scorekeeper.store.models.groups import Player


def _having_some(group_id: str) -> list[Player]:
    query = select(Player).where(Player.group_id == group_id, Player.other_names.is_not(None))
    return list(db.session.scalars(query))


def by_other_name(group_id: str) -> dict[str, Player]:
    """Returns a group's players by the `name_key` of each of their nicknames and old names."""
    return {
        name_key(n): player for player in _having_some(group_id) for n in player.other_names or ()
    }


def add_other_name(player: Player, name: str) -> None:
    """Adds an alias to a player and removes it from any other player. Call inside `writing`."""
    for each in _having_some(player.group_id):
        each.other_names = [
            n for n in each.other_names or () if name_key(n) != name_key(name)
        ] or None
    player.other_names = [*(player.other_names or ()), name][-MAX_OTHER_NAMES:]
