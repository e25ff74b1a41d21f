"""Decides whether a table's rows are rounds or whole games, and points or running totals."""

from collections import Counter
from itertools import pairwise
from statistics import fmean

from scorekeeper.exchange.spreadsheet.cells import number_in
from scorekeeper.exchange.spreadsheet.headings import folded, heading, is_title
from scorekeeper.exchange.spreadsheet.layout import ADDING, Layout
from scorekeeper.exchange.spreadsheet.questions import Choice, Findings, choices_for
from scorekeeper.exchange.spreadsheet.side_cells import side_key
from scorekeeper.exchange.spreadsheet.splitting import Draft, GameSplitter, all_rows
from scorekeeper.game.rules import Rules
from scorekeeper.game.unlikely import great_round

USUAL_ROUNDS = 4
# Figures that average less than this share of a very good round are taken for rounds, and larger
# ones for whole games.
_ROUND_SIZE = 0.45
# Figures may be running totals if their falls add up to at most this share of their rises.
_FALLS = 0.25


def split_into_games(
    layout: Layout, findings: Findings, rules: Rules, *, alone: bool
) -> list[Draft]:
    """Splits a table into games, and asks if the sheet doesn't show where they end.

    `alone` is true if the file has no other table.
    """
    answers, usual = findings.answers, rules.end.rounds or USUAL_ROUNDS
    at_tables = any(folded(column.heading) == "table" for column in layout.having("game"))
    if answers.rows or answers.rounds_a_game:
        layout.rows_are = answers.rows or "rounds"
        drafts = GameSplitter(layout, findings, usual, answers.rounds_a_game).drafts()
    else:
        trial = Findings(answers)
        drafts = GameSplitter(layout, trial, usual, None).drafts()
        guess, unclear = _guess_row_kind(layout, drafts, rules, alone)
        if at_tables and not all(map(_has_same_sides_throughout, drafts)):
            guess, unclear = "games", []
        elif trial.problem and layout.names_each_match and guess == "rounds":
            # Rows that can't be read as rounds may be whole games, as at a club.
            unclear = unclear or drafts
        runs_on = any(not d.numbered and d.length >= 2 * usual for d in unclear)
        if unclear:
            choices = choices_for("rows")
            if runs_on:
                label = f"Each row is one round, and a game has {usual}"
                choices.insert(0, Choice(label, "rounds_a_game", str(usual)))
            choices.sort(key=lambda choice: (choice.value == "games") != (guess == "games"))
            cause = "The sheet doesn’t show where each game ends. What is a row?"
            findings.ask("rows", cause, choices, layout.table.tab, all_rows(unclear))
        # The trial's drafts are kept, unless the guess differs or the trial found anything.
        if guess == "games" or runs_on or trial != Findings(answers):
            layout.rows_are = guess
            drafts = GameSplitter(layout, findings, usual, usual if runs_on else None).drafts()
    if layout.one_side_a_row:
        _confirm_changing_players(layout, drafts, findings)
    return drafts


def _has_same_sides_throughout(draft: Draft) -> bool:
    """Returns whether every side in a draft has points for the same rounds."""
    return len({frozenset(points) for _, points in draft.sides.values()}) <= 1


def _guess_row_kind(
    layout: Layout, drafts: list[Draft], rules: Rules, alone: bool
) -> tuple[str, list[Draft]]:
    """Guesses whether each row of a table is a round or a whole game.

    `drafts` is the table split into games on the assumption that rows are rounds. Returns "rounds"
    or "games", and the drafts that leave the guess in doubt.
    """
    round_size, usual = great_round(rules) * _ROUND_SIZE, rules.end.rounds or USUAL_ROUNDS
    long = [draft for draft in drafts if draft.length > 1]
    if any(draft.numbered for draft in drafts):
        if not (layout.names_each_match and layout.having("round")):
            return "rounds", []
        # At a club, "Round" numbers the evening's games, and opponents change with each.
        first = min(draft.first_round for draft in drafts)
        if not long:
            return "games", []
        last = drafts[-1]
        odd = [d for d in drafts if d.first_round != first or (d.length == 1 and d is not last)]
        return "rounds" if 2 * len(long) >= len(drafts) or len(odd) < 3 else "games", odd

    if not long:
        is_split = len(drafts) == 1 or not layout.named_in_headings
        return "rounds", [] if is_split else [draft for draft in drafts if not draft.is_headed]

    def has_rounds(draft: Draft) -> bool:
        """Returns whether the draft's figures are small enough to be single rounds."""
        figures = [p for _, points in draft.sides.values() for p in points.values() if p]
        return bool(figures) and fmean(figures) < round_size

    def is_shown(draft: Draft) -> bool:
        """Returns whether a draft is clearly one game, from its label, totals or round count."""
        if draft.label and not is_title(draft.label):
            return True
        is_whole = draft.length == usual and (len(drafts) > 1 or draft.is_headed or not alone)
        if _kind_by_totals(draft):
            return has_rounds(draft) or is_whole
        like_a_game = has_rounds(draft) or bool(draft.totals)
        return is_whole and like_a_game and _has_same_sides_throughout(draft)

    unclear = [d for d in drafts if not (is_shown(d) or (d.totals and has_rounds(d)))]
    if not unclear:
        return "rounds", []
    like_rounds = list(filter(has_rounds, long))
    has_whole_game = any(d.length == usual and d.is_headed for d in long)
    may_be_rounds = has_whole_game or any(d.length > 2 or d.label for d in like_rounds)
    if layout.names_each_match and not may_be_rounds:
        return "games", []
    if not like_rounds and all(d.is_headed and d.length < usual for d in drafts):
        return "games", []
    return "rounds" if 2 * len(like_rounds) > len(long) else "games", unclear


def _confirm_changing_players(layout: Layout, drafts: list[Draft], findings: Findings) -> None:
    """Asks the person to confirm a split between games that was guessed from a repeated name.

    Only asks if the two games are on adjacent rows and have different players.
    """
    if layout.having("round", "starts"):
        return
    for before, draft in pairwise(drafts):
        touching = before.rows and draft.rows and draft.rows[0] == before.rows[-1] + 1
        same_heading = (before.label, before.date) == (draft.label, draft.date)
        repeats = next(iter(draft.sides), None) in before.sides
        marked = draft.rows and layout.table.tab.key(draft.rows[0]) in findings.answers.marks
        changed = before.sides.keys() != draft.sides.keys()
        if touching and same_heading and repeats and changed and not marked:
            cause = "A new game was started wherever a name comes again. Is that right?"
            findings.confirm("ends", cause, layout.table.tab, before.rows + draft.rows)


def _kind_by_totals(draft: Draft) -> str:
    """Uses a draft's totals to tell whether its rows are points per round or running totals.

    Returns "points" if a total equals the sum of the rows, "running" if it equals the last row, and
    "" if the totals give no evidence.
    """
    if draft.length < 2 or not draft.totals:
        return ""
    given = Counter(side_key(total.side) for total in draft.totals)
    for total in {side_key(total.side): total for total in draft.totals}.values():
        written, points = number_in(total.text), draft.points_of(total.side)
        if written == draft.total_of(total.side) or total.text.upper().startswith("=SUM("):
            return "points"
        if given[side_key(total.side)] == 1 and points and written == points[max(points)]:
            return "running"
    return ""


def settle_figures(tables: list[tuple[Layout, list[Draft]]], findings: Findings) -> None:
    """Decides for one tab's tables whether their figures are points or running totals."""
    unsettled = []
    for layout, drafts in tables:
        has_parts = len(layout.having("points", "minus")) > len(layout.sides)
        commonest = Counter(filter(None, map(_kind_by_totals, drafts))).most_common(1)
        by_totals = commonest[0][0] if commonest else ""
        is_points = has_parts or any(draft.parts for draft in drafts) or not layout.having(*ADDING)
        layout.figures = findings.answers.figures or by_totals or layout.figures
        layout.figures = layout.figures or ("points" if is_points else "")
        if not layout.figures:
            unsettled.append((layout, drafts))
    if not unsettled:
        return
    games = [draft for _, drafts in unsettled for draft in drafts]
    long = [draft for draft in games if draft.length > 1]
    series = [[points[n] for n in sorted(points)] for d in long for _, points in d.sides.values()]
    if not long and len(games) > 2 and len(unsettled) == 1:
        # Each row may be a running total of all the games so far.
        keys = {key for draft in games for key in draft.sides}
        series = [[d.total_of(d.sides[k][0]) for d in games if k in d.sides] for k in keys]
        series = [each for each in series if len(each) > 2]
    steps = [b - a for each in series for a, b in pairwise(filter(None, each))]
    rises, falls = sum(step for step in steps if step > 0), -sum(s for s in steps if s < 0)
    mostly_up = 2 * sum(step > 0 for step in steps) > len(steps)
    rising = mostly_up and falls <= (_FALLS * rises if long else 0)
    titles = (cell for layout, _ in unsettled for row in layout.table.above for cell in row.cells)
    titled = any(heading(cell).only_mentions("running") for cell in titles)
    others = {layout.figures for layout, _ in tables} - {""}
    guess = "running" if rising and (titled or others == {"running"}) else "points"
    if guess == "points" and ((rising and others != {"points"}) or (titled and steps)):
        cause = "Are these figures each round’s points, or the totals so far?"
        tab = unsettled[0][0].table.tab
        findings.ask("figures", cause, choices_for("figures"), tab, all_rows(long or games))
    for layout, _ in unsettled:
        layout.figures = guess
