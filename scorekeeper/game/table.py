"""Who sits where: sides, seat order and the deal."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from scorekeeper.game.standings import Standings


@dataclass(frozen=True)
class Side:
    """One side. `players` has each seat's name, or "". `name` is the team's name, if it has one."""

    players: tuple[str, ...] = ()
    name: str = ""


def side_names(sides: Sequence[Side]) -> list[str]:
    names = []
    for index, side in enumerate(sides):
        named = [player for player in side.players if player]
        if len(named) < len(side.players) and named:
            named.append("partner" if len(side.players) - len(named) == 1 else "partners")
        alone = len(side.players) == 1
        if len(sides) == 2 and not alone:
            unnamed = ("Us", "Them")[index]
        else:
            unnamed = f"{'Player' if alone else 'Side'} {index + 1}"
        names.append(side.name or " & ".join(named) or unnamed)
    return names


def seat_order(sizes: Sequence[int]) -> list[tuple[int, int]]:
    """Returns the seats clockwise, each as (side, place in the side). Partners sit opposite."""
    return [
        (side, place)
        for place in range(max(*sizes, 1))
        for side, size in enumerate(sizes)
        if place < max(size, 1)
    ]


@dataclass(frozen=True)
class Sheet:
    """The data for a game's score sheet: its sides, standings, title, date, place and note."""

    sides: tuple[Side, ...]
    standings: Standings
    # The seat that deals round 1, as an index into `seat_order`.
    first_dealer: int = 0
    title: str = ""
    played_on: date | None = None
    place: str = ""
    note: str = ""
    # True if only the final totals are known. They are then stored as round 1.
    final_only: bool = False

    @property
    def names(self) -> list[str]:
        return side_names(self.sides)
