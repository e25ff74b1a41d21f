"""Counts each side's wins in a series, which is a game and its rematches."""

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from scorekeeper.store.database import db
from scorekeeper.store.models.games import Game


def _teams(game: Game) -> list[frozenset[int]]:
    return [frozenset(player.id for player in side if player) for side in game.players]


def earlier_wins(game: Game) -> list[int] | None:
    """Counts each side's outright wins earlier in this series. None if the sides haven't met."""
    if game.series_number == 1:
        return None
    before = (Game.series_id == game.series_id, Game.series_number < game.series_number)
    query = select(Game).where(*before, Game.finished, ~Game.deleted)
    teams, wins, met = _teams(game), [0] * len(game.team_names), False
    for earlier in db.session.scalars(query.options(selectinload(Game.seats))):
        were = _teams(earlier)
        # A side is the same if it has only gained names. With other partners, it is a new side.
        if all(was <= team for was, team in zip(were, teams, strict=True)):
            sides = list(range(len(teams)))
        elif all(were) and set(were) == set(teams):
            sides = [teams.index(was) for was in were]
        else:
            continue
        met = True
        if len(earlier.leaders) == 1:
            wins[sides[earlier.leaders[0]]] += 1
    return wins if met else None
