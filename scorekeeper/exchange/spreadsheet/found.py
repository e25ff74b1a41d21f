"""Data types for a game read from a spreadsheet, and for a correction to a stored game."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from scorekeeper.game.table import Side, side_names

# What a person may choose when a sheet's games seem to correct stored games.
CORRECTIONS = {
    "replace": "Correct the games here",
    "add": "They are different games: add them",
    "skip": "Keep the games here as they are",
}


class Correction(NamedTuple):
    """A stored game that seems to appear in a spreadsheet with a corrected total or date."""

    game_id: str
    played_on: date | None
    # For each of the sheet's sides: its index in the stored game, and its stored total.
    order: list[int]
    totals: list[int]


@dataclass(frozen=True, slots=True)
class FoundGame:
    sides: tuple[Side, ...]
    # The points for each round and side, or None where nothing was counted.
    rounds: tuple[tuple[int | None, ...], ...]
    played_on: date | None = None
    # Whether only the final totals are known. They are then given as round 1.
    final_only: bool = False
    finished: bool = True
    title: str = ""
    place: str = ""
    note: str = ""
    # The name of the game's rules, if the sheet gives one.
    rules: str = ""
    # The remaining fields come only from our own exports. `counts` has the tally for each round
    # and side, as `counts_cell` writes it.
    counts: tuple[tuple[str, ...], ...] = ()
    # The game's rules in full, as JSON, unless they are a built-in set.
    house_rules: str = ""
    # For each side, the last round that it played, or None if it stayed. None if all stayed.
    left_after: list[int | None] | None = None

    def counts_at(self, number: int, side: int) -> str:
        return self.counts[number - 1][side] if self.counts else ""

    @property
    def totals(self) -> list[int]:
        return [sum(row[side] or 0 for row in self.rounds) for side in range(len(self.sides))]

    @property
    def names(self) -> list[str]:
        return side_names(self.sides)

    def as_data(self) -> dict[str, Any]:
        """Returns the game as plain data, with `sides` and `rounds` as in a game file."""
        return {
            "date": self.played_on and self.played_on.isoformat(),
            "sides": [
                ({"name": side.name} if side.name else {}) | {"players": list(side.players)}
                for side in self.sides
            ],
            "totals": self.totals,
            "rounds": [[p if p is None else {"total": p} for p in row] for row in self.rounds],
        }
