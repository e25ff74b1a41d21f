"""Fits the rules and the table cards to the page. The sizes match static/print/rules.css."""

from itertools import combinations
from typing import NamedTuple

from scorekeeper.game.rulebook import values
from scorekeeper.game.rulebook.chapters import Chapter, chapters
from scorekeeper.game.rulebook.terms import part_label
from scorekeeper.game.rulebook.values import Value
from scorekeeper.game.rulebook.wording import counting_reminders, wording_of
from scorekeeper.game.rules import Rules
from scorekeeper.printing.page import Page, text_height, text_width

# The type sizes to choose from, in tenths of a point. `sizes_stylesheet` has a class for each.
TYPE_SIZES = (120, 115, 110, 105, 100, 95, 90, 85)
_TWO_PAGE_SIZE = 110
_CARD_SIZES = (120, 110, 100, 95, 90, 85)
_SMALLEST_FOR_SIX_CARDS = 90


class RulesPlan(NamedTuple):
    """The layout of the printed rules: a type size, and the chapters in one or two `parts`.

    Rules that fit one page are split here into its two columns, because WeasyPrint takes seconds
    to balance columns. Longer rules are one part.
    """

    size: int
    parts: list[list[Chapter]]


class CardPlan(NamedTuple):
    """The layout of a table card, which is a short reminder of the rules for one player.

    Each card has two columns, and a note below. `across` cards fit side by side on the page.
    """

    size: int
    across: int
    halves: tuple[list[Chapter], list[Chapter]]
    note: str


def _height(chapter: Chapter, points: float, width: float) -> float:
    """Estimates a chapter's height in millimetres, at this type size and column width."""
    height = text_height(chapter.title, points, width) * 1.7
    indented = width - text_width("xx", points)
    height += sum(text_height(s, points, indented) for s in chapter.sentences + chapter.after)
    figures = max((text_width(worth, points * 1.1) for _, worth in chapter.table), default=0)
    for label, worth in chapter.table:
        if figures < width / 2:
            height += text_height(label, points, width - figures - 1.5) + 0.4
        else:
            labels = min(text_width(label, points), width / 2)
            height += max(
                text_height(label, points, width / 2),
                text_height(worth, points * 1.1, width - labels - 1.5),
            )
    return height


def _halves(heights: list[float]) -> tuple[float, int]:
    """Splits blocks of these heights between two columns, as evenly as their order allows.

    Returns the height of the taller column, and the index of the second column's first block.
    """
    return min((max(sum(heights[:at]), sum(heights[at:])), at) for at in range(len(heights)))


def plan_rules(rules: Rules, page: Page) -> RulesPlan:
    """Chooses the largest type that fits the rules on one page, or else a size for two pages."""
    rule_book = chapters(rules)
    notes = [Chapter("Notes", rules.play.notes.splitlines())] if rules.play.notes else []

    title = text_height(f"How to play Hand and Foot {rules.name}", 15, page.width) + 6
    for size in () if page.large else TYPE_SIZES:
        heights = [_height(each, size / 10, (page.width - 7) / 2) for each in rule_book + notes]
        height, at = _halves(heights)
        if title + height <= page.height:
            return RulesPlan(size, [rule_book[:at], rule_book[at:]])
    return RulesPlan(_TWO_PAGE_SIZE, [rule_book])


def plan_cards(rules: Rules, page: Page) -> CardPlan:
    """Plans the table cards: six to a page if they fit, or else four, or else full-width cards."""
    needs = values.books_to_go_out(rules)
    flat = len(needs) == 1
    lines = [
        Value(label, worth.removesuffix(" each")) for label, worth in values.line_values(rules)
    ]
    conditions = values.line_conditions(rules) + counting_reminders(rules)
    conditions += [wording_of(rules, "books_count")] if rules.minimum.books_count else []
    note = " ".join(conditions)
    every = [
        Chapter("First meld", [], values.minimums(rules)),
        Chapter("To go out", [needs[0].worth] if flat else [], [] if flat else needs),
        Chapter(part_label(rules, "lines"), [], lines),
        Chapter("Cards", [], values.card_values(rules)),
    ]
    parts = [part for part in every if part.sentences or part.table]
    # The first meld comes first. The other lists may go in either column.
    first, *others = parts
    splits = [
        ([first, *left], [part for part in others if part not in left])
        for count in range(len(others))
        for left in combinations(others, count)
    ]

    def plan(size: int, across: int) -> tuple[float, CardPlan]:
        width = page.width / across / 2 - 5
        heights = {part.title: _height(part, size / 10, width) for part in parts}

        def taller(halves: tuple[list[Chapter], list[Chapter]]) -> float:
            return max(sum(heights[part.title] for part in half) for half in halves)

        halves = min(splits, key=taller)
        title = text_height(rules.name, size / 8, width * 2) + 6
        below = text_height(note, size / 10, width * 2) if note else 0
        return title + taller(halves) + below, CardPlan(size, across, halves, note)

    for down in () if page.large else (3, 2):
        for size in _CARD_SIZES:
            height, planned = plan(size, 2)
            if height <= page.height / down and (down == 2 or size >= _SMALLEST_FOR_SIX_CARDS):
                return planned
    return plan(_CARD_SIZES[0], 1)[1]
