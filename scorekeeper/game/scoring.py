"""Scores a tally item by item, so that any score can show its arithmetic."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from scorekeeper.game.cards import Section, counts_by_row
from scorekeeper.game.rules import ALL_BOOKS, MELDED, Line, Rules
from scorekeeper.game.tally import Counts, Tally, counts_of
from scorekeeper.game.words import extra_needs_in_words

Part = Literal["lines", "melded", "left", "cards", "adjust", "total"]

PART_LABELS: dict[Part, str] = {
    "lines": "Books and bonuses",
    "melded": "Cards on the table",
    "left": "Left in hand and foot",
    "cards": "Cards, less leftovers",
    "adjust": "Other points",
    "total": "Whole round",
}
_WHERE: dict[Section, str] = {"melded": "on the table", "left": "left over"}
FORGIVEN = "Leftovers forgiven for going out"


@dataclass(frozen=True)
class Item:
    """One item of a score's arithmetic. `points` is its whole amount, not the amount for each.

    `key` names its row, and is empty for a subtotal. The extra for a set of books has the key
    `books`, which no row can have.
    """

    label: str
    count: int | None
    points: int
    part: Part
    key: str = ""


def card_item_label(row_label: str, section: Section) -> str:
    return f"{row_label} {_WHERE[section]}"


def extra_label(line: Line) -> str:
    return f"{line.label}: extra for reaching {line.extra.at}" if line.extra else ""


def books_extra_label(rules: Rules) -> str:
    return f"Extra for {extra_needs_in_words(rules)}" if rules.scoring.books_extra else ""


def ways_out(rules: Rules) -> list[str]:
    """Returns the keys of the rows that say that a side went out."""
    return [line.key for line in rules.lines_of("out")]


def went_out(rules: Rules, tally: Tally) -> str | None:
    """Returns the key of the going-out bonus that this tally claims, or None if it claims none."""
    counts = counts_of(tally.lines)
    return next((key for key in ways_out(rules) if counts.get(key)), None)


def holdings(rules: Rules, tally: Tally) -> dict[str, int]:
    """Returns the counts against which requirements, such as the books to go out, are checked.

    There is one count for each line. In addition, `books` is the total number of books, and
    `melded` is 1 if the side melded and 0 if it didn't.
    """
    counts = counts_of(tally.lines)
    held = {
        line.key: min(counts.get(line.key, 0), 1) if line.yes_or_no else counts.get(line.key, 0)
        for line in rules.lines
    }
    books = sum(held[line.key] for line in rules.lines_of("book"))
    melded = books > 0 or melded_points(rules, tally) > 0 or tally.cards is not None
    return {**held, ALL_BOOKS: books, MELDED: int(melded)}


def meets(held: Mapping[str, int], thresholds: Mapping[str, int]) -> bool:
    return all(held[key] >= count for key, count in thresholds.items())


def books_extra_earned(rules: Rules, held: Mapping[str, int]) -> bool:
    """Returns whether a side earns the bonus for a set of books. `held` is from `holdings`."""
    if not (extra := rules.scoring.books_extra):
        return False
    if extra.kinds:
        held = {**held, ALL_BOOKS: sum(held[key] for key in extra.kinds)}
    return meets(held, extra.needs)


def _worth(values: Mapping[str, int], cards: Counts | int | None) -> int:
    if isinstance(cards, int):
        return cards
    return sum(values[rank] * count for rank, count in counts_of(cards).items())


def melded_points(rules: Rules, tally: Tally) -> int:
    return _worth(rules.melded_values, tally.melded)


def left_points(rules: Rules, tally: Tally) -> int:
    """Returns the penalty for a side's leftover cards, as a positive number."""
    return _worth(rules.cards, tally.left)


def _line_items(rules: Rules, tally: Tally, number: int) -> Iterator[Item]:
    if isinstance(tally.lines, int):
        # Books given in points include their extras.
        yield Item(PART_LABELS["lines"], None, tally.lines, "lines")
        return
    held, out = holdings(rules, tally), bool(went_out(rules, tally))
    for line in rules.lines:
        if not (count := held[line.key]):
            continue
        points = count * line.worth(number, out=out)
        extra = line.extra.points if line.extra and count >= line.extra.at else 0
        if points + extra > 0 and not meets(held, line.against_unless or {}):
            points, extra = -points, -extra
        yield Item(line.label, count, points, "lines", line.key)
        if extra:
            yield Item(extra_label(line), None, extra, "lines", line.key)
    if (together := rules.scoring.books_extra) and books_extra_earned(rules, held):
        yield Item(books_extra_label(rules), None, together.points, "lines", ALL_BOOKS)


def _card_items(rules: Rules, tally: Tally, section: Section, sign: int) -> Iterator[Item]:
    if isinstance(given := getattr(tally, section), int):
        yield Item(PART_LABELS[section], None, sign * given, section)
    elif given:
        for row, count in counts_by_row(rules, section, given).items():
            label = card_item_label(row.label, section)
            yield Item(label, count, sign * count * row.value, section, row.key)


def score_items(rules: Rules, tally: Tally, number: int) -> tuple[Item, ...]:
    """Itemizes a tally's score in round `number`, counted from 1. The items sum to the score.

    A count scores nothing if its row has since been removed from the rules.
    """
    items = [
        *_line_items(rules, tally, number),
        *_card_items(rules, tally, "melded", sign=1),
        *_card_items(rules, tally, "left", sign=-1),
    ]
    forgiven = rules.scoring.forgives_leftovers and went_out(rules, tally)
    if forgiven and (cost := left_points(rules, tally)):
        items.append(Item(FORGIVEN, None, cost, "left"))
    for part in ("cards", "adjust", "total"):
        if (points := getattr(tally, part)) is not None:
            items.append(Item(PART_LABELS[part], None, points, part))
    return tuple(items)


def round_points(rules: Rules, tally: Tally, number: int) -> int:
    return sum(item.points for item in score_items(rules, tally, number))
