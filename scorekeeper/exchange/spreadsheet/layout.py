"""Describes how a table is read: where it is, and what each of its columns and rows holds."""

from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.exchange.spreadsheet.grid import Row, Tab, letter
from scorekeeper.game.table import Side
from scorekeeper.refusal import Refusal

ADDING = ("points", "minus", "round-points", "game-points")
SCORING = (*ADDING, "total")
NAMING = ("players", "team")


@dataclass
class Table:
    """Part of a tab: a row of headings and the rows below. With no headings, `header` is row 0."""

    tab: Tab
    header: Row
    # The rows between the previous table and this one: titles, dates and merged headings.
    above: list[Row]
    rows: list[Row]
    # The indexes of its columns. Games that are side by side each get a table of their own.
    span: tuple[int, ...] = ()
    # Tables with similar headings share a number, from 1. It is 0 if the file has only one kind.
    kind: int = 0

    def place(self, column: int | None = None) -> str:
        return self.tab.place(self.header.number or self.rows[0].number, column)

    def column_key(self, at: int) -> str:
        """Returns the key by which answers name this column, such as "C" or "C@2"."""
        return f"{letter(at)}@{self.kind}" if self.kind else letter(at)


class Column(NamedTuple):
    at: int
    heading: str
    # One of `answers.MEANINGS`.
    meaning: str
    # The number of the side whose names or points it holds, from 1.
    side: int = 0
    # For a column that holds one round or one game, that round's or game's number, from 1.
    round: int = 0


@dataclass(eq=False)
class Layout:
    """Says what each column and row of one table holds, from guesses and a person's answers."""

    table: Table
    columns: tuple[Column, ...]
    # Each side by its number: who the headings name, or None if each row's cells name it.
    sides: dict[int, Side | None]
    # These two take the values of `Answers.rows` and `.figures`. With one side a row, "rounds"
    # means that a row has that side's points for one round.
    rows_are: str = "rounds"
    figures: str = ""
    # The date written above the table, for rows that have none of their own.
    date: str = ""
    # The rows that are not scores, by number: "total", "title" or "skip".
    row_kinds: dict[int, str] = field(default_factory=dict)
    # Whether a person stated what its rows are, and what each column of points is.
    is_stated: bool = False
    # The reason why no games can be read from the table, if none can.
    problem: Refusal | None = None

    @property
    def one_side_a_row(self) -> bool:
        return len(self.sides) == 1

    @property
    def named_in_headings(self) -> bool:
        return None not in self.sides.values()

    @property
    def names_each_match(self) -> bool:
        """Whether each row names two or more sides in its cells, as in "Ann, 500, Bo, 300"."""
        return not (self.one_side_a_row or self.named_in_headings)

    def having(self, *meanings: str, side: int | None = None) -> list[Column]:
        """Returns the columns that have one of these meanings, for one side if it is given."""
        return [c for c in self.columns if c.meaning in meanings and side in (None, c.side)]
