"""Lists the legal melds for "Count my meld", which checks whether some cards can be laid down.

The player counts cards by value, so their ranks are unknown and the best case is assumed. The price
list carries `meld_list`, and static/scoring/board/first_meld.js does the search.
"""

from typing import Any

from scorekeeper.game.cards import card_rows
from scorekeeper.game.melding import WILD, book_row, wild_limit
from scorekeeper.game.rulebook.chapters import wilds_in_a_meld
from scorekeeper.game.rules import BOOK_SIZE, SMALLEST_MELD, Rules

# More cards than a first meld ever has. Past this the search would be slow, and is not made.
_MOST_CARDS = 40


def meld_list(rules: Rules) -> dict[str, Any]:
    """Describes the legal melds. Where the rules are silent, anything is allowed.

    `shapes` has each legal [naturals, wilds]. Each of `rows` is a row's key, how many ranks in it
    can be melded, whether those take wilds, and whether it has wilds of its own.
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
