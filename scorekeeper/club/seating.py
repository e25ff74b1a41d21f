"""Seats the next game of a club night from whoever is there."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from random import Random

from scorekeeper.club.looking_ahead import MOST_PLAYERS, seat_looking_ahead
from scorekeeper.club.preferences import Preferences
from scorekeeper.club.room import Seating, Sides, Wishes, table_shapes
from scorekeeper.club.swapping import seat_by_swapping


def seat_game(
    players: Collection[int],
    wishes: Wishes,
    tonight: Sequence[Seating] = (),
    lately: Sequence[Sequence[Seating]] = (),
    *,
    seed: int = 0,
) -> Seating:
    """Seats the players for the next game, following their wishes and avoiding repeated pairings.

    `tonight` holds the games so far, and `lately` those of earlier nights, the last night first.
    """
    couples = sum(one in players and other in players for one, other in wishes.couples)
    shapes = table_shapes(len(players), fours_only=wishes.fours_only, couples=couples)
    wants = Preferences(sorted(players), shapes, wishes, tonight, lately)
    search = seat_looking_ahead if len(players) <= MOST_PLAYERS else seat_by_swapping
    found = search(shapes, wants, Random(f"{seed} {len(tonight)}"))
    tables = [tuple(sorted(tuple(sorted(side)) for side in t)) for t in found.tables.values()]
    return Seating(_numbered(tables, wants.staying), tuple(sorted(found.resting)))


def seat_night(players: int, games: int, *, fours_only: bool, seed: int) -> list[Seating]:
    """Returns every game's seating for players numbered from 1, who all stay to the end."""
    night: list[Seating] = []
    for _ in range(games):
        night.append(seat_game(range(1, players + 1), Wishes(fours_only), night, seed=seed))
    return night


def _numbered(tables: Sequence[Sides], staying: Mapping[int, int | None]) -> dict[int, Sides]:
    """Numbers the tables, letting the players in `staying` keep their table's number."""
    claims = Counter(
        (number, sides)
        for sides in tables
        for side in sides
        for player in side
        if (number := staying.get(player))
    )
    numbered: dict[int, Sides] = {}
    for (number, sides), _ in claims.most_common():
        if number not in numbered and sides not in numbered.values():
            numbered[number] = sides
    free = (number for number in count(1) if number not in numbered)
    others = [sides for sides in tables if sides not in numbered.values()]
    # Players who stay put get low numbers, since those tables remain in use when people leave.
    others.sort(key=lambda sides: not any(p in staying for side in sides for p in side))
    for sides in others:
        numbered[next(free)] = sides
    return dict(sorted(numbered.items()))
