"""Lists the differences between two rule sets, in words that players can read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from scorekeeper.game.cards import ranks_in_words
from scorekeeper.game.rulebook import values
from scorekeeper.game.rulebook.terms import by_round_in_words, some
from scorekeeper.game.rulebook.wording import by_players_in_words
from scorekeeper.game.rules import RANKS, TABLE_SIZES, Line, Rules
from scorekeeper.game.rules.declarations import ByPlayers, Choice, Custom, Declaration
from scorekeeper.game.rules.rule_set import DECLARED
from scorekeeper.game.words import (
    extra_needs_in_words,
    figure,
    listed,
    mid_sentence,
    needs_in_words,
)

T = TypeVar("T")

NOT_STATED = "left unsaid"
KINDS = {
    "book": "A kind of book",
    "count": "Something else that you count",
    "flag": "A yes or no",
    "red3": "Red threes on the table",
    "out": "Going out",
}
THREES_BOOKS = {"black": "Black threes", "red": "Red threes", "any": "Threes of either colour"}


class Difference(NamedTuple):
    """One rule that differs: its label, its new value and its old value, all in words."""

    topic: str
    now: str
    was: str


def row_worth(rules: Rules, line: Line) -> str:
    return by_round_in_words(rules, line.points, lambda n: values.with_each(line, figure(n)))


def row_terms(rules: Rules, line: Line) -> str:
    """Describes how a row scores, such as "100 each; 300 more for reaching 7"."""
    said = [row_worth(rules, line)]
    if line.points_if_out:
        said.append(values.points_if_out(rules, line))
    if line.threes:
        said.append(f"made of {THREES_BOOKS[line.threes].lower()}")
    if line.extra and line.extra.points:
        way = "more" if line.extra.points > 0 else "off"
        said.append(f"{figure(abs(line.extra.points))} {way} for reaching {line.extra.at}")
    if needs := needs_in_words(rules, line.against_unless or {}):
        said.append(f"against a side without {needs}")
    if line.earned_at_deal:
        said.append("ticked at the deal")
    return "; ".join(said)


def _rows(rules: Rules, other: Rules) -> Iterator[Difference]:
    for line in rules.lines:
        if (old := other.line(line.key)) is None:
            yield Difference(line.label, row_terms(rules, line), "not scored")
            continue
        if line.kind != old.kind:
            yield Difference(line.label, KINDS[line.kind].lower(), KINDS[old.kind].lower())
        # Both rows are described in the new rules' words, so that a renamed row or a longer game
        # doesn't also show up here.
        comparable = all(rules.line(key) for key in old.against_unless or {} if other.line(key))
        if row_terms(rules, line) != row_terms(rules if comparable else other, old):
            yield Difference(line.label, row_terms(rules, line), row_terms(other, old))
    for old in other.lines:
        if rules.line(old.key) is None:
            topic = f"{old.label} on the table" if old.kind == "red3" else old.label
            yield Difference(topic, "not scored", row_terms(other, old))


def _labels_and_order(rules: Rules, other: Rules) -> Iterator[Difference]:
    pairs = [(line.label, old.label) for line in rules.lines if (old := other.line(line.key))]
    if renamed := [pair for pair in pairs if pair[0] != pair[1]]:
        yield Difference("The words", *map(", ".join, zip(*renamed, strict=True)))
    ours = [line for line in rules.lines if other.line(line.key)]
    theirs = [line for line in other.lines if rules.line(line.key)]
    if [line.key for line in ours] != [line.key for line in theirs]:
        now, was = (", ".join(line.label for line in lines) for lines in (ours, theirs))
        yield Difference("The order of the rows", now, was)


def _cards(rules: Rules, other: Rules) -> Iterator[Difference]:
    alike: dict[tuple[int, int, str], list[str]] = {}
    for rank in RANKS:
        if rules.cards[rank] != other.cards[rank]:
            three = rank if rank.endswith("3") else ""
            alike.setdefault((rules.cards[rank], other.cards[rank], three), []).append(rank)
    for (now, was, three), ranks in alike.items():
        topic, sign = ranks_in_words(tuple(ranks)), -1 if three else 1
        topic += " left over" if three else ""
        yield Difference(topic, f"{figure(sign * now)} each", f"{figure(sign * was)} each")


def _on_one_line(table: list[values.Value]) -> str:
    if len(table) == 1:
        return table[0].worth
    return "; ".join(f"{mid_sentence(label)}: {worth}" for label, worth in table) or NOT_STATED


def _first_meld(rules: Rules) -> str:
    if steps := rules.minimum.by_score:
        later = (f"{figure(s.points)} from a score of {figure(s.start or 0)}" for s in steps[1:])
        return ", then ".join([figure(steps[0].points), *later])
    by_round = [figure(each) for each in _without_repeats(rules.minimum.by_round or ())]
    return f"{listed(by_round)}, by round" if by_round[1:] else by_round[0]


def _without_repeats(by_round: Sequence[T]) -> list[T]:
    """Drops repeated values from the end of a list by round: [50, 90, 90] becomes [50, 90]."""
    kept = list(by_round)
    while len(kept) > 1 and kept[-1] == kept[-2]:
        kept.pop()
    return kept


def _needs(rules: Rules) -> list[list[Mapping[str, int]]]:
    """Returns the books needed to go out, for each number of players and each round."""
    return [_needs_by_round(rules.for_players(int(players))) for players in TABLE_SIZES]


def _needs_by_round(rules: Rules) -> list[Mapping[str, int]]:
    numbers = range(1, len(rules.going_out.books or ()) + 1)
    return _without_repeats([rules.books_to_go_out(number) for number in numbers])


def ending_in_words(rules: Rules) -> str:
    if rules.end.rounds:
        return f"after {some(rules.end.rounds, 'round')}"
    return f"at {figure(rules.end.target or 0)} points"


def _extra_for_books(rules: Rules) -> str:
    extra = rules.scoring.books_extra
    return f"{figure(extra.points)} for {extra_needs_in_words(rules)}" if extra else "none"


# How the rules that are declared as `Custom` are put into words.
_CUSTOM: dict[str, Callable[[Rules], str]] = {
    "books_extra": _extra_for_books,
    "rounds": ending_in_words,
    "draw": lambda rules: values.draw(rules) or NOT_STATED,
    "notes": lambda rules: rules.play.notes or "nothing more",
}


def _value_in_words(rules: Rules, rule: Declaration) -> str:
    value = rule.value_in(rules)
    if isinstance(rule, Custom):
        return _CUSTOM[rule.key](rules)
    if isinstance(rule, ByPlayers):
        return by_players_in_words(value, rule.noun) if value else "no"
    if value is None:
        return NOT_STATED
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(rule, Choice) and isinstance(value, str):
        return rule.listed_as.get(value) or rule.answers[value].lower()
    return figure(value) if value else "none"


def _declared(rules: Rules, other: Rules) -> Iterator[Difference]:
    every = (
        Difference(rule.label, _value_in_words(rules, rule), _value_in_words(other, rule))
        for rule in DECLARED.values()
    )
    found = [each for each in every if each.now != each.was]
    unsaid = [each for each in found if each.now == NOT_STATED]
    # Unsaid rules share one line, or a file with only points would list a dozen of them.
    yield from (each for each in found if each not in unsaid or len(unsaid) == 1)
    if len(unsaid) > 1:
        topics = "; ".join(mid_sentence(each.topic) for each in unsaid)
        yield Difference(NOT_STATED.capitalize(), topics, "all stated")


def differences(rules: Rules, other: Rules) -> list[Difference]:
    """Lists each rule in which `rules` differs from `other`, ignoring the two sets' names."""
    found = list(_cards(rules, other))
    if _first_meld(rules) != _first_meld(other):
        found.append(Difference("The first meld", _first_meld(rules), _first_meld(other)))
    found += _rows(rules, other)
    if _needs(rules) != _needs(other):
        now, was = (_on_one_line(values.books_to_go_out(each)) for each in (rules, other))
        found.append(Difference("To go out", now, was))
    return [*found, *_declared(rules, other), *_labels_and_order(rules, other)]
