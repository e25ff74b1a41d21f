"""Splits a table's rows into games, by deciding where one game ends and the next one starts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, tee

from scorekeeper.exchange.spreadsheet.cells import number_in
from scorekeeper.exchange.spreadsheet.dates import is_date, without_time
from scorekeeper.exchange.spreadsheet.grid import quoted
from scorekeeper.exchange.spreadsheet.headings import is_title
from scorekeeper.exchange.spreadsheet.layout import Layout
from scorekeeper.exchange.spreadsheet.questions import Choice, Findings
from scorekeeper.exchange.spreadsheet.rows import Line, Points, RowReader, Total, add_points
from scorekeeper.exchange.spreadsheet.side_cells import Key, person_key, side_key
from scorekeeper.game.table import Side, side_names
from scorekeeper.limits import MAX_COLUMNS, MAX_ROUNDS
from scorekeeper.refusal import Refusal


@dataclass(slots=True)
class Draft:
    """The rows and points that were gathered for one game in a sheet, before any check."""

    label: str
    date: str
    # Whether its first row has a date or label of its own, or a person said that it starts there.
    is_headed: bool = False
    rows: list[int] = field(default_factory=list)
    place: str = ""
    notes: tuple[str, ...] = ()
    sides: dict[Key, tuple[Side, Points]] = field(default_factory=dict)
    totals: list[Total] = field(default_factory=list)
    # The (side, round, part) of each row so far that held only part of a round, such as its books.
    parts: frozenset[tuple[Key, int, str]] = frozenset()
    # Whether the sheet numbers the rounds, and whether a round has had more than one row.
    numbered: bool = False
    in_turns: bool = False
    first_round: int = 1
    last_round: int = 0

    @property
    def length(self) -> int:
        """The number of rounds gathered for this game so far."""
        return max((len(points) for _, points in self.sides.values()), default=0)

    def points_of(self, side: Side) -> Points:
        return self.sides.get(side_key(side), (side, {}))[1]

    def total_of(self, side: Side) -> int:
        return sum(filter(None, self.points_of(side).values()))

    def has_already(self, line: Line, number: int) -> bool:
        """Returns whether the draft has this row's points for round `number` already."""
        if line.part:
            return any((side_key(s), number, line.part) in self.parts for s, _ in line.scores)
        return any((n or number) in self.points_of(s) for s, points in line.scores for n in points)

    def has_from_partner(self, line: Line) -> bool:
        """Returns whether a player's row only repeats points already read from a partner's row."""
        [(side, points)] = line.scores
        known, had = self.sides.get(side_key(side), (side, {}))
        if not had or len({person_key(n) for n in known.players[:1] + side.players[:1]}) < 2:
            return False
        return {n or line.round or max(had): p for n, p in points.items()}.items() <= had.items()

    def clashes(self, side: Side) -> bool:
        """Returns whether any of this side's players is on a different side in the draft."""
        if not side.players or (key := side_key(side)) in self.sides:
            return False
        return any(name in other for other in self.sides if other[0] for name in key)

    def add(self, line: Line, number: int) -> None:
        if not self.sides:
            self.first_round = number
        self.in_turns = self.in_turns or (number == self.last_round and not line.part)
        self.last_round, self.place = number, self.place or line.place
        if line.note and line.note not in self.notes:
            self.notes += (line.note,)
        for side, points in line.scores:
            self.numbered = self.numbered or line.round is not None or any(points)
            _, own = self.sides.setdefault(side_key(side), (side, {}))
            for at, more in points.items():
                add_points(own, at or number, more)
            if line.part:
                self.parts |= {(side_key(side), number, line.part)}
        self.add_totals(line)

    def add_totals(self, line: Line) -> None:
        self.rows.append(line.row)
        for total in line.totals:
            after = total.round or max(self.points_of(total.side), default=0)
            self.totals.append(total._replace(round=after))


def quoted_name(side: Side) -> str:
    return quoted(side_names([side])[0])


def _figures(line: Line | None) -> dict[Key, float]:
    """Returns the number that a row of scores or totals gives each side, leaving out zeros."""
    if line is None:
        return {}
    if line.kind == "total":
        return {side_key(t.side): n for t in reversed(line.totals) if (n := number_in(t.text))}
    return {side_key(side): n for side, points in line.scores if (n := points.get(0))}


class GameSplitter:
    """Splits one table of a spreadsheet into games.

    `usual` is the number of rounds in a game under the rules. If `every` is set, unnumbered rounds
    are split into games of `every` rounds each.
    """

    def __init__(self, layout: Layout, findings: Findings, usual: int, every: int | None) -> None:
        self.layout, self.findings, self.usual, self.every = layout, findings, usual, every
        self.tab, self.in_rounds = layout.table.tab, layout.rows_are == "rounds"
        self.one_side, self.matches = layout.one_side_a_row, layout.names_each_match
        self.all: list[Draft] = []
        # The games that a row may still belong to, by their label, their day and their sides.
        self.open: dict[object, Draft] = {}
        self.current: Draft | None = None
        # A game's label and date are often written only on its first row, or above it.
        self.label, self.date, self.titled = "", layout.date, bool(layout.date)
        self.row_above_has_date = False
        # The sum of each column so far, used to recognise a row that totals all the games.
        self.sums: Counter[int] = Counter()

    def drafts(self) -> list[Draft]:
        """Returns the table's games as drafts. Placing a row may depend on the two rows below."""
        padded = chain(RowReader(self.layout, self.findings).lines(), [None, None])
        lines, second, third = tee(padded, 3)
        next(second), next(third), next(third)
        for line, following, after_that in zip(lines, second, third, strict=False):
            assert line
            try:
                self._take(line, following, after_that)
            except Refusal as refusal:
                self.findings.refuse(refusal, self.tab, [line.row])
        return self.all

    def _close(self) -> None:
        """Ends every open game, so that the next row starts a new one."""
        self.open, self.current = {}, None

    def _take(self, line: Line, following: Line | None, after_that: Line | None) -> None:
        """Adds a row to the game that it belongs to, or starts a new game with it."""
        if line.kind == "title":
            self._close()
            self.label, self.date, self.titled = line.game, line.date or self.date, True
            return
        self._join_if_summed(line)
        if self._sums_all_games(line):
            self.layout.row_kinds[line.row] = "skip"
            return
        is_total = line.kind == "total" or self._is_bare_total(line, following)
        if line.mark == "start" or (not is_total and self._shows_a_break(line)):
            self._close()
        self.label = line.game or self.label
        if is_total:
            self.layout.row_kinds[line.row] = "total"
            self._take_totals(line, following, after_that)
            return
        self.date, self.row_above_has_date = line.date or self.date, bool(line.date)
        if line.scores:
            self._take_scores(line)

    def _join_if_summed(self, line: Line) -> None:
        """Joins the last two drafts into one game, if this row is the total of both together."""
        game = self.current
        if not game or game.is_headed or game.numbered or self.one_side or len(self.all) < 2:
            return
        before = self.all[-2]
        if before.totals or game.totals or before.length + game.length > self.usual:
            return
        sums = {k: before.total_of(s) + game.total_of(s) for k, (s, _) in game.sides.items()}
        if self.in_rounds and before.sides.keys() == sums.keys() and _figures(line) == sums:
            for key, (_, points) in game.sides.items():
                before.sides[key][1].update({n + before.last_round: p for n, p in points.items()})
            before.rows += game.rows
            before.notes += game.notes
            before.last_round += game.last_round
            self.all.pop()
            self.current, self.open = before, {self._key(line): before}

    def _shows_a_break(self, line: Line) -> bool:
        """Returns whether a new game starts at this row, going by a gap, a date or a new title."""
        game = self.current
        if not game or line.mark or line.round is not None or len(game.sides) < 2:
            return False
        if (label := line.game or self.label) and not is_title(label):
            return False
        dated_again = bool(line.date) and not self.row_above_has_date
        return line.after_blank or dated_again or label != self.label

    def _sums_all_games(self, line: Line) -> bool:
        """Returns whether the row is the sum of every game above it, with or without a label."""
        if self.one_side or line.mark or line.round is not None:
            return False
        if len(self.all) < 2 or is_date(line.date) or line.game.isdecimal():
            return False
        figures = list(_figures(line).values())
        return len(figures) > 1 and sorted(figures) == sorted(filter(None, self.sums.values()))

    def _is_bare_total(self, line: Line, following: Line | None) -> bool:
        """Returns whether a row with no label holds the sums of the rounds above it."""
        game = self.current
        if line.mark or line.round is not None or self.one_side or not self.in_rounds:
            return False
        if not game or not 1 < game.length <= MAX_ROUNDS or line.game not in ("", self.label):
            return False
        right = [p[0] == game.total_of(side) for side, p in line.scores if p.get(0)]
        if not any(right):
            return False
        if (all(right) and len(right) > 1) or game.numbered or game.length >= self.usual:
            return True
        # Only some figures are sums. That may be chance, or a total with a mistake, so ask if the
        # game seems to end here.
        dated = following and following.date and following.date != line.date
        if not following or following.after_blank or dated or following.kind == "title":
            key, cause = self.tab.key(line.row), "Is this row a round or a total?"
            choices = [Choice(f"A {mark}", "marks", mark, key) for mark in ("round", "total")]
            self.findings.ask("marks", cause, choices, self.tab, [line.row])
        return False

    def _key(self, line: Line) -> object:
        """Returns the key that groups rows into one game.

        It has the game's label and day, and also the sides if the sheet names them for each match.
        """
        day = without_time(self.date) if self.in_rounds or self.label else self.date
        sides = (each[0] for each in line.scores or line.totals)
        # At a club, whole games may be numbered by the evening's round and the table.
        sitting = None if self.in_rounds else line.round
        return self.label, day, sitting, self.matches and frozenset(map(side_key, sides))

    def _start(self, line: Line) -> Draft:
        is_headed = bool(line.date or line.game or line.mark or self.titled)
        self.current = self.open[self._key(line)] = Draft(self.label, self.date, is_headed)
        self.all.append(self.current)
        self.titled = False
        return self.current

    def _take_totals(self, line: Line, following: Line | None, after_that: Line | None) -> None:
        here, then = Counter(_figures(line)), _figures(following)
        for side, points in line.scores:
            if points.get(0):
                line.totals.append(Total(side, str(points[0]), line.row, None, 0))
        game = self.current if line.mark or not self.one_side else None
        game = self.open.get(self._key(line)) or game
        in_a_list = len(self.all) > 1 or self.layout.having("date")
        is_one_row = game and not game.numbered and len(game.rows) == 1 and in_a_list
        closed = not game and self.all and not (self.titled or line.date or line.game)
        if not line.totals or is_one_row or closed or (not self.in_rounds and self.all):
            # This totals several games, so it can't be used to check the last of them.
            self.layout.row_kinds[line.row] = "skip"
            return
        if game is None or any(game.clashes(total.side) for total in line.totals):
            self.date = line.date or self.date
            game = self._start(line)
        game.add_totals(line)
        # On paper, many people write the total so far under each round.
        here.update(then)
        goes_on = line.is_subtotal or (then and _figures(after_that) == here)
        says_more = following and (following.kind == "total" or following.mark == "round")
        if not (goes_on or says_more or game.numbered or self.one_side):
            self._close()

    def _take_scores(self, line: Line) -> None:
        joined = self.current or next(reversed(self.all), None) if line.mark == "round" else None
        game = joined or self.open.get(self._key(line)) or self._resumed(line)
        if game and self.one_side and game.has_from_partner(line):
            game.rows.append(line.row)
            return
        if joined:
            game, number = joined, self._round(line, joined)
            if joined.has_already(line, number):
                number = 1 + max(joined.points_of(line.scores[0][0]))
            self.open[self._key(line)] = joined
        elif game is None or self._is_another_game(line, game, number := self._round(line, game)):
            game = self._start(line)
            number = line.round if self.in_rounds and line.round is not None else 1
        if not self.in_rounds:
            line.round = None
        self.current = game
        game.add(line, number)
        if not self.one_side:
            for index, (_, points) in enumerate(line.scores):
                self.sums[index] += points.get(0) or 0
        if len(game.sides) > MAX_COLUMNS:
            # Each row is compared with every side, so the number of sides must be bounded.
            self._close()

    def _resumed(self, line: Line) -> Draft | None:
        """Returns the current draft if this row continues that game on another day."""
        game = self.current
        if not (game and game.label == self.label and game.numbered and line.round):
            return None
        later = line.round > game.last_round or line.round == game.last_round > game.first_round
        if not later or not all(game.points_of(side) for side, _ in line.scores):
            return None
        return self.open.setdefault(self._key(line), game)

    def _round(self, line: Line, game: Draft) -> int:
        """Returns the number of the round in `game` that this row's points belong to."""
        side, points = line.scores[0]
        if not self.in_rounds or (0 not in points and line.round is None):
            return 1
        if line.round is not None:
            return line.round
        if self.one_side:
            # The round may be written only beside its first player.
            return game.last_round if game.numbered else 1 + len(game.points_of(side))
        if game.numbered and not line.mark:
            cause = "These points have no round beside them, and are not the total of those above."
            raise Refusal(cause, self.tab.place(line.row))
        return 1 + game.last_round

    def _is_another_game(self, line: Line, game: Draft, number: int) -> bool:
        """Returns whether a row for round `number` starts a new game, instead of joining `game`."""
        if not (self.in_rounds or self.one_side):
            return True
        side, points = line.scores[0]
        clash, again = self.one_side and game.clashes(side), game.has_already(line, number)
        has_round = line.round is not None or (game.numbered and 0 in points)
        if not (self.in_rounds and has_round):
            return clash or again or number > (self.every or number)
        went_back = number == game.first_round != game.last_round
        if again and not went_back and (self.label or number != game.first_round):
            cause = f"{quoted_name(side)} has points for round {number} of this game already."
            raise Refusal(f"{cause} Is this row here twice?", self.tab.place(line.row))
        # Unless the sheet lists one side's rounds at a time, a new first round is a new game.
        newcomers = game.in_turns and not self.label and game is self.current
        return again or (went_back and (clash or newcomers))


def all_rows(drafts: Iterable[Draft]) -> list[int]:
    return [row for draft in drafts for row in draft.rows]
