"""Checks that a side's books and open melds have room for all the cards that it counted.

A side has one open meld per rank, so the rest of its cards must lie in books.
"""

from math import ceil

from scorekeeper.game.cards import CardRow
from scorekeeper.game.miscounts.books import OPEN_MELD, Books, most_wilds
from scorekeeper.game.rules import BOOK_SIZE
from scorekeeper.game.tally import Tally
from scorekeeper.game.warnings import CountWarning, Warnings
from scorekeeper.game.words import cards_of, figure

# At least one card of a dirty book is wild.
_NATURALS_IN_A_DIRTY_BOOK = BOOK_SIZE - 1


def too_many_cards(tally: Tally, books: Books, most: str, have: int, field: str) -> CountWarning:
    """Builds a warning that a side counted more melded cards than its books and melds can hold.

    `most` is the limit in words, such as "10 jokers". `have` is the number that the side counted.
    """
    if books.rules.scoring.skips_cards_in_books:
        given = "Outside its books"
    elif not books.count:
        given, field = "With no books", "lines"
    elif isinstance(tally.lines, int):
        given = f"With books worth {figure(tally.lines)}"
    else:
        given = "With these books" if books.count > 1 else "With this book"
    text = f"{given}, the table holds at most {most}, and you counted {figure(have)}."
    question = " Are the books counted?" if field == "lines" else ""
    return CountWarning("too-many-cards", text + question, field)


def too_many_for_the_room(tally: Tally, books: Books, counts: dict[CardRow, int]) -> Warnings:
    """Warns if a side counted more melded cards than fit in its books and open melds.

    `counts` has the number of melded cards in each row. Each row is checked, and then their sum.
    """
    # A side has at most one open meld per natural rank, and each needs at least one card.
    open_melds = sum(min(row.naturals, count) for row, count in counts.items())
    # Custom kinds of book and meld may contain any card.
    for_any_card = books.other * BOOK_SIZE + books.loose_cards
    for_naturals = books.clean * BOOK_SIZE + books.dirty * _NATURALS_IN_A_DIRTY_BOOK + for_any_card
    mixed_melds = books.dirty + sum(books.of_rank.values()) + open_melds
    wilds_alone = books.wild * BOOK_SIZE + OPEN_MELD
    for_wilds = mixed_melds * most_wilds(books.rules) + wilds_alone + for_any_card
    sure_wilds = sum(count for row, count in counts.items() if row.has_wilds and not row.naturals)

    # For each row with naturals, how many of its cards fit only in clean, dirty or custom books.
    overflows = []
    for row, count in counts.items():
        if row.naturals:
            named_books = sum(n for rank, n in books.of_rank.items() if rank in row.ranks)
            own_room = row.naturals * OPEN_MELD + named_books * BOOK_SIZE
            own_room += max(for_wilds - sure_wilds, 0) if row.has_wilds else 0
            overflows.append(max(count - own_room, 0))
            most = own_room + for_naturals
        elif row.has_wilds:
            most = for_wilds
        else:
            continue
        if count > most:
            in_words = cards_of(most, row.label)
            yield too_many_cards(tally, books, in_words, count, f"melded.{row.key}")

    # Wilds have an open meld of their own.
    most = (open_melds + 1) * OPEN_MELD + books.count * BOOK_SIZE + books.loose_cards
    if (cards := sum(counts.values())) > most:
        yield too_many_cards(tally, books, f"{figure(most)} cards of these kinds", cards, "melded")

    # A book is of one rank, so no two rows share one.
    books_needed = 0 if for_any_card else sum(ceil(cards / BOOK_SIZE) for cards in overflows)
    if sum(overflows) > for_naturals or books_needed > books.clean + books.dirty:
        text = "These cards would make more books than you counted."
        yield CountWarning("too-many-cards", text, "lines")
