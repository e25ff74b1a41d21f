"""Builds the rows and cells of a score sheet, for paper and for the screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal

from scorekeeper.game.rulebook.terms import part_label
from scorekeeper.game.rulebook.values import with_each
from scorekeeper.game.rules import ALL_BOOKS, Line, Rules, in_round
from scorekeeper.game.scoring import Part, books_extra_label
from scorekeeper.game.standings import Score, score_game
from scorekeeper.game.table import Sheet, Side
from scorekeeper.game.words import figure


@dataclass(frozen=True)
class Cell:
    points: str = ""
    count: str = ""


@dataclass(frozen=True)
class Row:
    label: str
    worth: str
    cells: list[Cell]
    kind: Literal["minimum", "item", "round", "running"] = "item"


@dataclass(frozen=True)
class RoundHead:
    number: int
    # The first meld's minimum. Empty if it depends on the score: it then has a row of its own.
    minimum: str


@dataclass(frozen=True)
class Grid:
    """Part of a score sheet: some rounds side by side, each with a column for each of `sides`."""

    rounds: list[RoundHead]
    sides: Sequence[int]
    rows: list[Row]


def blank_sheet(rules: Rules, sides: Sequence[Side]) -> Sheet:
    return Sheet(tuple(sides), score_game(rules, [len(side.players) for side in sides], []))


def grid_of(sheet: Sheet, numbers: Sequence[int], sides: Sequence[int], *, for_pen: bool) -> Grid:
    """Builds a score sheet's grid for these round numbers and sides.

    Rows in which nobody scored are left out, unless the sheet is `for_pen`: to be written on.
    """
    standings, rules = sheet.standings, sheet.standings.rules
    columns = [(number, side) for number in numbers for side in sides]
    scores = [standings.score(number, side) for number, side in columns]

    def part_row(part: Part) -> Row:
        return Row(part_label(rules, part), "", [_part_cell(score, part) for score in scores])

    usual = [
        Row(line.label, _worth(line, numbers), [_line_cell(score, line) for score in scores])
        for line in rules.lines
    ]
    if extra := rules.scoring.books_extra:
        earned = [s and any(item.key == ALL_BOOKS for item in s.items) for s in scores]
        cells = [Cell(figure(extra.points) if each else "") for each in earned]
        usual.append(Row(books_extra_label(rules), figure(extra.points), cells))
    cards = [part_row("melded"), part_row("left")]
    rows = [
        row
        for row in (*usual, part_row("lines"), *cards, part_row("cards"), part_row("adjust"))
        if any(cell.points for cell in row.cells) or (for_pen and row in usual + cards)
    ]
    if rules.minimum.by_score:
        needed = [
            Cell(figure(standings.minimums(number)[side]))
            if number <= standings.next_round or score
            else Cell()
            for (number, side), score in zip(columns, scores, strict=True)
        ]
        rows.insert(0, Row("First meld needs", "", needed, "minimum"))
    totals = [Cell(figure(score.total)) if score else Cell() for score in scores]
    running = [
        Cell(figure(standings.totals_after(number)[side])) if score else Cell()
        for (number, side), score in zip(columns, scores, strict=True)
    ]
    rows += [Row("This round", "", totals, "round"), Row("Total so far", "", running, "running")]
    return Grid([_head(sheet, number) for number in numbers], sides, rows)


def side_groups(sides: int, most: int) -> list[range]:
    """Splits the sides into as few groups as possible, of similar size and at most `most` each."""
    size = evenly(sides, most)
    return [range(start, min(start + size, sides)) for start in range(0, sides, size)]


def evenly(count: int, most: int) -> int:
    """Returns the group size that splits `count` most evenly into groups of at most `most`."""
    return ceil(count / ceil(count / most))


def round_by_round(sheet: Sheet) -> list[Grid]:
    """Returns a grid for each round so far, or several if its sides don't fit across a phone."""
    short = all(len(word) <= 6 for name in sheet.names for word in name.split())
    return [
        grid_of(sheet, [number], group, for_pen=False)
        for number in range(1, 0 if sheet.final_only else sheet.standings.rounds_begun + 1)
        for group in side_groups(len(sheet.sides), 3 if short else 2)
    ]


def _head(sheet: Sheet, number: int) -> RoundHead:
    minimum = sheet.standings.rules.minimum
    needed = "" if minimum.by_score else figure(minimum.needed(number, 0) or "any")
    return RoundHead(number, needed)


def _worth(line: Line, numbers: Sequence[int]) -> str:
    points = [figure(in_round(line.points, number)) for number in numbers]
    return with_each(line, points[0] if len(set(points)) == 1 else " / ".join(points))


def _line_cell(score: Score | None, line: Line) -> Cell:
    """Returns the cell for one kind of book or bonus: how many a side had, and their points."""
    items = [i for i in score.items if (i.part, i.key) == ("lines", line.key)] if score else []
    if not items:
        return Cell()
    count = "" if line.yes_or_no else figure(items[0].count or 0)
    return Cell(figure(sum(item.points for item in items)), count)


def _part_cell(score: Score | None, part: Part) -> Cell:
    items = [item for item in score.items if item.part == part] if score else []
    if part == "lines":
        items = [item for item in items if not item.key]
    return Cell(figure(sum(item.points for item in items))) if items else Cell()
