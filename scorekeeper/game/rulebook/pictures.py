"""Lays out the rule book's examples for a page, as labelled heaps of cards."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from scorekeeper.game.playing.deck import RANK_OF, WILD_CARDS, Cards
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.rulebook import examples
from scorekeeper.game.rulebook.examples import Count, Play
from scorekeeper.game.rulebook.samples import cards_in_words, suited
from scorekeeper.game.rulebook.terms import capital, piles
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import listed

FACE_DOWN = "down"
EVERY_CARD = (*RANK_OF, FACE_DOWN)
_A_HAND = "A K K K Q 9 9 7 5 2 joker J 4 8 6 10 10 J 4 Q"


class Heap(NamedTuple):
    """A group of cards that is pictured under one label in the rule book."""

    label: str
    cards: Cards
    # True if the cards are stacked neatly, so that only the top card shows.
    squared: bool = False

    @property
    def shown(self) -> Cards:
        return self.cards[:1] * 5 if self.squared else self.cards

    @property
    def spoken(self) -> str:
        """The heap's cards in words, for a screen reader."""
        if FACE_DOWN in self.cards:
            return "face down"
        return cards_in_words(self.cards)


class Picture(NamedTuple):
    right: bool
    says: str
    heaps: list[Heap]


EXAMPLES: dict[str, Callable[[Terms], Iterable[Play | Count]]] = {
    "melds": examples.melds,
    "turn": examples.turn,
    "first meld": examples.first_meld,
    "threes": examples.threes,
    "foot": examples.foot,
    "going out": examples.going_out,
    "scoring": examples.scoring,
    "card values": examples.card_values,
}


def pictures(rules: Rules, topic: str) -> list[Picture]:
    """Returns the pictured examples for the chapter with this topic."""
    terms = Terms(rules, 4, 2, 1)
    if topic == "table":
        return _deal(terms)
    shown = EXAMPLES[topic](terms) if topic in EXAMPLES else ()
    return [Picture(each.right, each.says, _heaps(terms, each)) for each in shown]


def cards_shown(shown: Iterable[Picture]) -> list[str]:
    return sorted({card for each in shown for heap in each.heaps for card in heap.shown})


def _deal(terms: Terms) -> list[Picture]:
    ranks = _A_HAND.split()
    hand = Heap("Hand", suited(ranks[: terms.piles.get("hand", 0)]))
    if not (later := piles(terms.rules)[1:]):
        return [Picture(True, "Only you see your hand.", [hand])]
    down = [Heap(capital(pile), (FACE_DOWN,), squared=True) for pile in later]
    peeked = Heap(capital(later[-1]), suited(ranks[-5:]))
    return [
        Picture(True, f"Pick up your hand, and leave your {listed(later)}.", [hand, *down]),
        Picture(False, f"No looking at your {later[-1]} until you reach it.", [peeked]),
    ]


def _heaps(terms: Terms, example: Play | Count) -> list[Heap]:
    if isinstance(example, Count):
        heaps = [Heap("", example.book), Heap("Melded", example.melded)]
        heaps.append(Heap("Left in hand", example.left))
    else:
        heaps = [_book(terms, book) for book in example.books]
        heaps += [Heap("Your meld", meld) for meld in example.melds]
        heaps += [Heap("Top discard", (example.top,))] if example.top else []
        heaps.append(Heap("Draw", example.draws))
        alone = not (example.books or example.top or example.draws or example.keeps is not None)
        heaps += [Heap("" if alone else "Lay", lay) for lay in example.lays]
        heaps += [Heap("Discard", example.discards), Heap("Keep", example.keeps or ())]
        if example.picks_up:
            heaps.append(Heap(capital(example.picks_up), (FACE_DOWN,), squared=True))
    return [heap for heap in heaps if heap.cards]


def _book(terms: Terms, cards: Cards) -> Heap:
    """Returns a book's heap, with a red card on top if it has no wilds, and else a black one."""
    has_wilds = not WILD_CARDS.isdisjoint(cards)
    return Heap(capital(terms.book_word), cards[has_wilds:] + cards[:has_wilds], squared=True)
