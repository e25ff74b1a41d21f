"""Checks whether a new game is in the history already."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import String, cast, select

from scorekeeper.game.description import Description
from scorekeeper.game.names import likeness, name_key
from scorekeeper.game.standings import score_game
from scorekeeper.game.table import Side
from scorekeeper.store.database import db
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group
from scorekeeper.store.players import all_players
from scorekeeper.store.scoring.sheets import entries_of


def _as_known(group: Group, sides: Sequence[Side]) -> list[tuple[str, ...]]:
    """Returns each side's players under their present names, following renames and merges."""
    known = {player.name_key: player.current.name for player in all_players(group)}
    return [tuple(known.get(name_key(name), name) for name in side.players) for side in sides]


def is_stored_as(new: Description, game: Game) -> bool:
    """Returns whether a stored game matches `new` in everything that a form asks for."""
    facts = ("rules", "played_on", "place", "note", "final_only", "first_dealer")
    return (
        all(getattr(new, fact) == getattr(game, fact) for fact in facts)
        and _as_known(game.group, new.sides) == [side.players for side in game.sides]
        and list(map(list, new.rounds)) == [[e.tally for e in row] for row in entries_of(game)]
    )


def who_scored_what(sides: Sequence[Sequence[str]], totals: Sequence[int]) -> Counter[object]:
    """Returns a game's players and totals, ignoring the order of sides and partners."""
    players = (frozenset(likeness(name) for name in side if name) for side in sides)
    return Counter(zip(players, totals, strict=True))


def twin_of(group: Group, new: Description) -> Game | None:
    """Returns a stored game with the same totals as `new`, and the same players or date, if any."""
    totals = score_game(new.rules, [0] * len(new.sides), new.rounds, ended=new.ended).totals
    result = who_scored_what(_as_known(group, new.sides), totals)
    # The databases share no way to compare JSON, so its text narrows the search.
    likely = (cast(Game.totals, String).contains(str(total)) for total in totals)
    query = select(Game.id, Game.totals).where(Game.group_id == group.id, ~Game.deleted, *likely)
    for game_id, stored in db.session.execute(query).all():
        if sorted(stored) == sorted(totals):
            game = db.session.get_one(Game, game_id)
            same_day = new.played_on and new.played_on == game.played_on
            if same_day or who_scored_what([side.players for side in game.sides], stored) == result:
                return game
    return None
