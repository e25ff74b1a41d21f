"""Rates players with openskill's Plackett-Luce model, from the order of finishing alone."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

# A rating is provisional until its player has played this many games.
SETTLED_AFTER = 10
# openskill starts everyone at 25, which is shown as 1,000.
SCALE = 40


class Rating(NamedTuple):
    mu: float = 25.0
    sigma: float = 25.0 / 3
    games: int = 0

    @property
    def shown(self) -> int:
        return round(self.mu * SCALE)

    @property
    def provisional(self) -> bool:
        return self.games < SETTLED_AFTER


NEWCOMER = Rating()


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce

    return PlackettLuce()


def rate_game(
    before: Mapping[int, Rating], sides: Sequence[Sequence[int | None]], places: Sequence[int]
) -> dict[int, Rating]:
    """Returns the players' new ratings after a game in which the sides finished in `places`.

    An anonymous player (None) counts as having a newcomer's rating. The result is empty unless at
    least two sides have a named player.
    """
    if sum(any(player is not None for player in side) for side in sides) < 2:
        return {}
    model = _model()
    size = max(map(len, sides))
    teams = []
    for side in sides:
        team = [NEWCOMER if player is None else before.get(player, NEWCOMER) for player in side]
        if len(team) < size:
            # openskill adds up a side's ratings, which favours the larger side, so pad the smaller.
            team += [_mean(team or [NEWCOMER])] * (size - len(team))
        teams.append([model.rating(each.mu, each.sigma) for each in team])
    rated = model.rate(teams, ranks=list(map(float, places)))
    return {
        player: Rating(after.mu, after.sigma, before.get(player, NEWCOMER).games + 1)
        for side, team_after in zip(sides, rated, strict=True)
        for player, after in zip(side, team_after, strict=False)
        if player is not None
    }


def _mean(team: Sequence[Rating]) -> Rating:
    return Rating(sum(r.mu for r in team) / len(team), sum(r.sigma for r in team) / len(team))
