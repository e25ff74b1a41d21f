"""Seats a large room by local search.

It swaps players while that lowers the cost, then makes a few random swaps and searches again.
"""

from collections.abc import Iterable, Sequence
from itertools import count
from random import Random

from scorekeeper.club.preferences import Preferences
from scorekeeper.club.room import Seating, Shape

# The search is bounded by work and never by the clock, so a seed always gives one answer.
MOST_SWAPS_TRIED = 40_000
MOST_FRUITLESS_RESTARTS = 40


class _Room:
    """The numbered seats of a room, and which player is in each, as the search swaps them."""

    def __init__(self, shapes: Sequence[Shape], wants: Preferences, players: list[int]) -> None:
        self.wants = wants
        self.sitting = players
        self.tried = 0
        self.spouse = dict(pair for couple in wants.couples for pair in (couple, couple[::-1]))
        number = count()
        self.tables = [[[next(number) for _ in range(n)] for n in shape] for shape in shapes]
        self.resting = range(next(number), len(players))
        self.partner: list[int | None] = [None] * len(players)
        self.opponents: list[list[int]] = [[] for _ in players]
        self.side_size = [0] * len(players)
        for table in self.tables:
            for side in table:
                for seat, partner in zip(side, reversed(side), strict=True):
                    self.partner[seat] = None if partner == seat else partner
                    self.opponents[seat] = [s for other in table if other != side for s in other]
                    self.side_size[seat] = len(side)

    def seating(self) -> Seating:
        tables = (
            tuple(tuple(self.sitting[seat] for seat in side) for side in table)
            for table in self.tables
        )
        return Seating(dict(enumerate(tables, 1)), tuple(self.sitting[s] for s in self.resting))

    def cost(self, seat: int) -> int:
        sitting, wants = self.sitting, self.wants
        player = sitting[seat]
        cost = wants.seat[player][self.side_size[seat]]
        if (partner := self.partner[seat]) is not None:
            cost += wants.partner[player][sitting[partner]]
        against = wants.opponent[player]
        for opponent in self.opponents[seat]:
            cost += against[sitting[opponent]]
        return cost

    def may_improve(self, seat: int) -> bool:
        # Two players with the same fixed table cost nothing apart, but gain by sitting together.
        return self.cost(seat) != 0 or self.sitting[seat] in self.wants.staying

    def exchange(self, one: int, other: int) -> None:
        self.sitting[one], self.sitting[other] = self.sitting[other], self.sitting[one]

    def swap(self, one: int, other: int) -> int:
        """Exchanges two players, and returns how much that raised the cost."""
        self.tried += 1
        before = self.cost(one) + self.cost(other)
        self.exchange(one, other)
        return self.cost(one) + self.cost(other) - before

    def improve(self, seat: int) -> tuple[int, ...]:
        """Makes the first swap found for this seat's player that lowers the cost.

        The player's partner may move too. Returns the seats that changed, or () if no swap helps.
        """
        partner, seats = self.partner[seat], len(self.sitting)
        if (spouse := self.spouse.get(self.sitting[seat])) is not None:
            # A couple who are both playing alone gain nothing until both have moved.
            partner = self.sitting.index(spouse)
        for step in range(1, seats):
            other = (seat + step) % seats
            worse = self.swap(seat, other)
            if worse < 0:
                return seat, other
            theirs = self.partner[other]
            apart = seat not in (other, theirs) and partner not in (other, theirs)
            if partner is not None and theirs is not None and other < theirs and apart:
                if worse + self.swap(partner, theirs) < 0:
                    return seat, other, partner, theirs
                self.exchange(partner, theirs)
            self.exchange(seat, other)
        return ()

    def settle(self, seats: Iterable[int]) -> None:
        """Swaps players, starting with these seats, until no swap lowers the cost."""
        waiting = dict.fromkeys(seats)
        while waiting:
            seat, _ = waiting.popitem()
            if self.may_improve(seat):
                waiting.update(dict.fromkeys(self.at_tables_of(self.improve(seat))))

    def at_tables_of(self, seats: Iterable[int]) -> list[int]:
        near = (each for s in seats for each in (s, self.partner[s], *self.opponents[s]))
        return [seat for seat in near if seat is not None]


def seat_by_swapping(shapes: Sequence[Shape], wants: Preferences, chance: Random) -> Seating:
    room = _Room(shapes, wants, chance.sample(wants.players, len(wants.players)))
    seats = range(len(wants.players))
    room.settle(seats)
    best, least = room.sitting.copy(), wants.cost(room.seating())
    room.tried = fruitless = 0
    while room.tried < MOST_SWAPS_TRIED and fruitless < MOST_FRUITLESS_RESTARTS:
        costly = [seat for seat in seats if room.may_improve(seat)]
        if not costly:
            break
        moved = [chance.choice(costly), *chance.sample(seats, 3)]
        room.exchange(*moved[:2])
        room.exchange(*moved[2:])
        room.settle(room.at_tables_of(moved))
        cost = wants.cost(room.seating())
        fruitless = 0 if cost < least else fruitless + 1
        if cost <= least:
            best, least = room.sitting.copy(), cost
        else:
            room.sitting = best.copy()
    return room.seating()
