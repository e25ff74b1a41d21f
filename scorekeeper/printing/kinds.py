"""The things that can be printed from a rule set: a blank sheet, the rules and table cards."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.game.table import Side
from scorekeeper.limits import MAX_SEATS


class Kind(NamedTuple):
    template: str
    title: str
    hint: str


# Each template is given `sheet`, `rules` and `players`, and uses those that it needs.
KINDS = {
    "sheet": Kind("print/sheet.html", "Blank score sheet", "To fill in with a pen"),
    "rules": Kind("print/rules.html", "Rules", "How to play and score"),
    "cards": Kind("print/cards.html", "Table cards", "A reminder for each player, to cut out"),
}


def players_at(sides: Sequence[Side]) -> int:
    """Counts a game's players, guessing at the size of any side whose players are unknown.

    Such a side counts as a pair, or as one player if pairs would be more than a game can seat.
    """
    unknown = 2 if 2 * len(sides) <= MAX_SEATS else 1
    return sum(len(side.players) or unknown for side in sides)
