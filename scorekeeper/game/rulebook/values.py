"""The figures of a rule set, as short lists: what scores, the minimums, what it takes to go out."""

from typing import NamedTuple

from scorekeeper.game.cards import NATURALS, THREES, card_rows
from scorekeeper.game.rulebook.terms import (
    book_line,
    books_called,
    by_round,
    by_round_in_words,
    capital,
    lays_red_threes,
    needs_in_words,
    some,
)
from scorekeeper.game.rules import MELDED, Line, Rules
from scorekeeper.game.words import figure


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


def line_conditions(rules: Rules) -> list[str]:
    """Extras at a count, and rows that can turn against a side."""
    said = []
    for line in rules.lines:
        terms = []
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
    return said


def card_values(rules: Rules) -> list[Value]:
    """Rows of threes alone come last: their figure is only ever a cost."""
    rows = card_rows(rules, "left")
    threes = [row for row in rows if set(row.ranks) <= set(THREES)]
    return [
        *(Value(row.label, figure(row.value)) for row in rows if row not in threes),
        *(Value(f"{row.label} left over", figure(-row.value)) for row in threes),
    ]


def costly_threes(rules: Rules) -> list[Value]:
    """Those that stay in a hand, and cost more there than any natural card."""
    held = {"black3": "black three"}
    if not lays_red_threes(rules):
        held = {"red3": "red three", **held}
    dearest = max(rules.cards[rank] for rank in NATURALS)
    return [
        Value(name, figure(rules.cards[rank]))
        for rank, name in held.items()
        if rules.cards[rank] > dearest
    ]


def minimums(rules: Rules) -> list[Value]:
    """The first meld by round or by score. One that never changes has the label "Every round"."""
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
    """Empty if the rules don't say."""
    if rules.going_out.books is None:
        return []
    runs = by_round(
        rules, rules.going_out.books, lambda needs: needs_in_words(rules, needs) or "nothing more"
    )
    return [Value(capital(rounds) or "Every round", text) for rounds, text in runs]


def spare_books(rules: Rules) -> str:
    """Whether spare clean books stand in for dirty ones, where that can matter."""
    clean, dirty = book_line(rules, "clean"), book_line(rules, "dirty")
    counts = rules.going_out.clean_counts_as_dirty
    wanted = any(needs.get("dirty") for needs in rules.going_out.books or ())
    if counts is None or not (clean and dirty and wanted):
        return ""
    verb = "may stand in for" if counts else "can’t stand in for"
    return f"Spare {books_called(rules, clean)} {verb} {books_called(rules, dirty)}."


def draw(rules: Rules) -> str:
    """Such as "two cards"; empty if the rules don't say."""
    if not rules.play.draw:
        return ""
    return by_round_in_words(rules, rules.play.draw, lambda count: some(count, "card"))


def ending(rules: Rules) -> list[str]:
    if rules.end.rounds:
        wins = f"The highest total after {some(rules.end.rounds, 'round')} wins."
    else:
        target = figure(rules.end.target or 0)
        wins = f"Play until a round ends with a side at {target} or more. The highest total wins."
    if rules.end.tie == "stands":
        return [wins, "A tie stands."]
    return [wins, "If the lead is tied, every side plays another round."]
