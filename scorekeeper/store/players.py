"""A group's players: finding, adding, renaming, retiring and merging them."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, select, update

from scorekeeper.game.names import alphabetical, name_key, tidy_name
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db, writing
from scorekeeper.store.models.games import Game, Seat
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.other_names import add_other_name
from scorekeeper.store.statistics import results


class SatTogether(Refusal):
    """Raised when two players can't be merged, because both played in the game `game_id`."""

    def __init__(self, one: Player, other: Player, game: Game) -> None:
        day = game.played_on
        named = f"the game of {day:%b} {day.day}, {day.year}" if day else "an undated game"
        mend = "bring that game back and change its players" if game.deleted else "change it there"
        super().__init__(
            f"{one.name} and {other.name} both played in {named} ({' against '.join(game.names)}"
            f"{', since deleted' if game.deleted else ''}), so they can't be one person. "
            f"If a name in it is wrong, {mend} first.",
            "into",
        )
        self.game_id = game.id


def _by_name(wanted: ColumnElement[bool]) -> list[Player]:
    found = db.session.scalars(select(Player).where(wanted))
    return sorted(found, key=lambda player: alphabetical(player.name))


def all_players(group: Group) -> list[Player]:
    """Returns the group's players in alphabetical order, including retired and merged ones."""
    return _by_name(Player.group_id == group.id)


def active_players(group: Group) -> list[Player]:
    return [p for p in all_players(group) if not p.retired and p.merged_into_id is None]


def find_player(group: Group, player_id: int) -> Player | None:
    query = select(Player).where(Player.group_id == group.id, Player.id == player_id)
    return db.session.scalar(query)


def players_named(group: Group, names: Iterable[str]) -> dict[str, Player]:
    """Returns the Player for each non-empty name, adding new ones. Merges are not followed."""
    with writing(group.id):
        known = {player.name_key: player for player in all_players(group)}
        found = {}
        for name in dict.fromkeys(names):
            if key := name_key(tidy := tidy_name(name)):
                if key not in known:
                    known[key] = Player(group_id=group.id, name=tidy, name_key=key)
                    db.session.add(known[key])
                found[name] = known[key]
        db.session.flush()
        return found


def merged_into(player: Player) -> list[Player]:
    """Returns the players who were merged directly into `player`."""
    return _by_name(Player.merged_into_id == player.id)


def _has_a_seat(player: Player) -> ColumnElement[bool]:
    """Returns a filter for the games of a player, and of everyone merged into them."""
    people = [player]
    for each in people:
        people += merged_into(each)
    ids = [each.id for each in people]
    return Game.id.in_(select(Seat.game_id).where(Seat.player_id.in_(ids)))


def _raise_versions(games: ColumnElement[bool]) -> None:
    raised = update(Game).where(games).values(version=Game.version + 1)
    db.session.execute(raised.execution_options(synchronize_session=False))


def rename_player(player: Player, name: str) -> None:
    with writing(player.group_id):
        if not (name := tidy_name(name, "name")):
            raise Refusal("Type a name.", "name")
        same = (Player.group_id == player.group_id, Player.name_key == name_key(name))
        if other := db.session.scalar(select(Player).where(*same, Player.id != player.id)):
            raise Refusal(_taken(other, player), "name")
        if name != player.name:
            add_other_name(player, player.name)
            player.name, player.name_key = name, name_key(name)
            _raise_versions(_has_a_seat(player))


def _taken(other: Player, player: Player) -> str:
    if other.current is player:
        return (
            f"{other.name} was merged into {player.name}. To go by that name, "
            "separate the two and merge them the other way."
        )
    now = f", now merged into {other.current.name}" if other.merged_into else ""
    return (
        f"There is already a player called {other.name}{now}. "
        "If they are one person, merge them. If not, add an initial."
    )


def set_retired(player: Player, retired: bool) -> None:
    """Retires a player or brings them back. A retired player isn't offered for new games."""
    with writing(player.group_id):
        player.retired = retired


def merge_players(duplicate: Player, into: Player) -> None:
    """Makes the duplicate's games count for `into`. Repeating a merge changes nothing."""
    with writing(duplicate.group_id):
        if into is duplicate or into.group_id != duplicate.group_id:
            raise Refusal("Choose another of this group's players.", "into")
        if duplicate.current is into.current:
            return
        if duplicate.merged_into:
            cause = f"{duplicate.name} has already been merged into {duplicate.current.name}."
            raise Refusal(cause, "into")
        games = _has_a_seat(duplicate)
        # A deleted game counts here, since it can be brought back.
        shared = select(Game).where(games, _has_a_seat(into.current))
        latest = (Game.deleted, Game.played_on.desc().nulls_last(), Game.created_at.desc())
        if game := db.session.scalar(shared.order_by(*latest).limit(1)):
            raise SatTogether(duplicate, into.current, game)
        duplicate.merged_into = into.current
        _refresh_results(duplicate.group_id, games)


def unmerge_player(player: Player) -> None:
    """Separates a merged player, who gets back every game entered under their name."""
    with writing(player.group_id):
        if player.merged_into:
            player.merged_into = None
            _refresh_results(player.group_id, _has_a_seat(player))


def _refresh_results(group_id: str, games: ColumnElement[bool]) -> None:
    _raise_versions(games)
    results.record_again(group_id, games)
