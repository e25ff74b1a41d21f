"""The editor's shortcuts, which each set several rules: card values, wilds, and names of books."""

import re
from typing import get_args

from scorekeeper.game.editing.rows import Data
from scorekeeper.game.melding import WildLimit
from scorekeeper.game.presets import preset
from scorekeeper.game.rules import BOOK_SIZE, Rules, WildRatio
from scorekeeper.limits import MAX_NAME

LADDER = ("4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
TENS_STARTS = ("8", "9", "10")
BOOK_KINDS = {
    "clean": ("Clean", "Dirty"),
    "red": ("Red", "Black"),
    "natural": ("Natural", "Mixed"),
}
BOOK_NOUNS = ("book", "canasta", "pile")

_NOUN = re.compile(rf"\b(?:{'|'.join(BOOK_NOUNS)})(?=s?\b)", re.I)


def four_and_king_points(rules: Rules) -> tuple[int, int]:
    """Returns the values of a 4 and a king, or their standard values if a king isn't worth more."""
    cards = rules.cards if rules.cards["4"] < rules.cards["K"] else preset("standard").cards
    return cards["4"], cards["K"]


def values_with_tens_from(rules: Rules, start: str) -> dict[str, int]:
    """Maps ranks 4 to king to points: a 4's value below rank `start`, and a king's from it up."""
    low, high = four_and_king_points(rules)
    return {rank: high if n >= LADDER.index(start) else low for n, rank in enumerate(LADDER)}


def tens_start(rules: Rules) -> str | None:
    """Returns the rank (8, 9 or 10) at which cards step up from a 4's value to a king's.

    Returns None if the ranks from 4 to king are valued in any other way.
    """
    for start in TENS_STARTS:
        if values_with_tens_from(rules, start).items() <= rules.cards.items():
            return start
    return None


def ratio_with_room_for(wilds: int, ratio: WildRatio) -> WildRatio:
    """Returns `ratio`, loosened as little as possible so that a book can hold `wilds` wilds."""
    ratios: tuple[WildRatio, ...] = get_args(WildRatio)
    looser = ratios[ratios.index(ratio) :]
    return next((r for r in looser if WildLimit(None, r).within(BOOK_SIZE) >= wilds), "any")


def book_kinds(rules: Rules) -> str | None:
    """Returns the `BOOK_KINDS` key that matches the rules' labels for clean and dirty books.

    For example, "Red books" and "Black books" give "red". Returns None if no key matches.
    """
    lines = (rules.line("clean"), rules.line("dirty"))
    said = tuple(line.label.split()[0].capitalize() for line in lines if line)
    return next((name for name, pair in BOOK_KINDS.items() if pair == said), None)


def rename_clean_and_dirty(data: Data, kinds: str, noun: str) -> None:
    """Relabels the clean and dirty books in `data`, as "Red canastas" and "Black canastas"."""
    words = dict(zip(("clean", "dirty"), BOOK_KINDS[kinds], strict=True))
    for row in data["lines"]:
        if row["key"] in words:
            row["label"] = f"{words[row['key']]} {noun}s"


def with_noun(label: str, noun: str) -> str:
    """Swaps the word for a book in a label: "Books of sevens" becomes "Canastas of sevens"."""
    said = _NOUN.sub(lambda old: noun.capitalize() if old[0][0].isupper() else noun, label)
    return said if len(said) <= MAX_NAME else label


def rename_books(data: Data, noun: str) -> None:
    """Relabels each kind of book in `data` to use `noun`, such as "canasta", for a book."""
    for row in data["lines"]:
        if row["kind"] == "book":
            bare = any(row["label"].capitalize() in pair for pair in BOOK_KINDS.values())
            row["label"] = f"{row['label']} {noun}s" if bare else with_noun(row["label"], noun)
