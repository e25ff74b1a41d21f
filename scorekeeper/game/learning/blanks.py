"""A deal of blank cards. Each card is chosen only when the guided round's script first uses it."""

from collections import Counter
from dataclasses import dataclass

from scorekeeper.game.playing.deck import RANK_OF, RED_THREES, WILD_CARDS, Deal, deal_out, shuffled
from scorekeeper.game.playing.terms import Terms


class OutOfCardsError(Exception):
    """The decks or the stock can't supply what the round calls for."""


@dataclass(eq=False)
class Slot:
    """A place in the deal. `card` is empty until a card has been assigned to it."""

    card: str = ""

    @property
    def rank(self) -> str:
        return RANK_OF.get(self.card, "")


class BlankDeal:
    def __init__(self, terms: Terms) -> None:
        self._unused = shuffled("a first round", terms.decks)
        self._sizes = sizes = terms.piles.values()
        self.piles = [[[Slot() for _ in range(n)] for n in sizes] for _ in range(terms.seats)]
        self.upcard = Slot()
        left = len(self._unused) - terms.seats * sum(sizes) - 1
        self._stock = [Slot() for _ in range(left)]
        self._drawn = 0

    def draw(self) -> Slot:
        if self._drawn == len(self._stock):
            raise OutOfCardsError
        self._drawn += 1
        return self._stock[self._drawn - 1]

    def unused(self) -> Counter[str]:
        """Counts the cards that are not assigned yet, by rank."""
        return Counter(RANK_OF[card] for card in self._unused)

    def assign(self, slot: Slot, rank: str) -> Slot:
        """Gives a blank slot an unused card of this rank, and returns the slot."""
        if not slot.card:
            slot.card = next((card for card in self._unused if RANK_OF[card] == rank), "")
            if not slot.card:
                raise OutOfCardsError
            self._unused.remove(slot.card)
        return slot

    def deal(self) -> Deal:
        """Fills the remaining blanks with unused cards, and returns the finished deal."""
        held = [slot for piles in self.piles for pile in piles for slot in pile]
        blank = [slot for slot in (self.upcard, *held, *self._stock) if not slot.card]
        # A stray red three would be replaced from the stock, and shift every later draw.
        reached = len(blank) - (len(self._stock) - self._drawn)
        harmless = [card for card in self._unused if card not in RED_THREES | WILD_CARDS][:reached]
        rest = [*self._unused]
        for card in harmless:
            rest.remove(card)
        for slot, card in zip(blank, (*harmless, *rest), strict=True):
            slot.card = card
        cards = (slot.card for slot in (*held, self.upcard, *self._stock))
        return deal_out(cards, len(self.piles), self._sizes)
