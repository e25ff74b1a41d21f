"""Numbered tally cards: a night's seating, fixed in advance for players known only by number.

The seating is not stored. It is worked out again when the scores are typed in, so a change to the
seating search must leave it the same, or cards already printed would be wrong.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.club.room import Seating, Sides, Wishes
from scorekeeper.club.seating import seat_game


class CardRow(NamedTuple):
    """One game on a tally card. `table` is None if resting, and `partner` is None if alone."""

    table: int | None
    partner: int | None = None
    opponents: Sides = ()


@lru_cache(maxsize=64)
def printed_games(cards: int, games: int, fours_only: bool) -> tuple[Seating, ...]:
    """Returns the seating of each game on a set of tally cards, with card numbers for players.

    A set for more games starts with the same seatings as a set for fewer.
    """
    if games == 0:
        return ()
    earlier = printed_games(cards, games - 1, fours_only)
    return *earlier, seat_game(range(1, cards + 1), Wishes(fours_only), earlier)


def card_rows(games: Sequence[Seating]) -> dict[int, list[CardRow]]:
    """Returns the rows of each tally card, by card number."""
    rows: dict[int, list[CardRow]] = {}
    for game in games:
        for card in game.resting:
            rows.setdefault(card, []).append(CardRow(None))
        for number, sides in game.tables.items():
            for side in sides:
                opponents = tuple(other for other in sides if other != side)
                for card in side:
                    partner = next((other for other in side if other != card), None)
                    rows.setdefault(card, []).append(CardRow(number, partner, opponents))
    return dict(sorted(rows.items()))


def seat_holders(printed: Seating, holders: Mapping[int, int]) -> Seating:
    """Seats the players as their tally cards say. `holders` maps card numbers to players.

    Unused cards leave empty seats, which are handled by the rule printed with the cards. Resting
    players fill the empty seats, lowest numbers first. At a table that still has an empty seat,
    everyone plays alone. A player with nobody to play against rests.
    """
    empty_seats = sorted(card for card in printed.playing if card not in holders)
    resting = [holders[card] for card in sorted(printed.resting) if card in holders]
    sitting = {**holders, **dict(zip(empty_seats, resting, strict=False))}
    del resting[: len(empty_seats)]

    tables: dict[int, Sides] = {}
    for number, sides in printed.tables.items():
        players = [sitting[card] for side in sides for card in side if card in sitting]
        if len(players) == sum(map(len, sides)):
            tables[number] = tuple(tuple(sitting[card] for card in side) for side in sides)
        elif len(players) > 1:
            tables[number] = tuple((player,) for player in players)
        else:
            resting += players
    return Seating(tables, tuple(sorted(resting)))
