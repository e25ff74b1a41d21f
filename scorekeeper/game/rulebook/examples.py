"""Makes each chapter's examples of legal and illegal plays, using only rules that are stated."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.game.melding import WILD
from scorekeeper.game.playing.deck import Cards, plural
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.rulebook.samples import book_ranks, books_needed, plain_ranks, suited
from scorekeeper.game.rulebook.terms import capital, has_odd_books, piles, some
from scorekeeper.game.rules import BOOK_SIZE, SMALLEST_MELD
from scorekeeper.game.words import figure, needs_in_words

_MOST_BOOKS_SHOWN = 12
_MOST_MELDS_SHOWN = 4
_BLACK_THREES = ("3S", "3C", "3S")


class Play(NamedTuple):
    """An example move in round 1 of a game for four. `right` says whether the rules allow it."""

    right: bool
    says: str
    books: tuple[Cards, ...] = ()
    # The side's open melds, before the move.
    melds: tuple[Cards, ...] = ()
    # The top discard, which the player takes.
    top: str = ""
    draws: Cards = ()
    lays: tuple[Cards, ...] = ()
    discards: Cards = ()
    # The cards left in the hand. None if the example doesn't show them.
    keeps: Cards | None = None
    # The pile, such as "foot", that the player picks up after the move.
    picks_up: str = ""
    first_meld: bool = False
    last_pile: bool = False
    drawn: bool = True
    asked: bool = True


def _cards(text: str) -> Cards:
    return suited(text.split())


def _mixed(rank: str, naturals: int, wilds: int) -> Cards:
    return suited([rank] * naturals + [("2", "joker")[n % 2] for n in range(wilds)])


def melds(terms: Terms) -> Iterator[Play]:
    play, word = terms.rules.play, terms.book_word
    yield Play(True, "Three of one rank. Suits don’t matter.", lays=(_cards("K K K"),))
    if has_odd_books(terms.rules):
        yield Play(False, "A pair is not yet a meld.", lays=(_cards("K K"),))
    else:
        yield Play(False, "A run is not a meld.", lays=(("8S", "9S", "10S"),))
    most = terms.wilds.within(BOOK_SIZE)
    if play.max_wilds is not None or play.wild_ratio:
        if most:
            yield Play(True, "A wild card stands in for a nine.", lays=(_mixed("9", 2, 1),))
            says = f"Seven cards make a {word}, here with the most wilds allowed."
            yield Play(True, says, lays=(_mixed("Q", BOOK_SIZE - most, most),))
        if most < BOOK_SIZE - 1:
            says = "One wild too many." if most else "No wild cards may join naturals."
            yield Play(False, says, lays=(_mixed("Q", BOOK_SIZE - most - 1, most + 1),))
    if play.books_grow is not None:
        says = f"A finished {word} {'may grow' if play.books_grow else 'takes no eighth card'}."
        yield Play(play.books_grow, says, books=(_mixed("K", BOOK_SIZE, 0),), lays=(("KC",),))


def turn(terms: Terms) -> Iterator[Play]:
    play, pair = terms.rules.play, _cards("8 8")
    drawn = suited(("J", "6", "A", "9", "5", "Q")[n % 6] for n in range(terms.draw))
    says = f"Draw {some(terms.draw, 'card')}" if play.draw else "Draw"
    yield Play(True, f"{says}, and end with one discard.", draws=drawn, discards=("4C",))
    if play.pickup is None:
        yield Play(False, "No melding before you draw.", lays=(_cards("8 8 8"),), drawn=False)
    elif not play.pickup:
        yield Play(False, "Even a pair can’t take the pile.", top="8D", lays=(pair,))
    else:
        yield Play(True, "Or take the pile: your pair matches its top.", top="8D", lays=(pair,))
        if terms.take_onto_meld:
            says = "With an open meld of eights, you need no pair."
            yield Play(True, says, melds=(_cards("8 8 8"),), top="8D")
        says = "The pair must be natural: a wild won’t do."
        yield Play(False, says, top="8D", lays=(_cards("8 2"),))


def first_meld(terms: Terms) -> Iterator[Play]:
    minimum = terms.rules.minimum.needed(1, 0)
    if isinstance(minimum, str):
        return
    values = terms.rules.cards
    # Starting from the kings takes more than one meld, which shows that they add up.
    ranks = sorted(plain_ranks(terms), key=lambda rank: rank == "A")
    if sum(values[rank] for rank in ranks[:_MOST_MELDS_SHOWN]) * SMALLEST_MELD < minimum:
        ranks, size = plain_ranks(terms), BOOK_SIZE - 1
    else:
        size = SMALLEST_MELD
    lays: list[Cards] = []
    for rank in ranks[:_MOST_MELDS_SHOWN]:
        lays.append(suited([rank] * size))
        if _worth(terms, lays) >= minimum:
            break
    else:
        yield _first_meld_example(terms, lays, minimum)
        return
    yield _first_meld_example(terms, lays, minimum)
    short = lays[:-1] or [suited([plain_ranks(terms)[-1]] * SMALLEST_MELD)]
    if _worth(terms, short) < minimum:
        yield _first_meld_example(terms, short, minimum)
    else:
        yield Play(False, "A pair is not yet a meld.", lays=(_cards("A A"),), first_meld=True)


def _worth(terms: Terms, lays: list[Cards]) -> int:
    return sum(terms.values[card] for lay in lays for card in lay)


def _first_meld_example(terms: Terms, lays: list[Cards], minimum: int) -> Play:
    worth = _worth(terms, lays)
    parts = " + ".join(figure(_worth(terms, [lay])) for lay in lays)
    total = f"{parts} = {figure(worth)}" if lays[1:] else f"Worth {parts}"
    verdict = "enough for" if worth >= minimum else "short of"
    says = f"{total}: {verdict} {figure(minimum)}." if minimum else "Any meld will do."
    return Play(worth >= minimum, says, lays=tuple(lays), first_meld=True)


def threes(terms: Terms) -> Iterator[Play]:
    rules = terms.rules
    if terms.red_three_row:
        yield Play(True, "Lay it down alone, and draw again.", draws=("3H",), lays=(("3H",),))
    else:
        yield Play(True, "Get rid of a red three by discarding it.", discards=("3H",))
    if rules.threes_in_books:
        three = rules.threes_in_books[0]
        yield Play(True, f"{capital(plural(three))} make a meld.", lays=(suited([three] * 3),))
        yield Play(False, "Threes take no wild cards.", lays=(_mixed(three, 2, 1),))
    elif terms.black_threes_go_out:
        says = "Black threes are melded only as you go out, not with cards to spare."
        yield Play(False, says, lays=(_BLACK_THREES,), keeps=("9H", "6C"))
    elif has_odd_books(rules):
        yield Play(False, "A three is not wild.", lays=(_cards("K K black3"),))
    else:
        yield Play(False, "Black threes never make a meld.", lays=(_BLACK_THREES,))


def foot(terms: Terms) -> Iterator[Play]:
    _, *later = piles(terms.rules)
    jacks = (_cards("J J J"),)
    says = f"Your hand is empty: pick up your {later[0]} and play on."
    yield Play(True, says, lays=jacks, keeps=(), picks_up=later[0])
    if books_needed(terms):
        says = f"In your {later[-1]}, without the {terms.book_word}s to go out, keep two cards."
        yield Play(False, says, lays=jacks, keeps=("6C",), last_pile=True)


def going_out(terms: Terms) -> Iterator[Play]:
    rules, needed = terms.rules, books_needed(terms)
    books = tuple(suited(book_ranks(terms, kind)) for kind in needed)
    out = Play(True, "", books=books, discards=("6C",), keeps=(), last_pile=True)
    can_be_shown = len(books) <= _MOST_BOOKS_SHOWN and terms.needs == rules.books_to_go_out(1)
    if not can_be_shown or not terms.has_books(terms.rows_held(needed, 0)):
        return
    had = [needs_in_words(rules, terms.needs)] if books else []
    had += ["your partner’s yes"] if rules.play.ask_partner else []
    says = f"With {', and '.join(had)}, your" if had else "Your"
    yield out._replace(says=f"{says} last card ends the round.")
    if terms.black_threes_go_out:
        yield out._replace(says="As you go out, you may meld black threes.", lays=(_BLACK_THREES,))
    if books:
        yield out._replace(right=False, says=f"One {terms.book_word} short.", books=books[:-1])
    elif rules.play.ask_partner:
        yield out._replace(right=False, says="You haven’t asked your partner.", asked=False)
    elif piles(rules)[1:]:
        says = f"You can’t go out from your hand: your {piles(rules)[1]} comes next."
        yield out._replace(right=False, says=says, last_pile=False)


class Count(NamedTuple):
    """An example of scoring: some cards, the `points` claimed, and whether the claim is `right`."""

    right: bool
    says: str
    points: int
    book: Cards = ()
    melded: Cards = ()
    left: Cards = ()


def scoring(terms: Terms) -> Iterator[Count]:
    word = terms.book_word
    clean, dirty = (terms.book_points("K", has_wilds=wilds) for wilds in (False, True))
    kings, mixed = _mixed("K", BOOK_SIZE, 0), _mixed("K", BOOK_SIZE - 1, 1)
    if clean:
        yield Count(True, f"No wilds: this {word} earns {figure(clean)}.", clean, kings)
        if dirty != clean and terms.may_mix("K", BOOK_SIZE - 1, 1):
            says = f"Not {figure(clean)}: with a wild in it, it earns {figure(dirty)}."
            yield Count(False, says, clean, mixed)
        else:
            yield Count(False, f"Six cards are no {word}, and earn no bonus.", clean, kings[1:])
    if wild := WILD in terms.ranks and terms.book_points(WILD, has_wilds=True):
        wilds = suited(book_ranks(terms, (WILD, True)))
        yield Count(True, f"Seven wilds earn {figure(wild)}.", wild, wilds)


def card_values(terms: Terms) -> Iterator[Count]:
    melded, left = _cards("K K K"), _cards("A 5 joker")
    gain, cost = _worth(terms, [melded]), _worth(terms, [left])
    yield Count(True, f"These add {figure(gain)}.", gain, melded=melded)
    if cost:
        yield Count(False, f"These don’t add {figure(cost)}: they cost it.", cost, left=left)
