"""`Rules`, the frozen and validated house rules from which scores and printouts are made."""

from scorekeeper.game.rules.lines import (
    ALL_BOOKS,
    BUILT_IN_BOOKS,
    BUILT_IN_KEYS,
    MELDED,
    RANK_BOOKS,
    Line,
    in_round,
)
from scorekeeper.game.rules.play import Play, WildRatio
from scorekeeper.game.rules.rule_set import BOOK_SIZE, RANKS, SMALLEST_MELD, Rules
from scorekeeper.game.rules.sections import TABLE_SIZES

__all__ = [
    "ALL_BOOKS",
    "BOOK_SIZE",
    "BUILT_IN_BOOKS",
    "BUILT_IN_KEYS",
    "MELDED",
    "RANKS",
    "RANK_BOOKS",
    "SMALLEST_MELD",
    "TABLE_SIZES",
    "Line",
    "Play",
    "Rules",
    "WildRatio",
    "in_round",
]
