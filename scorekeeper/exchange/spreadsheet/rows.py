"""Reads each row of a table by its layout: points, totals, a game's title, or nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from scorekeeper.exchange.spreadsheet import dates
from scorekeeper.exchange.spreadsheet.cells import LARGEST_MINIMUM, number_in, points_in
from scorekeeper.exchange.spreadsheet.grid import DITTO, Row, quoted
from scorekeeper.exchange.spreadsheet.headings import PARTS, folded, heading, round_number
from scorekeeper.exchange.spreadsheet.layout import ADDING, NAMING, SCORING, Column, Layout
from scorekeeper.exchange.spreadsheet.questions import Findings
from scorekeeper.exchange.spreadsheet.side_cells import side_under
from scorekeeper.game.table import Side
from scorekeeper.refusal import Refusal

# Points by the round's number, where 0 stands for the row's own round. None is an empty cell.
Points = dict[int, int | None]
_NO_OPPONENT = frozenset(("bye", "(bye)", "freilos"))


class Total(NamedTuple):
    """A side's total as written in the sheet. `round` is the last round that it includes, or 0."""

    side: Side
    text: str
    row: int
    column: int | None
    round: int


@dataclass(slots=True)
class Line:
    """The contents of one row, as read by the table's layout."""

    row: int
    kind: Literal["scores", "total", "title"] = "scores"
    game: str = ""
    date: str = ""
    place: str = ""
    note: str = ""
    round: int | None = None
    # The label of a row that holds only a round's books, cards or penalty.
    part: str = ""
    scores: list[tuple[Side, Points]] = field(default_factory=list)
    totals: list[Total] = field(default_factory=list)
    # What a person said that the row is, from `answers.MARKS`.
    mark: str = ""
    after_blank: bool = False
    # Whether its label says that the game goes on after this total.
    is_subtotal: bool = False


def add_points(points: Points, number: int, more: int | None) -> None:
    points[number] = more if (before := points.get(number)) is None else before + (more or 0)


class RowReader:
    """Reads a table's rows into `Line`s."""

    def __init__(self, layout: Layout, findings: Findings) -> None:
        self.tab, self.layout, self.findings = layout.table.tab, layout, findings
        self.having = having = cache(layout.having)
        # Words to the right of the scores may be another table's, such as "Best game".
        left = [c for c in having("ignore") if c.at < having(*SCORING)[0].at]
        self.labels = sorted([*left, *having("date", "game", "round", *NAMING)])
        self.days = sorted(having("date"), key=lambda c: dates.DATE_PARTS.get(folded(c.heading), 9))
        self.last_sides = dict(layout.sides)
        self.last_round: int | None = None
        self.parts: set[str] = set()
        self.games_marked = 0

    def lines(self) -> Iterator[Line]:
        """Yields a `Line` for each row that is not skipped.

        Also records in `layout.row_kinds` the kind of each row that is not a row of scores.
        """
        table, marks, kinds = self.layout.table, self.findings.answers.marks, self.layout.row_kinds
        kinds.clear()
        # Some files have an empty line after every row. Only a wider gap counts as a blank row.
        rows = [table.header, *table.rows]
        spacing, blank = min(b.number - a.number for a, b in pairwise(rows)), False
        for above, row in pairwise(rows):
            blank = blank or row.number - above.number > spacing
            mark = marks.get(self.tab.key(row.number), "") if marks else ""
            try:
                line = None if mark == "skip" else self._line(row, mark)
            except Refusal as refusal:
                self.findings.refuse(refusal, self.tab, [row.number])
                line = None
            if line is None or line.kind != "scores":
                kinds[row.number] = line.kind if line else "skip"
            if line:
                line.mark, line.after_blank, blank = mark, blank, False
                yield from self._for_each_game(line) if self.having("game-points") else [line]

    def _line(self, row: Row, mark: str) -> Line | None:
        figures = _cells(row, self.having(*SCORING))
        if self._has_scores(row, figures):
            return self._with_scores(row, figures, mark)
        line = self._without_scores(row)
        return Line(row.number, "title") if mark == "start" and not line else line

    def _has_scores(self, row: Row, figures: list[str]) -> bool:
        """Returns whether to read a row as scores. `figures` are its cells in the points columns.

        Also true for a row with words where its points should be, so that the row is refused
        instead of silently skipped.
        """
        if any(number_in(cell) is not None for cell in figures):
            return True
        labels = _cells(row, self.labels)
        if any(map(_is_summary, labels)) and any(cell.startswith("=") for cell in figures):
            return True
        if all(heading(cell).known or cell.startswith("(") for cell in figures):
            return False
        placed = self._round_of(row) is not None or _cells(row, self.having(*NAMING))
        is_dated = dates.date_among(labels)
        return bool(placed or is_dated) and not self._repeats_headings(row, *SCORING)

    def _repeats_headings(self, row: Row, *meanings: str) -> bool:
        return all(folded(row.cell(c.at)) == folded(c.heading) for c in self.having(*meanings))

    def _round_of(self, row: Row) -> int | None:
        numbers = map(_round_in, _cells(row, self.having("round")))
        return next((number for number in numbers if number is not None), None)

    def _labelled(self, row: Row, sums: list[str]) -> Line:
        """Returns a `Line` with the row's game, date, place, note and round, but no points yet.

        `sums` lists the row's summary labels, such as "Total", so that they aren't read as a date
        or a game's name.
        """
        line = Line(row.number, round=self._round_of(row))
        parts = [c for c in _cells(row, self.days) if c not in sums and c not in DITTO]
        line.date = " ".join(parts)
        if len(parts) == 2 and parts[0].isdecimal() and len(parts[0]) == len("2025"):
            whole = dates.with_year(parts[1], int(parts[0]))
            line.date = whole if dates.is_date(whole) else line.date
        line.game = " ".join(_game_id(c) for c in _cells(row, self.having("game")) if c not in sums)
        starts = _cells(row, self.having("starts"))
        if any(cell.lower() not in ("0", "no", "false") for cell in starts):
            self.games_marked += 1
            line.game = str(self.games_marked)
        line.place = " ".join(_cells(row, self.having("place")))
        line.note = " ".join(_cells(row, self.having("note")))
        return line

    def _without_scores(self, row: Row) -> Line | None:
        """Reads a row with no points, which may be a title, a round's label or a partner's name."""
        line, filled = self._labelled(row, []), _cells(row, self.labels + self.having(*SCORING))
        if line.round is not None:
            self._begin_round(line.round)
        if not filled or self._repeats_headings(row, *SCORING, *NAMING):
            return None
        if len(filled) > 1 and _cells(row, self.having(*NAMING)) and not heading(filled[0]).known:
            if not self.layout.one_side_a_row:
                words = "this match has no points, and was left out."
                self.findings.warn("no points", words, self.tab.place(row.number))
                return None
            # A partner whose points are on the other's row, or a round that was not played.
            placed = line.date or line.game or line.round is not None
            return self._with_sides(row, line, []) if placed else None
        if line.round is not None:
            return line
        is_game = heading(filled[0]).mentions("game") and not heading(filled[0]).winner
        if (date := dates.date_among(filled) or line.date) or is_game:
            self._begin_round(None)
            game = _game_id(filled[0]) if is_game and heading(filled[0]).known else ""
            return Line(row.number, "title", game, date if dates.names_a_day(date) else "")
        return None

    def _with_scores(self, row: Row, figures: list[str], mark: str) -> Line | None:
        """Reads a row of scores or totals. Returns None for a row to skip, such as averages."""
        labels, rounds = _cells(row, self.labels), _cells(row, self.having("round"))
        names, sums = _cells(row, self.having(*NAMING)), list(filter(_is_summary, labels))
        if names and not rounds:
            # In a tournament, the final is a game like any other.
            sums = [label for label in sums if folded(label) != "final"]
        asides = labels if len(labels) == 1 else rounds
        if not mark and any(_is_aside(label, figures) for label in asides):
            return None
        if self.layout.names_each_match and any(n.lower() in _NO_OPPONENT for n in names):
            words = "a bye is no game, so it was left out."
            self.findings.warn("bye", words, self.tab.place(row.number))
            return None
        line = self._labelled(row, sums)
        for column in self.having("round") if self.layout.rows_are == "rounds" else ():
            if row.cell(column.at) and (line.round is not None or not mark):
                self._read_round(row, column, line)
        says_total = sums and (line.kind == "total" or labels[0] in sums or not names)
        if mark == "total" or (says_total and not mark):
            line.kind = "total"
            line.is_subtotal = any(re.search("sub|running|so far", s, re.I) for s in sums)
            if self.layout.one_side_a_row and set(names) <= set(sums):
                return None
        elif mark:
            line.kind = "scores"
        return self._with_sides(row, line, sums)

    def _begin_round(self, number: int | None) -> int | None:
        self.last_round, self.parts = number, set()
        return number

    def _read_round(self, row: Row, column: Column, line: Line) -> None:
        """Reads a row's label into `line`: a round, a part of a round, a total or a date."""
        parsed = heading(label := row.cell(column.at))
        if (number := _round_in(label)) is not None:
            line.round = self._begin_round(number)
            if not parsed.mentions("total", *PARTS - {"meld"}):
                return
        if parsed.mentions(*PARTS) and not parsed.mentions("running"):
            # If no row names the round, a new one begins when a label such as "Books" repeats.
            if label in self.parts and not self.layout.one_side_a_row:
                self._begin_round((self.last_round or 1) + 1)
            self.parts.add(label)
            line.part, line.round = label, self.last_round or 1
        elif parsed.mentions("total", "running") or parsed.only_mentions("score"):
            line.kind = "total"
        elif parsed.mentions("round") or folded(label).startswith(("tie", "extra", "overtime")):
            line.round = self._begin_round((self.last_round or 0) + 1)
        elif dates.is_date(label):
            line.date = line.date or label
        else:
            cause = f"{quoted(label)} is neither a round nor a total."
            raise Refusal(cause, self.tab.place(row.number, column.at))

    def _with_sides(self, row: Row, line: Line, sums: list[str]) -> Line:
        """Adds each side's points and totals in this row to `line`."""
        for number in self.layout.sides:
            if not (side := self._side_in_row(row, number, line, sums)):
                continue
            added, checks = self.having(*ADDING, side=number), self.having("total", side=number)
            if line.kind != "total":
                line.scores.append((side, self._points(row, added, line)))
            elif len(added) == 1:
                checks = added + checks
            for column in checks:
                if text := row.cell(column.at):
                    after = column.round or line.round or 0
                    line.totals.append(Total(side, text, row.number, column.at, after))
        return line

    def _side_in_row(self, row: Row, number: int, line: Line, sums: list[str]) -> Side | None:
        """Returns the players of side `number` in this row, or None if the row lacks that side.

        A row that leaves the names out takes them from the row above.
        """
        if not (columns := self.having(*NAMING, side=number)):
            return self.layout.sides[number]
        cells = tuple("" if (cell := row.cell(c.at)) in sums else cell for c in columns)
        try:
            if any(cells) and not DITTO.issuperset(cells):
                alone = self.layout.one_side_a_row
                self.last_sides[number] = side_under(tuple(columns), cells, alone)
            elif not _cells(row, self.having(*SCORING, side=number)):
                return None
            else:
                goes_on = line.kind == "total" or line.part or (line.round or 0) > 1 or any(cells)
                nameless = self.layout.names_each_match and not _cells(row, self.having(*NAMING))
                if not ((goes_on or nameless) and self.last_sides[number]):
                    raise Refusal("There is no name here to say whose points these are.")
        except Refusal as refusal:
            raise refusal.within(self.tab.place(row.number, columns[0].at)) from None
        return self.last_sides[number]

    def _points(self, row: Row, columns: list[Column], line: Line) -> Points:
        points: Points = {}
        for column in columns:
            try:
                figure = points_in(row.cell(column.at), line.round, line.part)
            except Refusal as refusal:
                raise refusal.within(self.tab.place(row.number, column.at)) from None
            is_penalty_row = line.part and heading(line.part).mentions("minus")
            costs = column.meaning == "minus" or is_penalty_row
            add_points(points, column.round, -abs(figure) if figure and costs else figure)
        return points

    def _for_each_game(self, line: Line) -> Iterator[Line]:
        """Yields a separate `Line` for each game, from a row that has one game in each column."""
        for column in self.having("game-points"):
            own = ((side, points.get(column.round)) for side, points in line.scores)
            scores: list[tuple[Side, Points]] = [(s, {0: p}) for s, p in own if p is not None]
            date = line.date if heading(column.heading).mentions("game") else column.heading
            if scores:
                game = str(column.round)
                yield replace(line, game=game, date=date, scores=scores, totals=[])


def _cells(row: Row, columns: list[Column]) -> list[str]:
    return [cell for column in columns if (cell := row.cell(column.at))] if columns else []


@lru_cache(maxsize=5_000)
def _is_summary(label: str) -> bool:
    return heading(label).only_mentions("total", "running", "aside")


@lru_cache(maxsize=5_000)
def _round_in(label: str) -> int | None:
    return None if dates.is_date(label) else round_number(label)


def _is_aside(label: str, figures: list[str]) -> bool:
    """Returns whether a row's label, such as "Average", shows that its numbers aren't points."""
    parsed = heading(label)
    if round_number(label) is not None and not parsed.winner:
        return False
    if parsed.kinds == {"meld"}:
        return len(set(figures)) == 1 and 0 < (number_in(figures[0]) or 0) <= LARGEST_MINIMUM
    counts_games = parsed.mentions("game") and (parsed.winner or folded(label).startswith("games"))
    return parsed.only_mentions("aside", "minimum") or counts_games


@lru_cache(maxsize=5_000)
def _game_id(text: str) -> str:
    number = number_in(text)
    return str(number) if number is not None else re.sub(r"(?i)^(game|#|no\b\.?) ?#?", "", text)
