"""Writes and reads the layout of our own exports.

Every cell has one meaning, so nothing is guessed: a player may be called "Total" or "Ann & Bo".
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import groupby

from scorekeeper.exchange.spreadsheet.cells import number_in, read_points
from scorekeeper.exchange.spreadsheet.found import FoundGame
from scorekeeper.exchange.spreadsheet.grid import SAMPLE_ROWS, Row, Tab, quoted
from scorekeeper.exchange.spreadsheet.writing import Cell
from scorekeeper.game.names import name_key, tidy_name, tidy_note
from scorekeeper.game.table import Side
from scorekeeper.game.tally import whole_number
from scorekeeper.limits import MAX_POINTS, MAX_ROUNDS, MAX_SEATS, MAX_SIDES, MIN_SIDES
from scorekeeper.refusal import Refusal

_PLAYERS = tuple(f"Player {seat}" for seat in range(1, MAX_SEATS + 1))
_BEFORE = ("Game", "Date", "Round", "Side", "Team")
_AFTER = ("Points", "Seats", "Status", "Rules", "Title", "Place", "Note", "Counts")
_HOUSE_RULES = "House rules"
_LONGEST_CELL = 32_000
# An export has all the needed headings and at least two of the others, since people delete columns
# that they don't read.
_NEEDED = {"game", "round", "side", "player 1", "points"}
_USUAL = {"seats", "status", "rules", "counts"}
FINAL, FINISHED, UNFINISHED = "Final", "Finished", "In progress"
_LEFT = "Left after round "


def export_rows(
    games: Iterable[FoundGame], seats: int, *, house_rules: bool = False
) -> Iterator[list[Cell]]:
    """Yields the headings, then a row for each side in each round.

    `seats` is the number of players on the largest side.
    """
    seats = max(seats, 2)
    yield [*_BEFORE, *_PLAYERS[:seats], *_AFTER, *[_HOUSE_RULES] * house_rules]
    numbers: dict[str, int] = {}
    for count, game in enumerate(games, 1):
        about = [game.rules, game.title, game.place, game.note]
        rules = ""
        if 0 < len(text := game.house_rules) < _LONGEST_CELL:
            # Each set is written out once, and is known by its number after that.
            rules = f"#{numbers[text]}" if text in numbers else f"#{len(numbers) + 1} {text}"
            numbers.setdefault(text, len(numbers) + 1)
        for number, row in enumerate(game.rounds or [(None,) * len(game.sides)], 1):
            label = FINAL if game.final_only and number == 1 else number
            for index, (side, points) in enumerate(zip(game.sides, row, strict=True), 1):
                names = [*side.players, *[""] * seats][:seats]
                yield [
                    *(count, game.played_on, label, index, side.name),
                    *(*names, points, len(side.players), _status(game, index - 1), *about),
                    game.counts_at(number, index - 1),
                    *[rules] * house_rules,
                ]
                # The note and the rules are long, so they go only on the game's first row.
                about[-1] = rules = ""


def _status(game: FoundGame, side: int) -> str:
    if game.left_after and (last := game.left_after[side]) is not None:
        return f"{_LEFT}{last}"
    return FINISHED if game.finished else UNFINISHED


def _last_round(status: str) -> int | None:
    left = re.fullmatch(rf"{_LEFT}([0-9]{{1,2}})", status, re.I)
    return min(int(left[1]), MAX_ROUNDS) if left else None


def find_export(tab: Tab) -> "Export | None":
    """Returns a reader for the tab if its headings are those of our own export, or else None."""
    for index, row in enumerate(tab.rows[:SAMPLE_ROWS]):
        headings = {cell.casefold() for cell in row.cells}
        if headings >= _NEEDED and len(headings & _USUAL) > 1:
            return Export(tab, row, tab.rows[index + 1 :])
    return None


class Export:
    """Reads the games in a tab that Scorekeeper itself exported."""

    def __init__(self, tab: Tab, header: Row, rows: list[Row]) -> None:
        self.tab, self.header, self.rows = tab, header, rows
        self.at = {cell.casefold(): index for index, cell in enumerate(header.cells)}
        self.sides: dict[tuple[str, ...], Side] = {}
        written = (self.text(row, _HOUSE_RULES).partition(" ") for row in rows)
        self.house_rules = {number: text for number, _, text in written if text}

    def dates(self) -> dict[str, int]:
        """Returns each date as it is written in the export, and the first row that has it."""
        return {self.text(row, "Date"): row.number for row in reversed(self.rows)}

    def games(self, days: Mapping[str, date]) -> list[FoundGame]:
        """Returns the export's games. `days` has the day that each written date stands for."""
        rows = sorted(self.rows, key=lambda row: self.number(row, "Game", 1, 10**9))
        by_game = groupby(rows, lambda row: number_in(self.text(row, "Game")))
        return [self.game(list(own), days) for _, own in by_game]

    def text(self, row: Row, heading: str) -> str:
        index = self.at.get(heading.casefold(), len(row.cells))
        return row.cells[index] if index < len(row.cells) else ""

    def number(self, row: Row, heading: str, least: int, most: int) -> int:
        try:
            text = self.text(row, heading)
            figure = read_points(text) if heading == "Points" else number_in(text)
            return whole_number(figure, least, most)
        except Refusal as refusal:
            place = self.tab.place(row.number, self.at[heading.casefold()])
            raise refusal.within(place) from None

    def side(self, row: Row) -> Side:
        cells = tuple(self.text(row, heading) for heading in ("Team", "Seats", *_PLAYERS))
        if cells not in self.sides:
            place = self.tab.place(row.number)
            names = [tidy_name(name, place) for name in cells[2:]]
            named = max((seat for seat, name in enumerate(names, 1) if name), default=0)
            seats = max(named, self.number(row, "Seats", 0, MAX_SEATS) if cells[1] else 0)
            self.sides[cells] = Side(tuple(names[:seats]), tidy_name(cells[0], place))
        return self.sides[cells]

    def game(self, rows: list[Row], days: Mapping[str, date]) -> FoundGame:
        sides: dict[int, Side] = {}
        points: dict[tuple[int, int], int | None] = {}
        counts: dict[tuple[int, int], str] = {}
        statuses: dict[int, str] = {}
        final_only = False
        for row in rows:
            final = self.text(row, "Round").casefold() == FINAL.casefold()
            final_only = final_only or final
            number = 1 if final else self.number(row, "Round", 1, MAX_ROUNDS)
            index = self.number(row, "Side", 1, MAX_SIDES)
            if sides.setdefault(index, self.side(row)) != self.side(row):
                cause = f"Side {index} has other names earlier in this game."
                raise Refusal(cause, self.tab.place(row.number))
            if (number, index) in points:
                cause = f"Side {index} has a row for round {number} of this game already."
                raise Refusal(cause, self.tab.place(row.number))
            points[number, index] = None
            if self.text(row, "Points"):
                points[number, index] = self.number(row, "Points", -MAX_POINTS, MAX_POINTS)
            counts[number, index] = self.text(row, "Counts")
            statuses.setdefault(index, self.text(row, "Status").casefold())

        place = self.tab.place(rows[0].number)
        names = [name_key(name) for side in sides.values() for name in side.players if name]
        if len(sides) < MIN_SIDES or len(set(names)) < len(names):
            raise Refusal("The game that starts here needs two sides of different players.", place)
        last = max((n for (n, _), each in points.items() if each is not None), default=0)
        order, numbers = sorted(sides), range(1, last + 1)
        lasts = [_last_round(statuses[index]) for index in order]
        if None not in lasts:
            raise Refusal("Every side has left the game that starts here. One must stay.", place)
        if (day := self.text(rows[0], "Date")) and day not in days:
            raise Refusal(f"{quoted(day)} is not a date.", place)
        number_of_set = max(self.text(row, _HOUSE_RULES) for row in rows).partition(" ")[0]
        return FoundGame(
            sides=tuple(sides[index] for index in order),
            rounds=tuple(tuple(points.get((n, i)) for i in order) for n in numbers),
            counts=tuple(tuple(counts.get((n, i), "") for i in order) for n in numbers),
            played_on=days.get(day),
            final_only=final_only,
            finished=UNFINISHED.casefold() not in statuses.values(),
            left_after=None if set(lasts) == {None} else lasts,
            note=tidy_note(max((self.text(row, "Note") for row in rows), key=len), place),
            title=tidy_name(self.text(rows[0], "Title"), place),
            place=tidy_name(self.text(rows[0], "Place"), place),
            rules=tidy_name(self.text(rows[0], "Rules"), place),
            house_rules=self.house_rules.get(number_of_set, ""),
        )
