"""Words for a rule set's books, piles and rounds, and small numbers spelled out."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from scorekeeper.game.rules import BUILT_IN_BOOKS, Line, Rules
from scorekeeper.game.scoring import PART_LABELS, Part
from scorekeeper.game.words import BOOK_NOUN, book_word, listed, mid_sentence

T = TypeVar("T")

_SMALL = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def spelled(count: int) -> str:
    return _SMALL[count] if count < len(_SMALL) else str(count)


def some(count: int, noun: str) -> str:
    """Spells out a count with its noun, such as "one card" or "two cards"."""
    return f"{spelled(count)} {noun}{'' if count == 1 else 's'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def has_odd_books(rules: Rules) -> bool:
    """Returns whether the rules have a kind of book that Scorekeeper doesn't know, such as runs."""
    return any(row.key not in BUILT_IN_BOOKS and not row.threes for row in rules.lines_of("book"))


def book_line(rules: Rules, key: str) -> Line | None:
    return next((line for line in rules.lines_of("book") if line.key == key), None)


def books_called(rules: Rules, line: Line) -> str:
    """Returns a book's label in the plural, for use in mid-sentence, such as "red canastas"."""
    label = mid_sentence(line.label)
    if BOOK_NOUN.search(label):
        return BOOK_NOUN.sub(r"\1s", label, count=1)
    return label if label.endswith("s") else f"{label} {book_word(rules)}s"


def piles(rules: Rules) -> list[str]:
    """Returns the names of the piles dealt to a player, in order, such as ["hand", "foot"]."""
    play = rules.play
    return ["hand", *(["knee"] if play.knee else []), *([] if play.foot == 0 else ["foot"])]


def part_label(rules: Rules, part: Part) -> str:
    if part == "left":
        return f"Left in {listed(piles(rules))}"
    if part == "melded" and rules.scoring.skips_cards_in_books:
        return f"Cards outside {book_word(rules)}s"
    if part == "lines":
        return f"{capital(book_word(rules))}s and bonuses"
    return PART_LABELS[part]


def by_round(rules: Rules, values: Sequence[T], say: Callable[[T], str]) -> list[tuple[str, str]]:
    """Groups consecutive rounds with equal values into pairs such as ("rounds 2 to 4", "90").

    `say` puts a value into words. If the value never changes, the only pair is ("", value).
    """
    runs: list[tuple[int, str]] = []
    for number, value in enumerate(values[: last_possible_round(rules)], 1):
        if not runs or runs[-1][1] != say(value):
            runs.append((number, say(value)))
    if len(runs) == 1:
        return [("", runs[0][1])]
    ends = [start - 1 for start, _ in runs[1:]] + [rules.end.rounds or 0]
    return [(_rounds(start, end), text) for (start, text), end in zip(runs, ends, strict=True)]


def last_possible_round(rules: Rules) -> int | None:
    """Returns the last round that a game can reach, with tie-breaks. None if played to a score."""
    return rules.end.rounds and rules.end.rounds + rules.end.tie_breaks


def _rounds(start: int, end: int) -> str:
    if end < start:
        return f"round {start} and after"
    if end == start:
        return f"round {start}"
    return f"rounds {start} {'and' if end == start + 1 else 'to'} {end}"


def by_round_in_words(rules: Rules, values: Sequence[T], say: Callable[[T], str]) -> str:
    """Puts values by round into words, such as "3 in round 1 and 4 in rounds 2 to 4"."""
    runs = by_round(rules, values, say)
    return listed(f"{text} in {rounds}" if rounds else text for rounds, text in runs)
