"""Holds the facts about one column that guesses are based on, and the guess so far."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import islice, pairwise

from scorekeeper.exchange.spreadsheet.cells import number_in, sat_out
from scorekeeper.exchange.spreadsheet.dates import date_in, is_date, names_a_day, numbered_day
from scorekeeper.exchange.spreadsheet.grid import SAMPLE_ROWS, Row, letter, quoted
from scorekeeper.exchange.spreadsheet.headings import FIGURES, folded, heading
from scorekeeper.exchange.spreadsheet.layout import Table
from scorekeeper.game.words import listed

# A temporary meaning, for a column of numbers whose heading isn't recognised.
FIGURES_UNKNOWN = "unknown figures"

# What pandas and R write for a column that had no heading.
_NO_HEADING = re.compile(r"^(unnamed: ?\d+|\.\.\.\d+)$", re.I)
# Higher numbers are more likely dates than scores. As a spreadsheet's date, this is in 1982.
_DAYS_NOT_POINTS = 30_000
_MINIMUMS = frozenset((30, 50, 60, 75, 90, 100, 120, 150, 180, 200))
# People add wrongly now and then, so a total is recognised if this share of its rows is right.
_USUALLY = 0.6


class Sample:
    """One column's heading and first few hundred cells, with the guess so far at what it holds."""

    def __init__(self, table: Table, rows: list[Row], at: int) -> None:
        self.at, self.title = at, _NO_HEADING.sub("", " ".join(table.header.cell(at).split()))
        self.parsed = heading("" if is_date(self.title) else self.title)
        self.words = set(re.findall(r"[^\W_]+", folded(self.title)))
        self.cells = [row.cell(at) for row in rows]
        # A player who joined late has nothing in the first rows, so look further down for them.
        later = (row.cell(at) for row in table.rows if number_in(row.cell(at)) is not None)
        self.values = list(filter(None, self.cells)) or list(islice(later, SAMPLE_ROWS))
        self.numbers = [n for value in self.values if (n := number_in(value)) is not None]
        self.by_row = [number_in(cell) or 0 for cell in self.cells]
        self.largest = max(map(abs, self.numbers), default=0)
        given = sum(not (sat_out(v) or heading(v).mentions("total")) for v in self.values)
        self.numeric = bool(self.numbers) and 2 * len(self.numbers) >= given
        self.in_fives = all(number % 5 == 0 for number in self.numbers)

        # The side's name is known only if the headings give it.
        self.meaning, self.side, self.name = "ignore", 0, ""
        # What a person stated, and whether they must be asked about the guess.
        self.stated, self.stated_side, self.uncertain = False, 0, False

    def guess(self, meaning: str, *, uncertain: bool = False) -> None:
        """Sets the column's meaning, unless a person has stated one."""
        if not self.stated:
            self.meaning, self.uncertain = meaning, uncertain

    @property
    def looks_like_minimums(self) -> bool:
        """Whether the column has each round's minimum opening meld, such as 50, 90, 120, 150."""
        return self.numeric and _MINIMUMS.issuperset(self.numbers) and self.numbers[0] <= 90

    @property
    def counts_up(self) -> bool:
        """Whether the numbers look like round or game numbers, such as 1, 1, 2, 2, 3, 1."""
        steps = list(pairwise(self.numbers))
        in_order = all(b - a in (0, 1) or b == 1 for a, b in steps)
        return in_order and (any(b - a == 1 for a, b in steps) or set(self.numbers) == {1})

    @property
    def has_written_days(self) -> bool:
        """Whether the column has text dates, such as "14 July 2025", and isn't a notes column."""
        is_dates = self.mostly(date_in) or (not self.title and self.mostly(names_a_day))
        return is_dates and not (self.numeric or self.parsed.mentions("note"))

    @property
    def has_numbered_days(self) -> bool:
        """Whether the column holds dates that have lost their format, such as 45852."""
        if self.parsed.mentions(*FIGURES) or not self.mostly(numbered_day):
            return False
        if self.parsed.mentions("date") or "time" in self.words:
            return True
        with_time = any(isinstance(number, float) for number in self.numbers)
        unlike_points = not (self.in_fives and self.title)
        return with_time or (min(self.numbers) > _DAYS_NOT_POINTS and unlike_points)

    def is_sum(self, parts: Mapping["Sample", str]) -> bool:
        """Returns whether, in most rows, this column is the sum of the columns in `parts`.

        `parts` maps each column to its meaning, and a "minus" column is subtracted.
        """
        signed = ([-abs(n) if parts[p] == "minus" else n for n in p.by_row] for p in parts)
        rows = zip(map(number_in, self.cells), *signed, strict=True)
        right = [figure == sum(made) for figure, *made in rows if figure is not None]
        return len(parts) > 1 and bool(right) and sum(right) >= _USUALLY * len(right)

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Returns whether at least half of the column's values pass a test."""
        return 2 * sum(bool(test(value)) for value in self.values) >= max(len(self.values), 1)


def having(samples: Iterable[Sample], *meanings: str) -> list[Sample]:
    """Returns the columns that have one of these meanings."""
    return [sample for sample in samples if sample.meaning in meanings]


def titles(samples: Iterable[Sample]) -> str:
    """Names columns for a message, by their headings or else their letters."""
    return listed(quoted(s.title) if s.title else f"column {letter(s.at)}" for s in samples)
