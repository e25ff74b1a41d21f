"""Builds the data for the import's preview: the sheet, a page at a time, with its games marked."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby
from math import ceil
from typing import Any, NamedTuple

from scorekeeper.exchange.spreadsheet.found import FoundGame
from scorekeeper.exchange.spreadsheet.games import PlacedGame
from scorekeeper.exchange.spreadsheet.grid import Row, letter
from scorekeeper.exchange.spreadsheet.layout import NAMING, Layout
from scorekeeper.exchange.spreadsheet.one_pass import Reading
from scorekeeper.exchange.spreadsheet.questions import Spot
from scorekeeper.exchange.spreadsheet.side_cells import side_key, side_under
from scorekeeper.game.table import Side, side_names
from scorekeeper.refusal import Refusal

BLOCKS_ON_A_PAGE = 20
# A longer game, or run of rows that are left out, is drawn as several blocks.
ROWS_IN_A_BLOCK = 30

Data = dict[str, Any]


class _Block(NamedTuple):
    """Rows that the preview draws together: one game's rows, or a run of rows in no game."""

    layout: Layout
    rows: list[Row]
    # There are several games if the rows have a column for each game.
    games: list[FoundGame]


def draw(reading: Reading, page: int, describe: Callable[[FoundGame], Data]) -> Data:
    """Returns one page of the preview. If there are several pages, doubtful games come first.

    `describe` returns the data to show for one game.
    """
    doubtful = reading.faulty.union(*(question.spots for question in reading.questions[:1]))
    blocks = list(_blocks(reading))

    def is_plain(block: _Block) -> bool:
        return not any((block.layout.table.tab.name, r.number) in doubtful for r in block.rows)

    pages = max(1, ceil(len(blocks) / BLOCKS_ON_A_PAGE))
    in_order = sorted(blocks, key=is_plain) if pages > 1 and doubtful else blocks
    page = min(max(page, 1), pages)
    shown = in_order[(page - 1) * BLOCKS_ON_A_PAGE :][:BLOCKS_ON_A_PAGE]
    asked = {key for q in reading.questions[:1] for c in q.choices for key in c.key.split(",")}
    tables = []
    for layout, own in groupby(shown, lambda block: block.layout):
        drawn = [_block(block, doubtful, describe) for block in own]
        tables.append(_table(layout, asked) | {"blocks": drawn})
    is_reordered = any(a is not b for a, b in zip(blocks, in_order, strict=True))
    return {"tables": tables, "page": page, "pages": pages, "doubtful_first": is_reordered}


def _blocks(reading: Reading) -> Iterator[_Block]:
    """Yields every table's rows in order, grouped into games and the runs of rows between them."""
    starting: defaultdict[tuple[Layout, int], list[PlacedGame]] = defaultdict(list)
    taken: defaultdict[Layout, set[int]] = defaultdict(set)
    for each in reading.placed:
        starting[each.layout, each.rows[0]].append(each)
        taken[each.layout].update(each.rows)
    for layout in reading.layouts:
        in_games, by_number = taken[layout], {row.number: row for row in layout.table.rows}
        loose: list[Row] = []
        for row in layout.table.rows:
            if placed := starting.get((layout, row.number)):
                numbers, found = [n for p in placed for n in p.rows], [p.game for p in placed]
                # Rows that are left out stay in their places within the game.
                within = range(row.number, min(max(numbers), row.number + ROWS_IN_A_BLOCK))
                numbers += [n for n in within if n in by_number and n not in in_games]
                in_games.update(numbers)
                yield from _cut(layout, loose, [])
                yield from _cut(layout, [by_number[n] for n in sorted(set(numbers))], found)
                loose = []
            elif row.number not in in_games:
                loose.append(row)
        yield from _cut(layout, loose, [])


def _cut(layout: Layout, rows: list[Row], games: list[FoundGame]) -> Iterator[_Block]:
    for start in range(0, len(rows), ROWS_IN_A_BLOCK):
        yield _Block(layout, rows[start : start + ROWS_IN_A_BLOCK], games)


def _table(layout: Layout, asked: set[str]) -> Data:
    table = layout.table
    columns = []
    for column in layout.columns:
        key = table.column_key(column.at)
        about = {"key": key, "letter": letter(column.at), "doubtful": key in asked}
        columns.append(column._asdict() | about)
    # The columns know their sides even when no games can be read with them.
    numbers = sorted({column.side for column in layout.columns if column.side})
    names = {number: side_names([side])[0] for number, side in layout.sides.items() if side}
    return {
        "tab": table.tab.name,
        "prefix": table.tab.key(""),
        "header": _row(layout, table.header) | {"kind": "headings"},
        "above": [_row(layout, row) | {"kind": "title"} for row in table.above[-5:]],
        "columns": columns,
        "sides": [[number, names.get(number, "")] for number in numbers],
        "one_side_a_row": layout.one_side_a_row,
    }


def _row(layout: Layout, row: Row) -> Data:
    cells = [row.cells[at][:200] if at < len(row.cells) else "" for at in layout.table.span]
    return {"number": row.number, "cells": cells}


def _block(block: _Block, doubtful: set[Spot], describe: Callable[[FoundGame], Data]) -> Data:
    layout, rows = block.layout, []
    for row in block.rows:
        kind = layout.row_kinds.get(row.number, "scores" if block.games else "unread")
        is_doubtful = (layout.table.tab.name, row.number) in doubtful
        side = _side_of_row(layout, row, block.games[0]) if block.games else 0
        rows.append(_row(layout, row) | {"kind": kind, "doubtful": is_doubtful, "side": side})
    games = [describe(game) | {"colours": _colours(layout, game)} for game in block.games]
    return {"rows": rows, "games": games}


def _shares_a_player(one: Side, other: Side) -> bool:
    return one == other or bool(one.players and set(side_key(one)) <= set(side_key(other)))


def _colours(layout: Layout, game: FoundGame) -> list[int]:
    """Returns a colour number for each side of a game, matching the side's columns if any."""
    named = [(number, side) for number, side in layout.sides.items() if side]
    return [
        next((number for number, side in named if _shares_a_player(side, own)), position)
        for position, own in enumerate(game.sides, 1)
    ]


def _side_of_row(layout: Layout, row: Row, game: FoundGame) -> int:
    """Returns the number of the side whose points a row holds, or 0 if it holds several sides'."""
    if layout.one_side_a_row:
        columns = tuple(layout.having(*NAMING))
        with suppress(Refusal):
            side = side_under(columns, tuple(row.cell(c.at) for c in columns), True)
            fitting = (n for n, own in enumerate(game.sides, 1) if _shares_a_player(side, own))
            return next(fitting, 0)
    return 0
