"""Warns when points typed as a subtotal or total can't be made from any cards or bonuses."""

from collections.abc import Iterable
from functools import lru_cache
from math import gcd

from scorekeeper.game.miscounts.books import meldable
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import Tally
from scorekeeper.game.warnings import CountWarning, Warnings
from scorekeeper.game.words import figure
from scorekeeper.limits import MAX_POINTS


@lru_cache(maxsize=32)
def _reachable_sums(values: frozenset[int]) -> bytes:
    """Returns a bit set, in which bit n says whether cards of these values can add up to n."""
    reached, within = 1, (1 << MAX_POINTS + 1) - 1
    for step in values:
        while step <= MAX_POINTS:
            reached = (reached | reached << step) & within
            step *= 2
    return reached.to_bytes(MAX_POINTS // 8 + 1, "little")


def _is_multiple_of_gcd(points: int, values: Iterable[int]) -> bool:
    step = gcd(*values)
    return points % step == 0 if step else points == 0


def adds_up(points: int, card_values: Iterable[int]) -> bool:
    """Returns whether some number of cards with these values comes to exactly these points."""
    values = frozenset(card_values) - {0}
    if not values or min(values) == gcd(*values) or not 0 <= points <= MAX_POINTS:
        return _is_multiple_of_gcd(points, values)
    return bool(_reachable_sums(values)[points // 8] >> points % 8 & 1)


def odd_points(rules: Rules, tally: Tally, number: int) -> Warnings:
    left = list(rules.cards.values())
    melded = [rules.melded_values[rank] for rank in meldable(rules)]
    rows = [points for line in rules.lines for points in line.worths(number)]
    rows += [line.extra.points for line in rules.lines if line.extra]
    rows += [extra.points] if (extra := rules.scoring.books_extra) else []
    for part, what, possible, values in (
        ("lines", "books and bonuses", _is_multiple_of_gcd, rows),
        ("melded", "cards", adds_up, melded),
        ("left", "cards", adds_up, left),
        ("cards", "cards", _is_multiple_of_gcd, melded + left),
        ("total", "books and cards", _is_multiple_of_gcd, rows + melded + left),
    ):
        if isinstance(points := getattr(tally, part), int) and not possible(points, values):
            yield CountWarning("odd-points", f"No {what} add up to {figure(points)}.", part)
