"""The room at a club night: its tables, who sits where, and what people have asked for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product

from scorekeeper.limits import MAX_NIGHT_PLAYERS, MIN_NIGHT_PLAYERS
from scorekeeper.refusal import Refusal

Pair = tuple[int, int]
Sides = tuple[tuple[int, ...], ...]
# How many sit on each side of a table.
Shape = tuple[int, ...]
FOUR: Shape = (2, 2)
SIX: Shape = (2, 2, 2)


@dataclass(frozen=True)
class Seating:
    """Where everyone sits for one game: the sides at each numbered table, and who rests."""

    tables: Mapping[int, Sides]
    resting: tuple[int, ...] = ()

    @property
    def playing(self) -> list[int]:
        return [player for sides in self.tables.values() for side in sides for player in side]

    @property
    def alone(self) -> list[int]:
        return [side[0] for sides in self.tables.values() for side in sides if len(side) == 1]

    def swapped(self, one: int, other: int) -> "Seating":
        def exchanged(players: tuple[int, ...]) -> tuple[int, ...]:
            return tuple({one: other, other: one}.get(player, player) for player in players)

        tables = {number: tuple(map(exchanged, sides)) for number, sides in self.tables.items()}
        return Seating(tables, exchanged(self.resting))

    def partners(self) -> Iterator[Pair]:
        for sides in self.tables.values():
            for side in sides:
                yield from combinations(sorted(side), 2)

    def opponents(self) -> Iterator[Pair]:
        for sides in self.tables.values():
            for ours, theirs in combinations(sides, 2):
                for one, other in product(ours, theirs):
                    yield min(one, other), max(one, other)


@dataclass(frozen=True)
class Wishes:
    """Seating requests: tables of four only, couples, and players who need a fixed table."""

    fours_only: bool = False
    couples: Sequence[Pair] = ()
    # The table of each player who can't move easily. It is None before their first game.
    staying: Mapping[int, int | None] = field(default_factory=dict)


def table_shapes(count: int, *, fours_only: bool = False, couples: int = 0) -> list[Shape]:
    """Divides `count` players among tables, and returns the sizes of the sides at each table.

    With `fours_only`, the players who are left over have no seat, and rest.
    """
    if count < MIN_NIGHT_PLAYERS:
        raise Refusal(f"It takes at least {MIN_NIGHT_PLAYERS} players to seat a game, not {count}.")
    if count > MAX_NIGHT_PLAYERS:
        raise Refusal(f"A night can seat at most {MAX_NIGHT_PLAYERS} players, not {count:,}.")
    fours, over = divmod(count, 4)
    if fours_only or not over:
        return [FOUR] * fours
    if over == 3:
        return [FOUR] * fours + [(1,) * 3]
    if over == 2:
        return [FOUR] * (fours - 1) + [SIX]
    if fours > 1 and count - 2 * couples < 5:
        # A table of five playing alone would split a couple. These two tables need not.
        return [FOUR] * (fours - 2) + [SIX, (1,) * 3]
    return [FOUR] * (fours - 1) + [(1,) * 5]
