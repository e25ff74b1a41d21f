"""Decides what a legal meld is, and what kind of book it makes.

The engine, the miscount checks and the rule book all use these functions.
"""

from dataclasses import dataclass

from scorekeeper.game.presets import preset
from scorekeeper.game.rules import BOOK_SIZE, RANK_BOOKS, Play, Rules, WildRatio
from scorekeeper.limits import MAX_COUNT

# The "rank" of a meld of wilds alone.
WILD = "wild"

# The rank that threes of either colour meld under, where they meld at all.
THREE = "3"


@dataclass(frozen=True)
class WildLimit:
    """How many wild cards a meld with naturals may hold at any time."""

    # None where only the ratio limits them.
    most: int | None
    ratio: WildRatio

    def beside(self, naturals: int) -> int:
        """Returns the most wilds allowed in a meld that has this many naturals."""
        if not naturals:
            return 0
        by_ratio = {
            "twice": naturals // 2,
            "more": naturals - 1,
            "equal": naturals,
            "pair": MAX_COUNT if naturals >= 2 else 0,
            "any": BOOK_SIZE - 1,
        }[self.ratio]
        return by_ratio if self.most is None else min(by_ratio, self.most)

    def within(self, size: int) -> int:
        """Returns the most wilds that a meld of this size may hold."""
        return max(wilds for wilds in range(size) if wilds <= self.beside(size - wilds))


def wild_limit(play: Play) -> WildLimit:
    """Returns the limit on wilds in a meld, which is lenient wherever `play` states no rule.

    The engine passes `with_stand_ins(rules)`, so that it gets the standard rule instead.
    """
    if play.wild_ratio:
        return WildLimit(play.max_wilds, play.wild_ratio)
    if play.max_wilds is None:
        return WildLimit(None, "any")
    # With no ratio stated, an unfinished meld must keep the ratio of a book with the most wilds.
    naturals = BOOK_SIZE - play.max_wilds
    if naturals >= 2 * play.max_wilds:
        return WildLimit(play.max_wilds, "twice")
    return WildLimit(play.max_wilds, "more" if naturals > play.max_wilds else "any")


def with_stand_ins(rules: Rules) -> Play:
    """Returns `rules.play`, with each unset rule filled in from the standard rules."""
    stated = {key: value for key, value in rules.play if value is not None}
    if rules.play.max_wilds is not None or rules.play.wild_ratio:
        # If either rule about wilds is stated, the other must not come from the standard rules.
        stated = {"max_wilds": None, "wild_ratio": None} | stated
    return preset("standard").play.model_copy(update=stated)


def fewest_to_keep(rules: Rules, *, may_go_out: bool) -> int:
    """Returns how many cards a player in the last pile must keep after melding.

    That is two (a discard, and one to hold) unless the player may go out.
    """
    return int(bool(rules.going_out.needs_discard)) if may_go_out else 2


def book_row(rules: Rules, rank: str, *, has_wilds: bool) -> str | None:
    """Returns the key of the score sheet row that counts a book of this rank, or None."""
    if rank == THREE:
        return rules.book_of_threes.key if rules.book_of_threes else None
    if rank == WILD:
        keys = ["wild"]
    elif has_wilds:
        keys = ["dirty"]
    else:
        keys = [*(key for key, of in RANK_BOOKS.items() if of == rank), "clean"]
    rows = [line.key for line in rules.lines_of("book")]
    return next((key for key in keys if key in rows), None)
