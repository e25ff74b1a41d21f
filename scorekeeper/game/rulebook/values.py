"""Lists a rule set's figures for printing: points, minimums, and the books for going out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.game.cards import NATURALS, THREES, card_rows
from scorekeeper.game.rulebook.terms import by_round, by_round_in_words, capital, some
from scorekeeper.game.rulebook.wording import sentences_about
from scorekeeper.game.rules import MELDED, TABLE_SIZES, Line, Rules
from scorekeeper.game.words import extra_needs_in_words, figure, needs_in_words


class Value(NamedTuple):
    label: str
    worth: str


def line_values(rules: Rules) -> list[Value]:
    return [
        Value(f"{line.label}, {rounds}" if rounds else line.label, with_each(line, points))
        for line in rules.lines
        for rounds, points in by_round(rules, line.points, figure)
    ]


def with_each(line: Line, points: str) -> str:
    return points if line.yes_or_no else f"{points} each"


def points_if_out(rules: Rules, line: Line) -> str:
    """Describes `line.points_if_out`, such as "200 each to the side that goes out".

    Returns "" if the line has no separate value for going out.
    """
    if not line.points_if_out:
        return ""
    worth = by_round_in_words(rules, line.points_if_out, lambda n: with_each(line, figure(n)))
    return f"{worth} to the side that goes out"


def worth_if_out(rules: Rules, line: Line) -> str:
    return f"{line.label}: {points_if_out(rules, line)}." if line.points_if_out else ""


def books_extra(rules: Rules) -> str:
    if not (extra := rules.scoring.books_extra):
        return ""
    gain = f"{'adds' if extra.points >= 0 else 'takes off'} {figure(abs(extra.points))}"
    return f"A side with {extra_needs_in_words(rules)} {gain}, once."


def line_conditions(rules: Rules) -> list[str]:
    """Returns a sentence for each book or bonus whose points depend on some condition."""
    said = []
    for line in rules.lines:
        terms = [points_if_out(rules, line)] if line.points_if_out else []
        if line.extra and line.extra.points:
            verb = "add" if line.extra.points > 0 else "take off"
            amount = figure(abs(line.extra.points))
            terms.append(f"with {line.extra.at} or more, {verb} {amount} once")
        needs = {key: count for key, count in (line.against_unless or {}).items() if count}
        if needs == {MELDED: 1}:
            terms.append("the points count against a side that melded nothing")
        elif needs:
            terms.append(
                f"the points count against a side unless it has {needs_in_words(rules, needs)}"
            )
        if terms:
            said.append(f"{line.label}: {'; '.join(terms)}.")
    return [*said, books_extra(rules)] if rules.scoring.books_extra else said


def card_values(rules: Rules) -> list[Value]:
    """Returns the points for each group of ranks. Threes that are only a penalty come last."""
    rows = card_rows(rules, "left")
    alike = {r for r in rules.threes_in_melds if rules.melded_values[r] == rules.cards[r]}
    threes = [row for row in rows if set(row.ranks) <= set(THREES) - alike]
    return [
        *(Value(row.label, figure(row.value)) for row in rows if row not in threes),
        *(Value(f"{row.label} left over", figure(-row.value)) for row in threes),
    ]


def costly_threes(rules: Rules) -> list[Value]:
    """Returns the threes that can be left in a hand, and that cost more than any natural card."""
    held = {"black3": "black three"}
    if not rules.lays_red_threes:
        held = {"red3": "red three", **held}
    dearest = max(rules.cards[rank] for rank in NATURALS)
    return [
        Value(name, figure(rules.cards[rank]))
        for rank, name in held.items()
        if rules.cards[rank] > dearest
    ]


def minimums(rules: Rules) -> list[Value]:
    """Returns the first meld's minimums, each labelled with its rounds or its range of scores."""
    steps = rules.minimum.by_score
    if steps is None or len(steps) == 1:
        figures = (steps[0].points,) if steps else rules.minimum.by_round or ()
        runs = by_round(rules, figures, lambda points: figure(points or "no minimum"))
        return [Value(capital(rounds) or "Every round", text) for rounds, text in runs]
    # The first step also holds below its own "from", as it does in scoring.
    labels = [f"Score under {figure(steps[1].start or 0)}"]
    labels += [f"From {figure(step.start or 0)}" for step in steps[1:]]
    return [
        Value(label, figure(step.points or "no minimum"))
        for label, step in zip(labels, steps, strict=True)
    ]


def books_to_go_out(rules: Rules) -> list[Value]:
    """Returns the books needed to go out, by round and number of players. Empty if not stated."""

    def runs(books: Sequence[Mapping[str, int]]) -> list[tuple[str, str]]:
        return by_round(rules, books, lambda needs: needs_in_words(rules, needs) or "nothing more")

    usual, by_players = rules.going_out.books, rules.going_out.books_by_players
    if not by_players:
        said = runs(usual) if usual else []
        return [Value(capital(rounds) or "Every round", text) for rounds, text in said]
    tables = [(f"{players} players", runs(by_players[players])) for players in sorted(by_players)]
    if len(by_players) < len(TABLE_SIZES):
        tables.append(("Other tables", runs(usual) if usual else [("", "as you agree")]))
    return [
        Value(f"{table}, {rounds}" if rounds else table, text)
        for table, said in tables
        for rounds, text in said
    ]


def draw(rules: Rules) -> str:
    """Returns how many cards a turn draws, such as "two cards", or "" if the rules don't say."""
    if not rules.play.draw:
        return ""
    return by_round_in_words(rules, rules.play.draw, lambda count: some(count, "card"))


def ending(rules: Rules) -> list[str]:
    if rules.end.rounds:
        wins = f"The highest total after {some(rules.end.rounds, 'round')} wins."
    else:
        target = figure(rules.end.target or 0)
        wins = f"Play until a round ends with a side at {target} or more. The highest total wins."
    return [wins, *sentences_about(rules, "ending")]
