"""Turns each `Draft` (one game's unchecked rows) into a game, joining partners and validating."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.exchange.spreadsheet.answers import PARTNERS_GUESSED
from scorekeeper.exchange.spreadsheet.cells import number_in, read_points
from scorekeeper.exchange.spreadsheet.found import FoundGame
from scorekeeper.exchange.spreadsheet.grid import quoted
from scorekeeper.exchange.spreadsheet.headings import is_title
from scorekeeper.exchange.spreadsheet.layout import Layout
from scorekeeper.exchange.spreadsheet.questions import Findings, choices_for
from scorekeeper.exchange.spreadsheet.rows import Points, add_points
from scorekeeper.exchange.spreadsheet.side_cells import Key, person_key, side_key
from scorekeeper.exchange.spreadsheet.splitting import Draft, quoted_name
from scorekeeper.game.names import tidy_name, tidy_note
from scorekeeper.game.table import Side
from scorekeeper.game.words import figure
from scorekeeper.limits import MAX_NAME, MAX_POINTS, MAX_ROUNDS, MAX_SEATS, MAX_SIDES
from scorekeeper.refusal import Refusal

Scores = dict[Side, Points]
# A higher "round number" than this is taken to be the round's minimum, such as 50 or 90.
_LAST_NUMBERED_ROUND = 14


@dataclass(slots=True)
class PlacedGame:
    """A game that was read from a sheet, with the table and the rows that it came from."""

    game: FoundGame
    layout: Layout
    rows: list[int]
    # The date as written. It is read later, when the whole file shows whether 3/4 is in March.
    date: str


class GameMaker:
    """Makes the games of one table from their drafts, in the sheet's order."""

    def __init__(self, layout: Layout, findings: Findings) -> None:
        self.layout, self.tab = layout, layout.table.tab
        self.findings, self.answers = findings, findings.answers
        # Each side's total over the games so far, for sheets whose totals run from game to game.
        self.so_far: dict[Key, int] = {}
        # The order in which each set of sides first appeared. Their later games keep that order.
        self.orders: dict[frozenset[Key], list[Key]] = {}

    def games(self, drafts: list[Draft]) -> Iterator[PlacedGame]:
        """Yields a game for each draft that has scores. Empties `drafts`, to save memory."""
        drafts.reverse()
        while drafts:
            draft = drafts.pop()
            try:
                if game := self._game(draft, is_last=not drafts):
                    yield PlacedGame(game, self.layout, draft.rows, draft.date)
            except Refusal as refusal:
                self.findings.refuse(refusal, self.tab, draft.rows)

    def _game(self, draft: Draft, *, is_last: bool) -> FoundGame | None:
        """Returns the draft's game, or None if nothing was scored in it."""
        scores, final_only = dict(draft.sides.values()), not draft.numbered and draft.last_round < 2
        if not any(map(_scored, scores.values())):
            scores, final_only = self._from_totals(draft), True
        if not (numbers := _rounds_played(scores)):
            return None
        if len(numbers) > MAX_ROUNDS:
            raise self._refusal(draft, f"has more than {MAX_ROUNDS} rounds.")
        if self.layout.figures == "running":
            scores = _from_running_totals(scores, numbers, self.so_far if final_only else {})
        if self.layout.named_in_headings or self.layout.having("game-points"):
            scores = self._sides_that_played(draft, scores)
        scores = self._with_partners_joined(scores)
        self._check_sides(draft, list(scores))
        self._check_rounds(draft, scores, numbers, is_last)
        self._check_totals(draft, scores)

        sides = {side_key(side): side for side in scores}
        if self.layout.one_side_a_row:
            sides = {key: sides[key] for key in self.orders.setdefault(frozenset(sides), [*sides])}
        sign = -1 if self.answers.wins == "lowest" else 1
        columns = [scores[side] for side in sides.values()]
        rounds = tuple(tuple([(p := each[n]) and sign * p for each in columns]) for n in numbers)
        if any(abs(points or 0) > MAX_POINTS for row in rounds for points in row):
            raise self._refusal(draft, f"has a score beyond the limit of {figure(MAX_POINTS)}.")
        place, note = self._place_and_note(draft)
        return FoundGame(tuple(sides.values()), rounds, None, final_only, place=place, note=note)

    def _place_and_note(self, draft: Draft) -> tuple[str, str]:
        place, notes = draft.place, draft.notes
        if is_title(draft.label):
            notes = (draft.label, *notes)
        if not (place or notes):
            return "", ""
        if len(place) > MAX_NAME:
            place, notes = "", (place, *notes)
        where = self.tab.place(draft.rows[0])
        return tidy_name(place, where), tidy_note("\n".join(notes), where)

    def _refusal(self, draft: Draft, cause: str) -> Refusal:
        label = f" ({quoted(draft.label)})" if draft.label else ""
        return Refusal(f"The game that starts here{label} {cause}", self.tab.place(draft.rows[0]))

    def _from_totals(self, draft: Draft) -> Scores:
        """Returns each side's last total as its score, for a game whose rounds are empty."""
        scores: Scores = {}
        for total in {side_key(total.side): total for total in draft.totals}.values():
            try:
                scores[total.side] = {1: read_points(total.text)}
            except Refusal as refusal:
                raise refusal.within(self.tab.place(total.row, total.column)) from None
        draft.totals = []
        return scores

    def _sides_that_played(self, draft: Draft, scores: Scores) -> Scores:
        """Returns the scores of the sides that played, and asks about a side with only zeros."""
        present = {side: points for side, points in scores.items() if _scored(points)}
        scoring = {side: points for side, points in present.items() if any(points.values())}
        if len(scoring) < 2 or len(scoring) == len(present) or self.answers.zeros == "score":
            return present
        if not self.answers.zeros:
            name = quoted_name(next(side for side in present if side not in scoring))
            cause = f"{name} has 0 points in this game. What does a 0 for a whole game mean?"
            self.findings.ask("zeros", cause, choices_for("zeros"), self.tab, draft.rows)
        return scoring

    def _with_partners_joined(self, scores: Scores) -> Scores:
        """Combines single players into sides, if they have equal points or share a team name."""
        if self.answers.partners != "alone" and (teams := _partners_by_points(scores)):
            self.findings.warn("partners", PARTNERS_GUESSED)
        elif not (teams := _partners_by_team(scores)):
            return scores
        joined: dict[Side, tuple[Side, Points]] = {}
        for team in teams:
            shares = [scores[side] for side in team]
            if all(share == shares[0] for share in shares):
                shares = shares[:1]
            elif sum(any(share.values()) for share in shares) > 1:
                words = "Where partners have different points, they were added together."
                self.findings.warn("partners", words)
            points: Points = {}
            for number, more in (item for share in shares for item in share.items()):
                add_points(points, number, more)
            side = Side(tuple(name for each in team for name in each.players), team[0].name)
            joined |= dict.fromkeys(team, (side, points))
        return dict(joined.get(side, (side, points)) for side, points in scores.items())

    def _check_sides(self, draft: Draft, sides: list[Side]) -> None:
        if len(sides) > MAX_SIDES:
            raise self._refusal(draft, f"has more than {MAX_SIDES} sides. Is it several games?")
        if len(sides) < 2:
            raise self._refusal(draft, f"has points for only one side, {quoted_name(sides[0])}.")
        if any(len(side.players) > MAX_SEATS for side in sides):
            raise self._refusal(draft, f"has more than {MAX_SEATS} players on one side.")
        seated = set()
        for name in (name for side in sides for name in side.players):
            if person_key(name) in seated:
                raise self._refusal(draft, f"has {quoted(name)} in it twice.")
            seated.add(person_key(name))

    def _check_rounds(self, draft: Draft, scores: Scores, numbers: list[int], last: bool) -> None:
        """Refuses a game in which a side lacks a round, and asks if a whole round is missing."""
        for side, points in scores.items():
            if not _scored(points):
                raise self._refusal(draft, f"has no points for {quoted_name(side)}.")
            for number in (number for number in numbers if points.get(number) is None):
                whose = f"for {quoted_name(side)} in round {number}"
                if number not in points:
                    raise self._refusal(draft, f"has no row {whose}. Check the names there.")
                words = f"this game has no points {whose}, so they count as 0."
                self.findings.warn("empty", words, self.tab.place(draft.rows[0]))
        scorers = (sum(each[n] is not None for each in scores.values()) for n in numbers)
        if all(1 < count < len(scores) for count in scorers):
            raise self._refusal(draft, "has other sides from one round to the next.")
        if numbers[0] > 0 and len(numbers) < numbers[-1] <= _LAST_NUMBERED_ROUND:
            missing = next(n for n in range(1, numbers[-1]) if n not in numbers)
            self._confirm("rounds", f"This game has no round {missing}. Is that right?", draft)
        elif len(numbers) == 1 and draft.numbered and not (last or draft.is_headed):
            self._confirm("rounds", "This game has only one round. Is that right?", draft)

    def _confirm(self, name: str, cause: str, draft: Draft) -> None:
        self.findings.confirm(name, cause, self.tab, draft.rows)

    def _check_totals(self, draft: Draft, scores: Scores) -> None:
        """Warns of each written total that doesn't match the points, and asks if none match."""
        if not draft.totals:
            return
        by_key = {side_key(side): points for side, points in scores.items()}
        given, right, wrong = Counter(side_key(total.side) for total in draft.totals), 0, 0
        # A mistake in a running total is carried down the page, and is reported only once.
        carried: dict[Key, float] = {}
        for side, text, row, column, after in draft.totals:
            if (points := by_key.get(key := side_key(side))) is None or text.startswith("="):
                continue
            whole, written = sum(filter(None, points.values())), number_in(text)
            so_far = sum(p or 0 for n, p in points.items() if n <= after or after not in points)
            of_its_round = given[key] > 1 and written == points.get(after)
            as_carried, of_all_games = so_far + carried.get(key, 0), self.so_far.get(key, 0) + whole
            if of_its_round or written in (so_far, whole, as_carried, of_all_games):
                right += 1
                continue
            wrong += 1
            if None in points.values():
                name = quoted_name(side)
                cause = f"A round of {name} is empty, and the sheet’s total doesn’t match."
                self._confirm("totals", cause, draft)
            carried[key] = (written or so_far) - so_far
            shown = figure(written) if isinstance(written, int) else quoted(text)
            truth = f"but the points add up to {figure(so_far)}, which is used."
            words = f"the sheet’s total for {quoted_name(side)} is {shown}, {truth}"
            self.findings.warn("total", words, self.tab.place(row, column))
        if self.layout.figures != "running":
            for key, points in by_key.items():
                self.so_far[key] = self.so_far.get(key, 0) + sum(filter(None, points.values()))
        if wrong and not right and not self.answers.figures:
            cause = "None of the sheet’s totals for this game matches its points."
            self._confirm("totals", cause, draft)


def _scored(points: Points) -> bool:
    return not {None}.issuperset(points.values())


def _rounds_played(scores: Scores) -> list[int]:
    """Returns the numbers of the rounds that were played.

    Last rounds with only zeros are left out, since formulas give 0 for rounds not yet played.
    """
    played = sorted({n for each in scores.values() for n, p in each.items() if p is not None})
    while played and not any(each.get(played[-1]) for each in scores.values()):
        played.pop()
    return played


def _from_running_totals(scores: Scores, played: list[int], so_far: dict[Key, int]) -> Scores:
    """Turns running totals into each round's points. `so_far` keeps each side's latest total."""
    steps: Scores = {}
    for side, totals in scores.items():
        steps[side], key = {n: totals[n] for n in played if n in totals}, side_key(side)
        for number, total in steps[side].items():
            if total is not None:
                steps[side][number], so_far[key] = total - so_far.get(key, 0), total
    return steps


def _partners_by_points(scores: Scores) -> list[list[Side]]:
    """Groups single players who have exactly the same points into teams.

    The list is empty unless there are two or more teams, all of one size.
    """
    if len(scores) < 4 or any(len(side.players) != 1 or side.name for side in scores):
        return []
    alike: dict[frozenset[object], list[Side]] = {}
    for side, points in scores.items():
        if any(points.values()):
            alike.setdefault(frozenset(points.items()), []).append(side)
    sizes = {len(group) for group in alike.values()}
    are_teams = len(alike) > 1 and len(sizes) == 1 and sizes != {1}
    return list(alike.values()) if are_teams else []


def _partners_by_team(scores: Scores) -> list[list[Side]]:
    """Groups the players who have the same team name."""
    teams: dict[str, list[Side]] = {}
    for side in scores:
        if side.name and side.players:
            teams.setdefault(person_key(side.name), []).append(side)
    return [group for group in teams.values() if len(group) > 1]
