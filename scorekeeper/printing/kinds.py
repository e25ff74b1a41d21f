"""What can be printed from a rule set."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.game.table import Side
from scorekeeper.limits import MAX_SEATS


class Kind(NamedTuple):
    template: str
    title: str
    hint: str


# Each template takes what it needs of `sheet`, `rules` and `players`.
KINDS = {
    "sheet": Kind("print/sheet.html", "Blank score sheet", "To fill in with a pen"),
    "rules": Kind("print/rules.html", "Rules", "How to play and score"),
    "cards": Kind("print/cards.html", "Table cards", "A reminder for each player, to cut out"),
}


def players_at(sides: Sequence[Side]) -> int:
    """Sides whose seats aren't known are taken for pairs, if that many pairs can play."""
    unknown = 2 if 2 * len(sides) <= MAX_SEATS else 1
    return sum(len(side.players) or unknown for side in sides)
