"""Reads the points in a cell, however a spreadsheet or a person has written them."""

import re
from functools import lru_cache

from scorekeeper.exchange.spreadsheet.grid import quoted
from scorekeeper.game.typed_numbers import read_number
from scorekeeper.game.words import figure
from scorekeeper.limits import MAX_POINTS, MAX_ROUNDS
from scorekeeper.refusal import Refusal

# Counts of books, piles and wins stay below this; a column of points does not.
LARGEST_COUNT = 30
LARGEST_MINIMUM = 250
_SAT_OUT = re.compile(r"x|n/?a|none|dnp|absent|away|sick|sat out|did(n['’]t| not) play", re.I)
_AROUND_A_NUMBER = re.compile(r"^['=]+|[\u200e\u200f]|\s?(?:points?|pts?\.?)$", re.I)


@lru_cache(maxsize=20_000)
def number_in(text: str) -> int | float | None:
    """Reads a number, or a sum such as 340+215. Anything else, such as "840-795", gives None."""
    if len(text) > 40:
        return None
    plain = _AROUND_A_NUMBER.sub("", text)
    if (number := read_number(plain)) is not None or "+" not in plain:
        return number
    terms = [read_number(term) for term in plain.removeprefix("+").split("+")]
    return None if None in terms else sum(filter(None, terms))


def sat_out(text: str) -> bool:
    """Returns whether a cell says that the player didn't play, as "absent" and "n/a" do."""
    return bool(_SAT_OUT.fullmatch(text))


def read_points(text: str, most: int = MAX_POINTS) -> int:
    value = number_in(text)
    if value is None and text.startswith("="):
        raise Refusal(
            f"The formula {quoted(text)} was saved without its result. "
            "Open the file in your spreadsheet program and save it again."
        )
    if not isinstance(value, int):
        raise Refusal(f"{quoted(text)} is not a whole number of points.")
    if abs(value) > most:
        raise Refusal(f"{quoted(text)} is beyond the limit of {figure(most)} points.")
    return value


def points_in(text: str, number: int | None, part: str) -> int | None:
    """Reads the points in a cell, or returns None if it has none.

    `number` is the round number, or None if the cell may be a whole game's score, which has a
    higher limit. `part` is the row's label if the row is only part of a round's score, such as its
    books.
    """
    if not text or sat_out(text):
        return None
    points = read_points(text, MAX_POINTS if number else MAX_POINTS * MAX_ROUNDS)
    if part and points % 5 and abs(points) < LARGEST_COUNT:
        raise Refusal(f"{quoted(text)} seems to be a count, not points. Give each round's points.")
    return points
