"""Picks cards for the rule book's examples: ordinary ranks, and the books required to go out."""

from collections import Counter
from collections.abc import Iterable
from itertools import cycle

from scorekeeper.game.cards import NATURALS
from scorekeeper.game.melding import THREE, WILD
from scorekeeper.game.playing.deck import RANK_OF, Cards, one_of, plural
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.rulebook.terms import spelled
from scorekeeper.game.rules import ALL_BOOKS, BOOK_SIZE, RANK_BOOKS
from scorekeeper.game.words import listed

# A book's rank, and whether it holds wilds.
Kind = tuple[str, bool]

_FIXED = {"joker": "joker", "black3": "3S", "red3": "3H"}


def suited(ranks: Iterable[str]) -> Cards:
    """Returns a card for each of these ranks, giving them hearts, spades and so on in turn."""
    pairs = zip(ranks, cycle("HSDC"))
    return tuple(_FIXED.get(rank, rank + suit) for rank, suit in pairs)


def cards_in_words(cards: Iterable[str]) -> str:
    """Puts cards into words, such as "two kings and a joker"."""
    held = Counter(RANK_OF[card] for card in cards).items()
    return listed(f"{spelled(n)} {plural(rank)}" if n > 1 else one_of(rank) for rank, n in held)


def plain_ranks(terms: Terms) -> list[str]:
    """Returns the natural ranks that have no special book, from the highest value down."""
    special = {rank for key, rank in RANK_BOOKS.items() if terms.book_rows[rank, False] == key}
    plain = (rank for rank in NATURALS if rank not in special)
    return sorted(plain, key=lambda rank: -terms.rules.cards[rank])


def book_ranks(terms: Terms, kind: Kind) -> list[str]:
    """Returns the ranks of seven cards that make this kind of book, in a legal order of play."""
    rank, has_wilds = kind
    if rank == WILD:
        return ["2", "2", "joker", "2", "2", "joker", "2"]
    if rank == THREE:
        return [terms.rules.threes_in_books[0]] * BOOK_SIZE
    return [rank] * (BOOK_SIZE - has_wilds) + ["2"] * has_wilds


def books_needed(terms: Terms) -> list[Kind]:
    """Returns the kind of each book in a smallest set of books that lets a side go out."""
    plain = cycle(plain_ranks(terms))
    books: list[Kind] = []
    for key, count in terms.needs.items():
        if key in ("clean", "dirty"):
            books += [(next(plain), key == "dirty") for _ in range(count)]
        elif kind := next((kind for kind, row in terms.book_rows.items() if row == key), None):
            books += [kind] * count
    more = terms.needs.get(ALL_BOOKS, 0) - len(books)
    mixed = terms.book_rows[plain_ranks(terms)[0], False] is None
    return books + [(next(plain), mixed) for _ in range(more)]
