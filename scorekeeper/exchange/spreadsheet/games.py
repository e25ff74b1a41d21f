"""Where one game ends and the next begins."""

import re
from collections import Counter

from scorekeeper.exchange.spreadsheet.answers import Question
from scorekeeper.exchange.spreadsheet.blocks import date_on_line
from scorekeeper.exchange.spreadsheet.drafts import FINAL, Draft
from scorekeeper.exchange.spreadsheet.grid import Row, quoted
from scorekeeper.exchange.spreadsheet.headings import heading
from scorekeeper.exchange.spreadsheet.lines import LineReader
from scorekeeper.exchange.spreadsheet.scores import Claim, Line
from scorekeeper.exchange.spreadsheet.side_cells import side_key
from scorekeeper.game.table import side_names
from scorekeeper.refusal import Refusal

_TELLING_GAMES_APART = {"game", "date", "round", "round-points", "game-points"}
_PART_OF_A_DATE = re.compile(r"\d{1,2}[/.-]\d{1,4}|\d{1,2} \w{3,}|.*\w{3} \d{1,4}(st|nd|rd|th)?")


def _table_date(reader: LineReader) -> str:
    """The date written among a table's headings, on a line above them, or on its tab."""
    block = reader.block
    for row in (block.header, *block.above[::-1], Row(0, (block.tab.name,))):
        if text := date_on_line(row):
            return text
    corner = block.header.cell(reader.at["round"][0]) if "round" in reader.at else ""
    return corner if _PART_OF_A_DATE.fullmatch(corner) and not heading(corner).known else ""


def _rows_are_rounds(reader: LineReader, lines: list[Line], *, alone: bool) -> bool:
    """For rows of points that don't say their round."""
    scored = [line for line in lines if line.kind == "scores" and line.scores]
    names_on_each_row = reader.wide and not reader.named_in_headings
    if reader.at.keys() & {"round", "game-points"} or (
        "game" in reader.at and not names_on_each_row
    ):
        return True
    if not scored or scored[0].scores[0].round is not None:
        return False
    if names_on_each_row and "game" not in reader.at:
        return False

    rows = Counter[tuple[object, ...]]()
    date = ""
    for line in scored:
        date = line.date or date
        sides = (side_key(score.side) for score in line.scores if score.points is not None)
        rows[date, line.game, *sides] += 1
    # Two games in an evening are usual; three or more each time are more likely rounds.
    mostly_few = 2 * sum(count > 2 for count in rows.values()) <= len(rows)
    if max(rows.values()) < 2 or ("date" in reader.at and "game" not in reader.at and mostly_few):
        return False
    one_game_a_table = "date" not in reader.at and (not alone or _table_date(reader))
    if reader.named_in_headings and (one_game_a_table or any(n.kind == "total" for n in lines)):
        return True
    choices = {"rounds": "Each row is one round", "games": "Each row is a whole game"}
    place = reader.block.tab.place(scored[0].row)
    raise Question("Do these rows hold rounds, or whole games?", place, "rows", choices)


class GameFinder:
    def __init__(self, reader: LineReader, rows: str, *, alone: bool) -> None:
        """`rows` is the answer to what a row is, if any. `alone` is for a file's only table."""
        self.reader, self.tab = reader, reader.block.tab
        self.lines = list(reader.lines())
        self.wide = reader.wide
        self.unnumbered_rounds = (
            rows == "rounds" if rows else _rows_are_rounds(reader, self.lines, alone=alone)
        )
        self.drafts: list[Draft] = []
        self.open: dict[tuple[str, str], Draft] = {}
        self.current: Draft | None = None
        by_column = "game-points" in reader.at
        self.date_above = "" if by_column or "date" in reader.at else _table_date(reader)
        self.game = self.date = ""
        self.parts: set[str] = set()
        self.turns = False

    def is_summary(self) -> bool:
        """Names and totals alone, as in a table of everyone's points for the year."""
        about_games = self.reader.at.keys() & _TELLING_GAMES_APART
        return not (self.wide or about_games or self.date_above)

    def games(self) -> list[Draft]:
        for at, line in enumerate(self.lines):
            if line.kind == "title":
                self.open, self.current, self.game, self.date = {}, None, "", ""
                self.date_above = line.date or self.date_above
                continue
            self.game, self.date = line.game or self.game, line.date or self.date
            if line.kind == "scores" and self._is_unlabelled_total(line, at):
                line.kind = "total"
                line.claims += tuple(
                    Claim(s.side, str(s.points), s.column) for s in line.scores if s.points
                )
            if line.kind == "total":
                self._take_total(line)
            elif line.scores or line.claims:
                self._take_scores(line)
        self.lines.clear()
        return self.drafts

    def _is_unlabelled_total(self, line: Line, at: int) -> bool:
        game = self.current
        if not (game and self.wide and line.scores) or line.round or line.game or line.date:
            return False
        if not self.unnumbered_rounds or line.scores[0].round is not None:
            return False
        several = any(len(points) > 1 for points in game.points.values())
        if several and any(s.points and s.points == game.total(s.side) for s in line.scores):
            return True
        if "round" in self.reader.at and game.last_round != FINAL and self.lines[at - 1].label:
            cause = "These points have no round beside them, and are not the total of those above."
            raise Refusal(f"{cause} Write the round, or “Total”.", self.tab.place(line.row))
        return False

    def _take_total(self, line: Line) -> None:
        game = self.open.get((self.game, self.date))
        if game is None or any(game.clashes(claim.side) for claim in line.claims):
            game = self._start(line)
        elif not self.unnumbered_rounds:
            # The sum of many games says nothing about the last of them.
            return
        elif len(self.drafts) > 1 and not line.game and self._sums_every_game(line):
            return
        for claim in line.claims:
            number = line.round or max(game.points.get(side_key(claim.side), ()), default=FINAL)
            game.claims.append((claim, line.row, number))
        if "round" not in self.reader.at and self.wide:
            self.open.clear()
            self.current = None

    def _sums_every_game(self, line: Line) -> bool:
        return line is self.lines[-1] and not any(each.kind == "total" for each in self.lines[:-1])

    def _start(self, line: Line) -> Draft:
        game = Draft(self.tab, line.row, self.game, line.date or self.date_above)
        self.drafts.append(game)
        self.open[self.game, self.date] = self.current = game
        self.parts.clear()
        return game

    def _number(self, line: Line, game: Draft | None) -> int:
        if line.round is not None:
            return line.round
        if line.kind == "part":
            if game is None:
                return 1
            if line.label in self.parts:
                self.parts.clear()
                return game.last_round + 1
            return game.last_round
        if not self.unnumbered_rounds or not line.scores or line.scores[0].round is not None:
            return FINAL
        if game is None:
            return FINAL
        if "round" in self.reader.at and not self.wide:
            # The round is written only beside its first player.
            return game.last_round
        earlier = game.points.get(side_key(line.scores[0].side), {})
        if FINAL in earlier:
            for points in game.points.values():
                points[1] = points.pop(FINAL, None)
            game.claims = [(claim, row, 1) for claim, row, _ in game.claims]
            game.first_round = game.last_round = 1
        return FINAL if game.first_round == FINAL else max(earlier, default=0) + 1

    def _game_so_far(self, line: Line) -> Draft | None:
        if game := self.open.get((self.game, self.date)):
            return game
        # A game may be finished on another day.
        game = self.current
        if game and game.game == self.game and line.round and line.round > game.last_round > 0:
            self.open[self.game, self.date] = game
            return game
        return None

    def _begins_anew(self, line: Line, game: Draft, number: int) -> bool:
        if self.wide and line.round is None and not self.unnumbered_rounds:
            return True
        sides = [score.side for score in line.scores] or [claim.side for claim in line.claims]
        clash = any(game.clashes(side) for side in sides) and not self.reader.named_in_headings
        again = any(game.has(score.side, score.round or number) for score in line.scores)
        if line.kind == "part":
            return number < game.last_round
        if line.round is None and number == FINAL:
            return clash or again
        went_back = number == game.first_round != game.last_round
        if again and not went_back and (self.game or number != game.first_round):
            name = quoted(side_names(sides)[0])
            cause = f"{name} has points for round {number} of this game already."
            raise Refusal(f"{cause} Is this row here twice?", self.tab.place(line.row))
        newcomers = not self.game and went_back and len(game.sides) > 1 and game is self.current
        return again or (clash and went_back) or (newcomers and self.turns)

    def _take_scores(self, line: Line) -> None:
        game = self._game_so_far(line)
        if game and not self.wide and game.has_from_partner(line):
            return
        number = self._number(line, game)
        if game is None or self._begins_anew(line, game, number):
            game, number = self._start(line), self._number(line, None)
        # Sides take turns within a round, unless the sheet lists one side's rounds at a time.
        self.turns = self.turns or self.wide or (game.last_round == number != FINAL)
        self.current = game
        self.parts.add(line.label)
        game.describe(line)
        for score in line.scores:
            game.add(score, score.round or number)
        for claim in line.claims:
            latest = max(game.points.get(side_key(claim.side), ()), default=number)
            game.claims.append((claim, line.row, claim.round or line.round or latest))
