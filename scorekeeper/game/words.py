"""Puts figures, lists and counts into the words that players use."""

import re
from collections.abc import Iterable, Mapping

from scorekeeper.game.rules import ALL_BOOKS, MELDED, Rules

BOOK_NOUN = re.compile(r"\b(book|canasta|pile)(s?)\b", re.I)
_BOOK_WORD = re.compile(r" (books|canastas|piles)$|^(books|canastas|piles) of ", re.I)
_NOUN = re.compile(r"\b(book|canasta|pile|run|three|cut|card|deck|round|point|game|turn)s\b", re.I)


def figure(value: int | str) -> str:
    """Formats 1695 as "1,695", with a true minus sign. Text is returned unchanged."""
    return value if isinstance(value, str) else f"{value:,}".replace("-", "−")


def listed(parts: Iterable[str], joined_by: str = "and") -> str:
    *most, last = list(parts) or [""]
    return f"{', '.join(most)} {joined_by} {last}" if most else last


def rounds_listed(numbers: Iterable[int]) -> str:
    """Returns "round 2" or "rounds 1 and 3", from numbers in any order."""
    each = sorted(set(numbers))
    return f"round{'s' if each[1:] else ''} {listed(map(str, each))}"


def mid_sentence(label: str) -> str:
    """Drops a label's opening capital, unless it looks like a name: "Grandma's", "Big Run"."""
    first, _, rest = label.partition(" ")
    plain = first[1:].islower() and first.isalpha() and rest == rest.lower()
    return label[0].lower() + label[1:] if plain else label


def short_label(label: str) -> str:
    """Shortens "Clean books" to "Clean", and "Books of sevens" to "Sevens"."""
    short = _BOOK_WORD.sub("", label)
    return short[0].upper() + short[1:]


def counted(count: int, label: str) -> str:
    """Returns "1 clean book" or "2 clean books", from the label "Clean books"."""
    words = mid_sentence(label)
    if count == 1:
        words = _NOUN.sub(r"\1", words, count=1)
    return f"{figure(count)} {words}"


def cards_of(count: int, row_label: str) -> str:
    """Returns "10 jokers" or "36 cards of 8 to king", from a card row's label."""
    words = row_label[0].lower() + row_label[1:]
    if count != 1 and re.fullmatch(r"[a-z ,]+s", words):
        return f"{figure(count)} {listed(words.split(', '))}"
    return f"{counted(count, 'cards')} of {listed(words.split(', '))}"


def thresholds_in_words(rules: Rules, thresholds: Mapping[str, int]) -> str:
    """Puts a requirement into words, such as "2 clean and 2 dirty books"."""
    parts = []
    for key, count in thresholds.items():
        if key == MELDED:
            parts.append("a meld" if count else "no meld")
        elif key == ALL_BOOKS:
            parts.append(counted(count, "books") + (" in all" if len(thresholds) > 1 else ""))
        elif line := rules.line(key):
            parts.append(
                f'"{line.label}"' if line.yes_or_no and count else counted(count, line.label)
            )
    # A list whose items all end in the same noun says it once.
    shared = re.compile(r"(\d+ \S+) (book|canasta|pile)s?")
    matches = [match for part in parts if (match := shared.fullmatch(part))]
    if len(matches) == len(parts) and len({match[2] for match in matches}) == 1:
        parts[:-1] = [match[1] for match in matches[:-1]]
    return listed(parts)


def book_word(rules: Rules) -> str:
    """Returns what these rules call a finished meld: "book", "canasta" or "pile"."""
    said = (BOOK_NOUN.search(line.label) for line in rules.lines_of("book"))
    return next((found[1].lower() for found in said if found), "book")


def needs_in_words(rules: Rules, thresholds: Mapping[str, int]) -> str:
    """Like `thresholds_in_words`, but leaves out zeros and uses the rules' own word for a book."""
    words = thresholds_in_words(rules, {key: n for key, n in thresholds.items() if n})
    if "books" not in thresholds:
        return words
    return re.sub(r"(?<=\d )book(?=s?( in all|$))", book_word(rules), words)


def extra_needs_in_words(rules: Rules) -> str:
    """Says which books earn the bonus for a set of books, such as "7 books (clean or dirty)".

    Returns "" if the rules have no such bonus.
    """
    if not (extra := rules.scoring.books_extra):
        return ""
    if not extra.kinds:
        return needs_in_words(rules, extra.needs)
    # The count of books goes last, next to its kinds.
    needs = dict(sorted(extra.needs.items(), key=lambda need: need[0] == ALL_BOOKS))
    kinds = (mid_sentence(short_label(row.label)) for row in rules.lines if row.key in extra.kinds)
    return f"{needs_in_words(rules, needs)} ({listed(kinds, 'or')})"
