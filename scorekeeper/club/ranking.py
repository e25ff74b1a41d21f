"""Ranks individuals over games played with changing partners, for a night or a season."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from scorekeeper.club.room import Sides

# Wins, then points; points alone; or the share of opposing sides beaten, then the margin.
RankBy = Literal["wins", "points", "share"]


@dataclass(frozen=True)
class Outcome:
    """A finished game: each side's players and total."""

    night: int
    sides: Sides
    totals: Sequence[int]
    # The sides that left in mid-game. They lose to all that stayed.
    left: Sequence[int] = ()


@dataclass(frozen=True)
class Standing:
    """One player's results and place. Fractions are exact, so that rounding never breaks a tie."""

    player: int
    nights: int
    games: int
    # A tie for first place is half a win.
    wins: Fraction
    points: int
    # The average share of opposing sides beaten in a game. A tie with a side counts as half.
    share: Fraction
    # The average lead over the mean of the opposing sides.
    margin: Fraction
    # None for someone who came to too few nights.
    place: int | None = None

    def sort_key(self, rank_by: RankBy) -> tuple[Fraction | int, ...]:
        if rank_by == "wins":
            return self.wins, self.points
        return (self.points,) if rank_by == "points" else (self.share, self.margin)


class _Result(NamedTuple):
    """How one side did in one game."""

    night: int
    wins: Fraction
    points: int
    share: Fraction
    margin: Fraction


def _results(outcome: Outcome) -> Iterator[_Result]:
    """Yields each side's wins, points, share of opponents beaten and margin in one game."""
    ranks = [(side not in outcome.left, total) for side, total in enumerate(outcome.totals)]
    opponents = len(ranks) - 1
    for rank, total in zip(ranks, outcome.totals, strict=True):
        beaten, tied = sum(rank > other for other in ranks), ranks.count(rank) - 1
        yield _Result(
            outcome.night,
            wins=Fraction(rank == max(ranks), 2 if tied else 1),
            points=total,
            share=Fraction(2 * beaten + tied, 2 * opponents),
            margin=total - Fraction(sum(outcome.totals) - total, opponents),
        )


def rank_players(
    outcomes: Iterable[Outcome],
    rank_by: RankBy = "wins",
    *,
    least_nights: int = 1,
    rests: Collection[tuple[int, int]] = (),
) -> list[Standing]:
    """Returns the standings, best first. Equal players share a place.

    Players who came to fewer than `least_nights` are listed last, with no place. `rests` has a
    (night, player) pair for each game sat out, because a night spent resting counts as attended.
    """
    results = defaultdict(list)
    for outcome in outcomes:
        for side, result in zip(outcome.sides, _results(outcome), strict=True):
            for player in side:
                results[player].append(result)

    standings = []
    for player, games in results.items():
        nights, wins, points, shares, margins = zip(*games, strict=True)
        attended = {*nights, *(night for night, rested in rests if rested == player)}
        played = len(games)
        share, margin = Fraction(sum(shares), played), Fraction(sum(margins), played)
        standings.append(
            Standing(player, len(attended), played, Fraction(sum(wins)), sum(points), share, margin)
        )

    standings.sort(key=lambda standing: standing.sort_key(rank_by), reverse=True)
    places: dict[tuple[Fraction | int, ...], int] = {}
    placed = [
        replace(standing, place=places.setdefault(standing.sort_key(rank_by), place))
        for place, standing in enumerate((s for s in standings if s.nights >= least_nights), 1)
    ]
    return placed + [standing for standing in standings if standing.nights < least_nights]
