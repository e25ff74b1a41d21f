"""The rules for laying cards on the table: melds, wilds, books and the minimum."""

from collections.abc import Mapping, Sequence
from typing import Any

from scorekeeper.game.melding import THREE
from scorekeeper.game.playing.deck import (
    MELD_RANK_OF,
    RANK_OF,
    WILD_CARDS,
    Cards,
    one_of,
    plural,
    wilds_among,
)
from scorekeeper.game.playing.position import Book, Side
from scorekeeper.game.playing.terms import NEVER, Terms
from scorekeeper.game.rulebook.terms import some
from scorekeeper.game.rules import BOOK_SIZE, SMALLEST_MELD
from scorekeeper.game.words import figure
from scorekeeper.refusal import Refusal

Lay = Mapping[str, Any]

_RATIOS = {
    "twice": "A meld needs at least two naturals for each wild.",
    "more": "A meld needs more naturals than wilds.",
    "equal": "A meld needs at least as many naturals as wilds.",
    "pair": "A meld needs at least two naturals beside its wilds.",
    "any": "A meld has too many wilds.",
}


def without(hand: Cards, cards: Sequence[str]) -> Cards:
    """Returns the hand with these cards removed. Raises a `Refusal` if one isn't in the hand."""
    rest = list(hand)
    for card in cards:
        if card not in rest:
            held = "another" if card in hand else "that card:"
            raise Refusal(f"Your hand doesn’t hold {held} {card}.")
        rest.remove(card)
    return tuple(rest)


def laid(terms: Terms, side: Side, lays: Sequence[Lay]) -> Side:
    """Returns the side after these lays, made in order, or refuses an illegal one."""
    after = side
    for lay in lays:
        after = _after_one_lay(terms, after, lay)
    if not side.has_melded and (worth := toward_minimum(terms, after)) < side.minimum:
        raise Refusal(
            f"Your side’s first melds must be worth {figure(side.minimum)}, "
            f"and these come to {figure(worth)}."
        )
    return after


def toward_minimum(terms: Terms, side: Side) -> int:
    """Returns the points of a side's melds that count toward the first meld's minimum."""
    worth = sum(terms.melded_values[card] for card in side.cards)
    if terms.books_count_to_minimum:
        kinds = (book.kind for book in side.books)
        worth += sum(max(terms.book_points(rank, has_wilds=wilds), 0) for rank, wilds in kinds)
    return worth


def _after_one_lay(terms: Terms, side: Side, lay: Lay) -> Side:
    rank, cards = lay["rank"], tuple(lay["cards"])
    if rank == THREE and terms.black_threes_go_out and cards:
        return _add_black_threes(side, cards)
    _check_ranks(terms, rank, cards)
    too_few_alone = rank not in side.melds and len(cards) < SMALLEST_MELD
    if lay.get("book") or (too_few_alone and any(book.rank == rank for book in side.books)):
        return _add_to_book(terms, side, rank, cards)

    meld = side.melds.get(rank, ()) + cards
    if len(meld) < SMALLEST_MELD:
        raise Refusal(f"A new meld of {plural(rank)} needs at least three cards.")
    if len(meld) > BOOK_SIZE and not terms.books_grow:
        word = terms.book_word
        raise Refusal(f"A {word} is closed at seven cards, and this would make {len(meld)}.")
    _check_wilds(terms, rank, meld)
    melds = {**side.melds, rank: meld}
    if len(meld) < BOOK_SIZE:
        return side._replace(melds=melds)
    return side._replace(melds=melds, books=(*side.books, Book(rank, melds.pop(rank))))


def _add_black_threes(side: Side, cards: Cards) -> Side:
    """Melds the black threes of a player who is going out. They never make a book."""
    if strays := [card for card in cards if RANK_OF[card] != "black3"]:
        raise Refusal(f"Black threes are melded alone, without {one_of(RANK_OF[min(strays)])}.")
    meld = side.melds.get(THREE, ()) + cards
    if len(meld) < SMALLEST_MELD:
        raise Refusal("A meld of black threes needs at least three cards.")
    return side._replace(melds={**side.melds, THREE: meld})


def _add_to_book(terms: Terms, side: Side, rank: str, cards: Cards) -> Side:
    """Adds the cards to the latest book of their rank that can take them."""
    word = terms.book_word
    if not terms.books_grow:
        raise Refusal(f"A {word} is closed at seven cards, and a new meld needs at least three.")
    refusal = Refusal(f"Your side has no {word} of {plural(rank)}.")
    for index, book in reversed(list(enumerate(side.books))):
        if book.rank != rank:
            continue
        grown = Book(rank, book.cards + cards)
        try:
            if grown.kind != book.kind:
                raise Refusal(f"A finished {word} without wilds can’t take one.")
            _check_wilds(terms, rank, grown.cards)
        except Refusal as why:
            refusal = why
        else:
            return side._replace(books=(*side.books[:index], grown, *side.books[index + 1 :]))
    raise refusal


def _check_ranks(terms: Terms, rank: str, cards: Cards) -> None:
    if not cards:
        raise Refusal("Choose at least one card to lay.")
    if rank not in terms.ranks:
        if rank == THREE:
            raise Refusal("Threes can’t be melded.")
        raise Refusal(f"These rules have no wild {terms.book_word}: a meld needs naturals.")
    if unmeldable := [card for card in cards if terms.melds_as[card] == NEVER]:
        raise Refusal(f"{plural(RANK_OF[min(unmeldable)]).capitalize()} can’t be melded.")
    if strays := [c for c in cards if MELD_RANK_OF[c] != rank and c not in WILD_CARDS]:
        stray = RANK_OF[min(strays)]
        raise Refusal(f"A meld is of one rank: {one_of(stray)} can’t go with {plural(rank)}.")


def _check_wilds(terms: Terms, rank: str, meld: Cards) -> None:
    wilds, limit = wilds_among(meld), terms.wilds
    if terms.may_mix(rank, len(meld) - wilds, wilds):
        return
    if rank == THREE:
        raise Refusal("A meld of threes takes no wild cards.")
    if wilds == len(meld):
        raise Refusal(f"A meld of {plural(rank)} needs {plural(rank)} in it.")
    if limit.most is not None and wilds > limit.most:
        most = f"at most {some(limit.most, 'wild card')}" if limit.most else "no wild cards"
        raise Refusal(f"A meld with naturals may hold {most}.")
    raise Refusal(_RATIOS[limit.ratio])
