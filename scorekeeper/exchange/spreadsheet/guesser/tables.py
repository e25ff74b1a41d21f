"""Finds the tables in a tab. Each is a row of headings and the rows beneath it."""

import re
from dataclasses import replace
from itertools import pairwise, zip_longest

from scorekeeper.exchange.spreadsheet.answers import Answers
from scorekeeper.exchange.spreadsheet.cells import number_in
from scorekeeper.exchange.spreadsheet.dates import is_date, kind_of, numbered_day
from scorekeeper.exchange.spreadsheet.grid import Row, Tab, letter
from scorekeeper.exchange.spreadsheet.headings import folded, heading, round_number
from scorekeeper.exchange.spreadsheet.layout import Table

_NOT_A_HEADING = re.compile(r"|n/?a|x|\?+|#[A-Z/0]+[!?]?|=.*", re.I)
_USUAL_MINIMUMS = [50, 90, 120, 150]


def numbers_in(row: Row) -> list[int]:
    """Returns the indexes of the row's cells that hold numbers."""
    return [column for column, cell in enumerate(row.cells) if number_in(cell) is not None]


def find_tables(tab: Tab, answers: Answers) -> list[Table]:
    """Splits a tab into tables at each row of headings. A tab with no headings is one table.

    Rows without scores are buffered until the next row of scores, which is used to pick the heading
    row from among them.
    """
    tables, waiting, start = list[Table](), list[Row](), answers.headings or 0
    rows = tab.between(range(start + 1, (answers.last_row or tab.rows[-1].number) + 1))
    if answers.headings is not None or tab.rows[0].number == 0:
        [header] = tab.between(range(start, start + 1)) or [Row(start, ())]
        tables.append(Table(tab, header, tab.between(range(start)), []))
    for row, below in zip_longest(rows, rows[1:]):
        before = tables[-1] if tables else None
        mark = answers.marks.get(tab.key(row.number)) if answers.marks else None
        if mark == "headings":
            above = waiting if before else tab.between(range(row.number))
            tables.append(Table(tab, row, above, []))
        elif before and mark and (mark != "skip" or not waiting) and _stays_in_table(row, before):
            before.rows += [*waiting, row]
        elif not _holds_scores(row, below) or (mark == "skip" and numbers_in(row)):
            waiting.append(row)
            continue
        elif waiting and (best := _header_among(waiting, row, before)) is not None:
            # Waiting rows that belong to the previous table stay with it, even with no figures.
            own = max((i + 1 for i in range(best) if _continues(before, waiting[i])), default=0)
            if before:
                before.rows += waiting[:own]
            above = waiting[own:best] if before else tab.between(range(waiting[best].number))
            tables.append(Table(tab, waiting[best], above, [*waiting[best + 1 :], row]))
        elif before:
            before.rows += [*waiting, row]
        waiting = []
    if tables:
        tables[-1].rows += waiting
    else:
        tables.append(Table(tab, Row(0, ()), [], rows))
    scored = (table for table in tables if any(map(numbers_in, table.rows)))
    return [part for table in scored for part in _side_by_side(table, answers)]


def stray_figures(table: Table) -> list[Row]:
    """Returns the rows above a table's headings that have several figures in them."""
    return [row for row in table.above if len(numbers_in(row)) > 1 and not _heads_rounds(row)]


def _stays_in_table(row: Row, before: Table) -> bool:
    """Returns whether a row belongs to the table `before`, when a person has set the row's type.

    A row with three or more text cells and no numbers may instead be a new table's headings.
    """
    return bool(numbers_in(row)) or not before.rows or len(list(filter(None, row.cells))) < 3


def _holds_scores(row: Row, below: Row | None) -> bool:
    if len(numbered := numbers_in(row)) != 1:
        return bool(numbered) and not _heads_rounds(row)
    # A lone number may be the date or number of a game, on a line of its own or among headings.
    if not (words := [cell for cell in row.cells if cell and number_in(cell) is None]):
        return numbered_day(row.cells[numbered[0]]) is None
    if len(words) == 1 and heading(words[0]).kinds in ({"game"}, {"date"}):
        return False
    return not (below and _figures_headed(row, below) > 1) or heading(words[0]).round is not None


def _heads_rounds(row: Row) -> bool:
    """Returns whether a row's numbers are headings for rounds: 1, 2, 3… or 50, 90, 120, 150."""
    counted = sorted(number for cell in row.cells if (number := number_in(cell)) is not None)
    if counted == _USUAL_MINIMUMS:
        return not any(heading(cell).unknown_words for cell in row.cells)
    return len(counted) > 2 and counted == list(range(1, len(counted) + 1))


def _figures_headed(line: Row, scores: Row) -> int:
    """Counts the numbers in `scores` that would have a heading if `line` were the heading row."""
    titles = [t for t in map(line.cell, numbers_in(scores)) if not _NOT_A_HEADING.fullmatch(t)]
    words = [title for title in titles if number_in(title) is None]
    return len(titles if _heads_rounds(line) else words) if sum(map(bool, line.cells)) > 1 else 0


def _known_headings(row: Row) -> int:
    return sum(heading(cell).known for cell in row.cells)


def _header_among(lines: list[Row], scores: Row, before: Table | None) -> int | None:
    """Returns the index in `lines` of the best headings for a row of scores, or None for none."""
    if before and (not before.rows or _is_mid_game(before, lines, scores)):
        return None
    ranked = []
    for index, line in enumerate(lines):
        headed, least = _figures_headed(line, scores), 2 if numbers_in(line) else 1
        if headed >= least and not (before and _is_comment(line, scores, before)):
            ranked.append((headed, _known_headings(line) > 1, sum(map(bool, line.cells)), index))
    return max(ranked)[-1] if ranked else None


def _is_comment(line: Row, scores: Row, table: Table) -> bool:
    """Returns whether a row of words belongs to the table above, instead of heading a new one."""
    figures, last = numbers_in(scores), table.rows[-1]
    labels = [cell for column, cell in enumerate(line.cells) if cell and column not in figures]
    parsed = heading(labels[0] if len(labels) == 1 and labels[0] not in table.header.cells else "")
    if parsed.round or parsed.winner or parsed.only_mentions("aside", "total", "note", "bonus"):
        return True
    least_known = min(2, _known_headings(table.header) - 1)
    if _figures_headed(line, scores) < len(figures[:2]) or _known_headings(line) < least_known:
        return True
    # The line continues the table if it has a date or number where the last row has one.
    return not (_heads_rounds(line) and numbers_in(table.header)) and any(
        kind_of(line.cell(at)) == kind_of(last.cell(at)) in ("date", "number")
        for at, title in enumerate(table.header.cells)
        if kind_of(title) == "words"
    )


def _continues(table: Table | None, row: Row) -> bool:
    """Returns whether a row with no scores still belongs to the table above it."""
    if table is None:
        return False
    in_place = row.number == table.rows[-1].number + 1 and len(row.cells) >= len(table.header.cells)
    return (in_place and all(row.cells)) or any(heading(cell).round for cell in row.cells)


def _is_mid_game(table: Table, lines: list[Row], scores: Row) -> bool:
    """Returns whether `lines` only repeat a table's headings in mid-game, as on a new page."""
    if [line.cells for line in lines] != [table.header.cells]:
        return False
    for title, last, this in zip(lines[0].cells, table.rows[-1].cells, scores.cells, strict=False):
        if heading(title).kinds == {"game"} and this and this == last:
            return True
        before, now = round_number(last) or 0, round_number(this) or 0
        counts_rounds = heading(title).kinds == {"round"} or heading(this).round
        if counts_rounds and 1 < now < _USUAL_MINIMUMS[0] and now - before in (0, 1):
            return True
    return False


def _side_by_side(table: Table, answers: Answers) -> list[Table]:
    """Splits games that are laid out across the page into a table each."""
    width = max(len(row.cells) for row in (table.header, *table.rows))
    stated = [at for at in range(width) if table.tab.key(letter(at)) in answers.marks]
    starts = stated or _game_columns(table)
    if stated and stated[0] > (first := _first_scores(table)):
        starts = [first, *stated]
    if len(starts) < 2:
        return [replace(table, span=tuple(range(width)))]
    # Columns to the left of the first game, such as the round, belong to every game.
    shared = range(starts[0])
    return [replace(table, span=(*shared, *range(*own))) for own in pairwise([*starts, width])]


def _first_scores(table: Table) -> int:
    """Returns the first column whose heading may be a player's name."""
    titles = enumerate(table.header.cells)
    return next((at for at, text in titles if heading(text).unknown_words and not is_date(text)), 0)


def _game_columns(table: Table) -> list[int]:
    """Returns the first column of each game, where games are side by side.

    Such games are recognised by repeated round labels, by titles or by repeated names.
    """
    first = next(row for row in table.rows if numbers_in(row))
    titles = [folded(title) for title in table.header.cells]
    rounds = [
        at
        for at, cell in enumerate(first.cells)
        if heading(cell).round is not None or titles[at : at + 1] == ["round"]
    ]
    titled = [
        at
        for row in table.above[-1:]
        for at, cell in enumerate(row.cells)
        if is_date(cell) or (heading(cell).only_mentions("game") and heading(cell).numbered)
    ]
    names = [titles[at] for at in numbers_in(first) if heading(table.header.cell(at)).is_name]
    repeated = [title for title in titles if title and titles.count(title) > 1]
    names_repeat = len(names) > 3 and len(set(names)) < len(names) and names[0] in repeated
    again = [at for at, title in enumerate(titles) if names_repeat and title == repeated[0]]
    for starts, least in ((rounds, 3), (titled, 2), (again, 2)):
        if len(starts) > 1 and all(right - left >= least for left, right in pairwise(starts)):
            return starts
    return []
