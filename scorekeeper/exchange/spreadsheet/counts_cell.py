"""Writes and reads a tally as one cell of an export: `lines(clean=1 dirty=2) left(120)`.

The text has no comma, semicolon or quote, so it survives being saved again in any CSV format.
"""

import re
from contextlib import suppress

from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import round_points
from scorekeeper.game.tally import Counts, Tally, counts_of, read_tally

_NOTHING = "nothing"
_PART = re.compile(r"(\w+)\(([^()]*)\)")


def counts_cell(tally: Tally, rules: Rules) -> str:
    """Returns a tally as a cell's text, or "" if only the round's total is known."""
    if tally.total is not None:
        return ""
    parts = tally.as_data()
    if counts := counts_of(tally.lines):
        # Leave out lines that the rules no longer have: they score nothing, and can't be read back.
        parts["lines"] = {line.key: counts[line.key] for line in rules.lines if line.key in counts}
    return " ".join(f"{part}({_written(given)})" for part, given in parts.items()) or _NOTHING


def _written(given: Counts | int) -> str:
    if isinstance(given, int):
        return str(given)
    return " ".join(f"{key}={count}" for key, count in given.items())


def _read(written: str) -> Counts | int:
    if written and "=" not in written:
        return int(written)
    return {key: int(count) for key, count in (pair.split("=") for pair in written.split())}


def tally_in(cell: str, points: int, rules: Rules, number: int) -> Tally:
    """Reads a tally from an export's Counts cell, if that tally scores `points` in round `number`.

    Otherwise returns `Tally(total=points)`, since a person may have edited the points in the sheet.
    """
    parts = _PART.findall(cell)
    if parts or cell.casefold() == _NOTHING:
        with suppress(ValueError):  # A Refusal is a ValueError too.
            tally = read_tally({part: _read(written) for part, written in parts}, rules)
            if round_points(rules, tally, number) == points:
                return tally
    return Tally(total=points)
