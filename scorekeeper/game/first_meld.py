"""Lists the legal melds for the "Count my meld" screen, which checks a player's first meld.

The player enters cards by point value, so their ranks are unknown and the best case is assumed. The
browser gets `meld_list` in the kit's price list, and static/scoring/board/first_meld.js searches
for a way to meld the cards.
"""

from typing import Any

from scorekeeper.game.cards import card_rows
from scorekeeper.game.melding import WILD, book_row, wild_limit
from scorekeeper.game.rulebook.chapters import wilds_in_a_meld
from scorekeeper.game.rules import BOOK_SIZE, SMALLEST_MELD, Rules

# More cards than a first meld ever has. With more, the search would be slow and is skipped.
_MOST_CARDS = 40


def meld_list(rules: Rules) -> dict[str, Any]:
    """Returns JSON data that describes the legal melds. A rule that is unset restricts nothing.

    `shapes` lists each legal [naturals, wilds] pair. `rows` has a tuple for each row of cards: its
    key, how many of its non-wild ranks can be melded, whether wilds may be added to those ranks,
    and whether the row includes wild cards.
    """
    limit = wild_limit(rules.play)
    largest = BOOK_SIZE if rules.play.books_grow is False else 2 * BOOK_SIZE - 1
    fewest_naturals = 0 if book_row(rules, WILD, has_wilds=False) else 1
    shapes = [
        (naturals, size - naturals)
        for size in range(SMALLEST_MELD, largest + 1)
        for naturals in range(fewest_naturals, size + 1)
        if not naturals or size - naturals <= limit.beside(naturals)
    ]
    rows = []
    for row in card_rows(rules, "melded"):
        has_threes = any(rank in row.ranks for rank in rules.threes_in_books)
        rows.append((row.key, row.naturals + has_threes, row.naturals > 0, row.has_wilds))
    said = ["Every card must be in a set of three or more.", wilds_in_a_meld(rules)]
    if rules.going_out.black_threes:
        said.append("Black threes are melded only as you go out.")
    rule = " ".join(filter(None, said))
    return {"shapes": shapes, "rows": rows, "rule": rule, "book": BOOK_SIZE, "most": _MOST_CARDS}
