"""Reads a spreadsheet once with the given answers, to get its games and its open questions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from scorekeeper.exchange.spreadsheet import checks
from scorekeeper.exchange.spreadsheet.answers import CELL_KEY, Answers
from scorekeeper.exchange.spreadsheet.cells import number_in
from scorekeeper.exchange.spreadsheet.dates import is_date
from scorekeeper.exchange.spreadsheet.found import FoundGame
from scorekeeper.exchange.spreadsheet.games import GameMaker, PlacedGame
from scorekeeper.exchange.spreadsheet.grid import SAMPLE_ROWS, Row, Tab, letter, quoted
from scorekeeper.exchange.spreadsheet.guesser.layouts import guess_layout
from scorekeeper.exchange.spreadsheet.guesser.row_kinds import settle_figures, split_into_games
from scorekeeper.exchange.spreadsheet.guesser.tables import find_tables, stray_figures
from scorekeeper.exchange.spreadsheet.headings import folded, heading
from scorekeeper.exchange.spreadsheet.layout import Layout, Table
from scorekeeper.exchange.spreadsheet.own_layout import Export, find_export
from scorekeeper.exchange.spreadsheet.questions import Choice, Findings
from scorekeeper.exchange.spreadsheet.remembering import Remembered, worth_remembering
from scorekeeper.exchange.spreadsheet.splitting import Draft
from scorekeeper.game.rules import Rules
from scorekeeper.limits import MAX_COLUMNS, MAX_SPREADSHEET_PLAYERS
from scorekeeper.refusal import Refusal

_COLUMNS = {letter(at): at for at in range(MAX_COLUMNS)}
_TWO_SCORES = re.compile(r"\d[\d,.]{1,5}[05] ?(?:[-–:/]|to) ?\d[\d,.]{1,5}[05]")


@dataclass
class Reading(Findings):
    """The result of reading a file. Its games may be stored only if `is_sure` is true."""

    # Empty if there is a problem.
    games: list[FoundGame] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # The tables, and the games in them. Our own exports have neither.
    layouts: list[Layout] = field(default_factory=list)
    placed: list[PlacedGame] = field(default_factory=list)
    # The names of the visible tabs, if there are several.
    tabs: list[str] = field(default_factory=list)
    # For text that is not Unicode: a few of its words in each code page.
    spellings: dict[str, str] = field(default_factory=dict)

    @property
    def is_sure(self) -> bool:
        return not (self.problem or self.questions)

    def to_remember(self) -> Remembered | None:
        """Returns the answers that could help with a later sheet of the same layout, if any."""
        return worth_remembering(self.layouts[0].table, self.answers) if self.layouts else None


def read_tabs_once(tabs: list[Tab], answers: Answers, rules: Rules) -> Reading:
    reading = Reading(answers)
    for tab in (each for each in tabs if each.hidden):
        reading.warn("hidden", f"{tab.place()} is hidden, and was left out.")
    tabs = [tab for tab in tabs if tab.rows and not tab.hidden]
    reading.tabs = [tab.name for tab in tabs if len(tabs) > 1]
    skipped = {folded(name) for name in answers.skipped_tabs}
    tabs = [_corrected(tab, answers) for tab in tabs if folded(tab.name) not in skipped]
    try:
        games = _games(tabs, reading, rules)
    except Refusal as refusal:
        reading.refuse(refusal, Tab())
    reading.games = [] if reading.problem else games
    reading.warnings = reading.first_warnings()
    # Ask about columns and rows first, because those answers may settle the other questions.
    reading.questions.sort(key=lambda question: question.topic.startswith("accept"))
    return reading


def _corrected(tab: Tab, answers: Answers) -> Tab:
    """Returns the tab with the cells that a person has retyped."""
    if not answers.cells:
        return tab
    rows = {row.number: row for row in tab.rows}
    for key, text in answers.cells.items():
        named = CELL_KEY.fullmatch(key)
        if named and (named[1] or "") == tab.name and (at := _COLUMNS.get(named[2])) is not None:
            row = rows.get(number := int(named[3]), Row(number, ()))
            cells = [*row.cells, *[""] * (at + 1 - len(row.cells))]
            cells[at] = text.strip()
            rows[number] = Row(number, tuple(cells))
    return Tab(tab.name, sorted(rows.values()))


def _games(tabs: list[Tab], reading: Reading, rules: Rules) -> list[FoundGame]:
    if not tabs:
        raise Refusal("There is nothing to read: this file is empty, or every tab is left out.")
    if _is_blank_form(tabs):
        raise Refusal("This is a blank score sheet: no points have been filled in.")
    exports, tables = list[Export](), list[list[Table]]()
    for tab in tabs:
        if export := find_export(tab):
            exports.append(export)
            if export.header is not tab.rows[0]:
                place = tab.place(export.header.number)
                reading.warn("above", f"{place} has the headings. What is above was left out.")
        elif found := find_tables(tab, reading.answers):
            tables.append(found)
        else:
            reading.warn("tab", f"{tab.place()} has no table of scores, and was left out.")
    _number_kinds([table for of_tab in tables for table in of_tab])
    alone = sum(map(len, tables)) == 1
    placed = [each for of_tab in tables for each in _read_tables(of_tab, reading, rules, alone)]

    written = {text: (each.tab, row) for each in exports for text, row in each.dates().items()}
    for each in placed:
        written.setdefault(each.date, (each.layout.table.tab, each.rows[0]))
    days = checks.settle_dates(written, reading)
    reading.placed = checks.finish_games(placed, days, reading)
    checks.ask_about_unlikely_games(reading.placed, rules, reading)
    games = [game for export in exports for game in export.games(days)]
    games += [each.game for each in reading.placed]
    unread = [(each.table, each.problem) for each in reading.layouts if each.problem]
    if not games:
        raise _why_no_games(tabs, [problem for _, problem in unread])
    for table, problem in unread:
        rows = [table.header.number or table.rows[0].number, *(row.number for row in table.rows)]
        cause = f"{problem.cause} Should this table be left out?"
        reading.confirm("left-out", cause, table.tab, rows)
    names = {name for game in games for side in game.sides for name in side.players}
    if len(names) > (most := MAX_SPREADSHEET_PLAYERS):
        raise Refusal(f"This sheet names more than {most:,} players. Split it up.")
    return games


def _number_kinds(tables: list[Table]) -> None:
    """Sets each table's `kind`, a number shared by tables with similar headings.

    Answers use it to identify a column: "C@2" is column C in the tables of kind 2.
    """
    kinds: dict[object, int] = {}
    for table in tables:
        titles = ((at, table.header.cell(at)) for at in table.span)
        known = tuple((at, heading(t).kinds) for at, t in titles if heading(t).known)
        table.kind = kinds.setdefault((table.span, known), len(kinds) + 1)
    for table in tables if len(kinds) == 1 else ():
        table.kind = 0


def _read_tables(
    tables: list[Table], reading: Reading, rules: Rules, alone: bool
) -> Iterator[PlacedGame]:
    """Yields the games in one tab's tables. `alone` is true if the file has only one table."""
    split: list[tuple[Layout, list[Draft]]] = []
    for table in tables:
        if reading.answers.marks.get(table.tab.key(table.header.number)) == "skip":
            # A table that is left out is still drawn, but nothing is asked about it.
            layout = guess_layout(table, Findings(reading.answers))
            reading.layouts.append(replace(layout, problem=None))
            continue
        reading.layouts.append(layout := guess_layout(table, reading))
        if layout.problem:
            continue
        _ask_about_headings(table, reading)
        if not layout.date and split and split[-1][1]:
            # An evening's second game is often not dated again.
            last_date = split[-1][1][-1].date
            layout.date = last_date if is_date(last_date) else ""
        split.append((layout, split_into_games(layout, reading, rules, alone=alone)))
    settle_figures(split, reading)
    for layout, drafts in split:
        yield from GameMaker(layout, reading).games(drafts)


def _ask_about_headings(table: Table, findings: Findings) -> None:
    answers, tab = findings.answers, table.tab
    if answers.headings is not None:
        return
    if not table.header.cells:
        choice = Choice("Yes, the first row is scores too", "headings", "0")
        cause = "This sheet seems to have no headings. Is that right?"
        findings.ask("headings", cause, [choice], tab)
    if strays := [r.number for r in stray_figures(table) if tab.key(r.number) not in answers.marks]:
        cause = "There are figures above the headings. Should they be left out?"
        findings.confirm("left-out", cause, tab, strays)


def _is_blank_form(tabs: list[Tab]) -> bool:
    """Returns whether every number in the file is 0, as in a form that isn't filled in."""
    figures = (number_in(cell) for tab in tabs for row in tab.rows for cell in row.cells)
    first = next((figure for figure in figures if figure is not None), None)
    return first == 0 and not any(figures)


def _why_no_games(tabs: list[Tab], reasons: list[Refusal]) -> Refusal:
    for tab in tabs:
        for row in tab.rows[:SAMPLE_ROWS]:
            for at, cell in enumerate(row.cells):
                if _TWO_SCORES.fullmatch(cell):
                    cause = f"{quoted(cell)} is two scores in one cell. Give each its own column."
                    return Refusal(cause, tab.place(row.number, at))
    if reasons:
        return reasons[0]
    return Refusal("No games were found. A sheet needs the players’ names and their points.")
