"""Reuses a group's answers to the import's questions when a later sheet has the same headings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scorekeeper.exchange.spreadsheet.answers import Answers
from scorekeeper.exchange.spreadsheet.dates import kind_of
from scorekeeper.exchange.spreadsheet.grid import Row, Tab, letter
from scorekeeper.exchange.spreadsheet.headings import folded
from scorekeeper.exchange.spreadsheet.layout import Table

_ROWS_SEARCHED = 50


class Remembered(NamedTuple):
    """The answers that a group gave about one sheet."""

    # The sheet's headings, from `headings_of`, by which a later sheet is recognised.
    headings: Sequence[str]
    answers: Answers
    # The name of the file that was asked about. Undoing its import forgets these answers.
    file_name: str = ""


def headings_of(row: Row, *, has_headings: bool = True) -> list[str]:
    """Returns a row's headings, normalised for matching. A cell that isn't words becomes "".

    For a sheet with no headings, returns the kind of each cell instead, such as "<number>".
    """
    if not has_headings:
        return [f"<{kind_of(cell)}>" for cell in row.cells]
    return [folded(cell) if kind_of(cell) == "words" else "" for cell in row.cells]


def worth_remembering(table: Table, answers: Answers) -> Remembered | None:
    """Returns a table's headings with any answers that a later sheet could reuse, or None."""
    # Drop the answers about particular rows or games, which the next sheet may lack.
    general = replace(
        answers, last_row=None, marks={}, cells={}, year=None, repeats="", earlier="", accepted=()
    )
    headed = table.header.number > 0
    headings = headings_of(table.header if headed else table.rows[0], has_headings=headed)
    return Remembered(headings, general) if general != Answers() else None


def recall(tabs: list[Tab], remembered: Iterable[Remembered]) -> Answers | None:
    """Returns the saved answers of the first remembered sheet whose headings are in `tabs`."""
    rows = [row for tab in tabs for row in tab.rows[:_ROWS_SEARCHED]]
    for headings, answers, _ in remembered:
        for row in rows[:1] if answers.headings == 0 else rows:
            now = headings_of(row, has_headings=answers.headings != 0)
            if any(headings) and (moved := _moved_letters(headings, now)) is not None:
                columns = _moved_columns(answers.columns, moved)
                return replace(answers, columns=columns, headings=answers.headings and row.number)
    return None


def _moved_letters(old: Sequence[str], new: list[str]) -> dict[str, str] | None:
    """Maps each heading's column letter in `old` to its column letter in `new`.

    Returns {} if no column has moved, and None if the headings can't be matched, as when one is
    missing or repeated.
    """
    if new[: len(old)] == list(old):
        return {}
    named = [(at, title) for at, title in enumerate(old) if title]
    if len(named) < 2 or any(new.count(title) != 1 or old.count(title) > 1 for _, title in named):
        return None
    return {letter(at): letter(new.index(title)) for at, title in named}


def _moved_columns(columns: Mapping[str, str], moved: dict[str, str]) -> dict[str, str]:
    if moved and any(":" in word or "@" in name for name, word in columns.items()):
        # An inserted column may have changed the sides' numbers, so ask about the columns again.
        return {}
    letters = ((name.partition(":")[0], word) for name, word in columns.items())
    return {moved.get(was, was): word for was, word in letters}


def with_earlier_layout(answers: Answers, earlier: Answers) -> Answers:
    """Returns `answers`, with missing answers about the sheet's layout copied from `earlier`.

    The layout is the heading row, the columns' meanings, the skipped tabs and `wins`.
    """
    return replace(
        answers,
        wins=answers.wins or earlier.wins,
        skipped_tabs=answers.skipped_tabs or earlier.skipped_tabs,
        headings=earlier.headings if answers.headings is None else answers.headings,
        columns={**answers.columns, **earlier.columns, **answers.columns},
    )
