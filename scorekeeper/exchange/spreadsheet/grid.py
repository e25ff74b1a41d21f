"""A spreadsheet as rows of tidy text, whatever kind of file it came from."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cache
from typing import NamedTuple

from scorekeeper.limits import MAX_CELLS, MAX_COLUMNS, MAX_SPREADSHEET_ROWS
from scorekeeper.refusal import Refusal

SAVE_AS = "Save it from your spreadsheet program as xlsx or CSV, and try again."
# The number of rows that are looked at to guess a sheet's layout.
SAMPLE_ROWS = 400
# Terminal colours, padding and invisible marks, left behind by copying and by old programs.
_STRAY_CHARACTERS = re.compile(r"\x1b\[[0-9;]*m|[\x00\u200b\ufeff]")
# What people and databases write in a cell to mean that it is empty.
_BLANKS = frozenset(("-", "--", "---", "–", "—", "−", "NULL", "null", "NaN", "nan", "\\N"))
DITTO = frozenset(('"', "''", "〃", "ditto", "same"))


class Row(NamedTuple):
    """One row of a tab. `written` is the number of cells in its CSV line, empty ones included."""

    number: int
    cells: tuple[str, ...]
    written: int = 0

    def cell(self, column: int) -> str:
        text = self.cells[column] if column < len(self.cells) else ""
        return "" if text in _BLANKS else text


@dataclass
class Tab:
    """One tab of a file, without its empty rows. `name` is empty if the file has only one tab."""

    name: str = ""
    rows: list[Row] = field(default_factory=list)
    hidden: bool = False

    def between(self, numbers: range) -> list[Row]:
        """Returns the rows whose numbers are in this range."""
        return self.rows[
            bisect_left(self.rows, (numbers.start,)) : bisect_left(self.rows, (numbers.stop,))
        ]

    def key(self, name: int | str) -> str:
        """Returns the key by which `Answers` names this tab's row or cell, as in "Spring!12"."""
        return f"{self.name}!{name}" if self.name else str(name)

    def place(self, row: int | None = None, column: int | None = None) -> str:
        """Names a place for a message, such as "Tab “Spring”, row 12, column C"."""
        parts = (
            self.name and f"Tab {quoted(self.name)}",
            row is not None and f"row {row}",
            column is not None and f"column {letter(column)}",
        )
        words = ", ".join(part for part in parts if part)
        return words[:1].upper() + words[1:]


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def quoted(text: str) -> str:
    shown = "".join(c if c.isprintable() else " " for c in text[:40])
    return f"“{shown}{'…' if len(text) > 40 else ''}”"


def cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    if isinstance(value, float):
        # Use four decimal places, so that a fraction is never mistaken for "1.695", meaning 1,695.
        return f"{value:.4f}".removesuffix(".0000")
    return str(value)


def check_rows(rows: int) -> None:
    """Raises Refusal if `rows` exceeds MAX_SPREADSHEET_ROWS plus one row of headings."""
    if rows > (most := MAX_SPREADSHEET_ROWS) + 1:
        raise Refusal(f"This spreadsheet has more than {most:,} rows. Split it into smaller ones.")


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", _STRAY_CHARACTERS.sub("", text)).strip()


class RowCleaner:
    """Adds tidied rows to tabs, and refuses a file that goes past the limits."""

    def __init__(self, progress: Callable[[int], None]) -> None:
        self.progress = progress
        self.rows = self.cells = 0
        # The cache also saves memory, because equal cells share one string.
        self.tidy = cache(_tidy)

    def keep(self, tab: Tab, number: int, texts: Iterable[str], written: int = 0) -> None:
        cells = list(map(self.tidy, texts))
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            return
        self.rows += 1
        self.cells += len(cells)
        check_rows(self.rows)
        if len(cells) > MAX_COLUMNS:
            raise Refusal(f"This has more than {MAX_COLUMNS} columns.", tab.place(number))
        if self.cells > MAX_CELLS:
            raise Refusal(f"This spreadsheet has more than {MAX_CELLS:,} cells. Split it up.")
        if self.rows % 2_000 == 0:
            self.progress(self.rows)
        tab.rows.append(Row(number, tuple(cells), written))
