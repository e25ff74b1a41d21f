"""Builds a table's layout from guesses and a person's answers, and asks about what is unsure."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from scorekeeper.exchange.spreadsheet.answers import MEANINGS
from scorekeeper.exchange.spreadsheet.dates import date_among, names_a_day
from scorekeeper.exchange.spreadsheet.grid import SAMPLE_ROWS, letter
from scorekeeper.exchange.spreadsheet.guesser.meanings import guess_meanings
from scorekeeper.exchange.spreadsheet.guesser.samples import Sample, having, titles
from scorekeeper.exchange.spreadsheet.guesser.sides import assign_sides
from scorekeeper.exchange.spreadsheet.guesser.tables import numbers_in
from scorekeeper.exchange.spreadsheet.headings import folded
from scorekeeper.exchange.spreadsheet.layout import ADDING, NAMING, SCORING, Column, Layout, Table
from scorekeeper.exchange.spreadsheet.questions import Choice, Findings, choices_for
from scorekeeper.exchange.spreadsheet.side_cells import read_side
from scorekeeper.game.table import Side
from scorekeeper.refusal import Refusal


def guess_layout(table: Table, findings: Findings) -> Layout:
    """Returns a table's layout, and asks about the columns whose meaning is uncertain."""
    answers = findings.answers
    kept = (row for row in table.rows if answers.marks.get(table.tab.key(row.number)) != "skip")
    rows = list(islice(filter(numbers_in, kept), SAMPLE_ROWS))
    samples = [Sample(table, rows, at) for at in table.span]
    _take_answers(table, samples, answers.columns)
    guess_meanings(samples)
    guessed_partners = assign_sides(table, samples, answers.partners)

    layout = Layout(table, _columns(samples), {}, date=_date_above(table))
    added = having(samples, *ADDING)
    layout.is_stated = bool(answers.rows) and all(sample.stated for sample in added)
    if added and all(s.parsed.mentions("running") for s in added):
        layout.figures = "running"
    _check_commas(table)
    try:
        layout.sides = _sides(table, samples)
        _check_is_games(table, samples, is_stated=bool(answers.rows))
    except Refusal as refusal:
        return replace(layout, problem=refusal.with_traceback(None))
    _ask_about_columns(layout, samples, findings)
    if guessed_partners:
        choices = choices_for("partners", "beside", "across")
        findings.ask("partners", "Who are partners?", choices, table.tab)
    return layout


def _take_answers(table: Table, samples: list[Sample], columns: Mapping[str, str]) -> None:
    """Gives columns the meanings and sides that a person stated."""
    letters = {letter(sample.at) for sample in samples}
    for name, word in columns.items():
        # Answers that groups stored earlier may name a column as "D:points".
        key = name.partition(":")[0].upper()
        for sample in (each for each in samples if not each.stated):
            by_letter = key in (letter(sample.at), table.column_key(sample.at))
            if by_letter or (name not in letters and folded(name) == folded(sample.title)):
                sample.meaning, _, side = word.partition(":")
                sample.stated = True
                if side and sample.meaning in (*NAMING, *SCORING):
                    sample.stated_side = int(side)


def _columns(samples: list[Sample]) -> tuple[Column, ...]:
    columns = []
    for sample in samples:
        side = sample.side if sample.meaning in (*NAMING, *SCORING) else 0
        number = 0
        if sample.meaning in ("round-points", "game-points"):
            alike = [s for s in having(samples, sample.meaning) if s.side == side]
            number = sample.parsed.round or alike.index(sample) + 1
        elif sample.meaning in SCORING:
            number = sample.parsed.round or 0
        columns.append(Column(sample.at, sample.title, sample.meaning, side, number))
    return tuple(columns)


def _date_above(table: Table) -> str:
    """Returns the date in a table's headings, the rows above them or the tab's name, if any."""
    for row in (table.header, *reversed(table.above)):
        cells = [row.cell(at) for at in table.span]
        # With several dates in the row, each belongs to its own column, not to the whole table.
        if (date := date_among(cells)) and sum(map(names_a_day, cells)) == 1:
            return date
    return date_among([table.tab.name])


def _sides(table: Table, samples: list[Sample]) -> dict[int, Side | None]:
    """Maps each side's number to the Side named in the headings, or None if names are in cells."""
    scoring, naming = having(samples, *SCORING), having(samples, *NAMING)
    if not having(samples, *ADDING):
        left_out = [s for s in samples if s.numeric and s.meaning == "ignore" and s.title]
        if not table.header.cells and not naming:
            raise Refusal("These figures have no headings to say who played.", table.place())
        hint = f" The figures under {titles(left_out)} are not scores." if left_out else ""
        cause = "holds points." if naming or not left_out else "says who played."
        raise Refusal(f"No column {cause}{hint if naming else ''}", table.place())
    sides: dict[int, Side | None] = {}
    for number in sorted({sample.side for sample in scoring + naming}):
        own = [sample for sample in scoring if sample.side == number]
        own_names = [sample for sample in naming if sample.side == number]
        written = list(dict.fromkeys(sample.name for sample in own if sample.name))
        if not own:
            raise Refusal(f"No column holds the points of {titles(own_names)}.", table.place())
        if not (own_names or written):
            cause = f"Nothing says who played for the points in {titles(own)}."
            raise Refusal(cause, table.place())
        try:
            sides[number] = None if own_names else read_side(written)
        except Refusal as refusal:
            raise refusal.within(table.place(own[0].at)) from None
    if len(sides) == 1 and not naming:
        cause = f"There are points for only one side, under {titles(scoring)}."
        raise Refusal(cause, table.place())
    return sides


def _check_is_games(table: Table, samples: list[Sample], *, is_stated: bool) -> None:
    """Refuses a table of standings: one that lists players with their wins or games played."""
    tallies = any(s.words & {"games", "wins", "losses", "average"} for s in samples if s.numeric)
    is_split = having(samples, "game", "date", "round", "starts", "round-points", "game-points")
    if tallies and len(having(samples, *NAMING)) == 1 and not (is_split or is_stated):
        raise Refusal("This table holds standings, not games.", table.place())


def _check_commas(table: Table) -> None:
    """Refuses a CSV row with an unquoted 1,695, which reads as two cells and shifts the rest."""
    for row in table.rows:
        too_long = 0 < table.header.written < row.written
        if too_long and re.search(r"(^|,)[-−(]?\d{1,3},\d{3}\)?(,|$)", ",".join(row.cells)):
            advice = 'A number with a comma in it needs quotation marks, like "1,695".'
            cause = f"This row has more cells than there are headings. {advice}"
            raise Refusal(cause, table.tab.place(row.number))


def _ask_about_columns(layout: Layout, samples: list[Sample], findings: Findings) -> None:
    """Asks what each uncertain column holds. The columns that were left out share one question."""
    table, uncertain = layout.table, [sample for sample in samples if sample.uncertain]
    # A heading that may be a player's name gets a question of its own.
    left_out = [s for s in having(uncertain, "ignore") if not (layout.named_in_headings and s.side)]
    # Where each row names its own sides, one question covers all their columns of points.
    alike = having(uncertain, "points") if layout.names_each_match else []
    apart = ([sample] for sample in uncertain if sample not in left_out + alike)
    for group in filter(None, [*apart, alike, left_out]):
        key, guess = ",".join(table.column_key(s.at) for s in group), group[0].meaning
        words = {guess: MEANINGS[guess]}
        if not group[0].numeric and not layout.named_in_headings:
            words |= {"note": MEANINGS["note"]}
        elif layout.named_in_headings:
            words |= {"points": "A player’s points"} if all(s.title for s in group) else {}
        elif layout.one_side_a_row:
            words |= {meaning: MEANINGS[meaning] for meaning in ("points", "minus")}
        elif guess == "ignore":
            words |= {f"points:{side}": f"Points for side {side}" for side in layout.sides}
        words["ignore"] = "Leave them out" if len(group) > 1 else MEANINGS["ignore"]
        choices = [Choice(label, "columns", value, key) for value, label in words.items()]
        cause = f"What is in {titles(group)}?"
        findings.ask("columns", cause, choices, table.tab)
