"""`Line`, a kind of book or bonus in the rules, and the keys by which lines are named."""

import re
from typing import Annotated, Literal, TypeVar, get_args

from pydantic import AfterValidator

from scorekeeper.game.files.rule_values import (
    AtLeastOne,
    ByRound,
    Part,
    Points,
    Thresholds,
    Words,
    YesOrNo,
    one_of,
    text_in,
    when_written,
)
from scorekeeper.refusal import Refusal

# What a threshold may name besides a line's key.
ALL_BOOKS, MELDED = "books", "melded"
# The line keys of the built-in rules. The miscount checks know what these books are made of.
RANK_BOOKS = {"sevens": "7", "fives": "5"}
BUILT_IN_BOOKS = ("clean", "dirty", "wild", *RANK_BOOKS)
BUILT_IN_KEYS = (*BUILT_IN_BOOKS, "red3", "cut", "out")

Kind = Literal["book", "red3", "out", "count", "flag"]
Threes = Literal["black", "red", "any"]
T = TypeVar("T")


def in_round(values: tuple[T, ...], number: int) -> T:
    """Returns the value for round `number`, counted from 1. Later rounds get the last value."""
    return values[min(number, len(values)) - 1]


def row_key(written: str) -> str:
    """Tidies a line's key. A built-in key is put in small letters: "Clean" becomes `clean`."""
    key = written.strip()
    return key.lower() if key.lower() in BUILT_IN_KEYS else key


def _key(text: str) -> str:
    if not re.fullmatch(r"[\w-]{1,40}", text):
        raise Refusal("A key is 1 to 40 letters, digits, dashes or underscores.")
    if text.lower() in (ALL_BOOKS, MELDED):
        raise Refusal(f'"{text}" has a meaning of its own in thresholds. Choose another key.')
    return text


class Extra(Part):
    """A bonus of `points` that a side gets once, when its count for a line reaches `at`."""

    at: AtLeastOne
    points: Points


class Line(Part):
    """A kind of book or bonus, which is one row of the score sheet."""

    key: Annotated[str, AfterValidator(_key), when_written(lambda key: row_key(text_in(key)))]
    label: Words
    kind: Annotated[Kind, one_of(*get_args(Kind))]
    points: ByRound[Points]
    points_if_out: ByRound[Points] | None = None
    extra: Extra | None = None
    against_unless: Thresholds | None = None
    at_deal: YesOrNo | None = None
    threes: Annotated[Threes, one_of(*get_args(Threes))] | None = None

    @property
    def yes_or_no(self) -> bool:
        return self.kind in ("out", "flag")

    @property
    def earned_at_deal(self) -> bool:
        return self.key == "cut" if self.at_deal is None else self.at_deal

    def worth(self, number: int, *, out: bool) -> int:
        """Returns the points for one book or bonus of this kind in round `number`.

        `out` is whether the side went out.
        """
        return in_round((out and self.points_if_out) or self.points, number)

    def worths(self, number: int) -> set[int]:
        """Returns this line's points in round `number`, both with and without going out."""
        return {self.worth(number, out=False), self.worth(number, out=True)}
