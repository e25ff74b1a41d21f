"""Cards with their suits, and the deal."""

from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from scorekeeper.game.cards import NATURALS, WILDS
from scorekeeper.game.melding import THREE, WILD

Cards = tuple[str, ...]

_THREES = {"3S": "black3", "3C": "black3", "3H": "red3", "3D": "red3"}
# Each card's key in the rules' card values, such as "K", "2" or "red3".
RANK_OF = {rank + suit: rank for rank in ("2", *NATURALS) for suit in "SHDC"}
RANK_OF |= _THREES | {"joker": "joker"}
# The rank that each card melds under: "wild" for jokers and twos, and "3" for any three.
MELD_RANK_OF = {
    card: WILD if rank in WILDS else THREE if card in _THREES else rank
    for card, rank in RANK_OF.items()
}
DECK = (*RANK_OF, "joker")
WILD_CARDS = frozenset(card for card in DECK if RANK_OF[card] in WILDS)
RED_THREES = frozenset(card for card in DECK if RANK_OF[card] == "red3")

_NAMES = {"A": "ace", "K": "king", "Q": "queen", "J": "jack", "10": "ten", "9": "nine"}
_NAMES |= {"8": "eight", "7": "seven", "6": "six", "5": "five", "4": "four", "2": "two"}
_NAMES |= {THREE: "three", "black3": "black three", "red3": "red three"}


class Deal(NamedTuple):
    """A round's cards before anything is played, red threes included."""

    # For each seat, its piles with the hand first.
    piles: tuple[tuple[Cards, ...], ...]
    upcard: str
    # Top card first.
    stock: Cards

    @property
    def cards(self) -> list[str]:
        """Every card in the order of dealing: each seat's piles, the upcard, and the stock."""
        held = (card for piles in self.piles for pile in piles for card in pile)
        return [*held, self.upcard, *self.stock]


def deal_out(cards: Iterable[str], seats: int, sizes: Collection[int]) -> Deal:
    """Deals the cards in order: piles of these sizes to each seat, then the upcard and stock."""
    rest = iter(cards)
    piles = tuple(tuple(tuple(islice(rest, size)) for size in sizes) for _ in range(seats))
    return Deal(piles, next(rest, ""), tuple(rest))


def shuffled(shuffle: str, decks: int) -> list[str]:
    """Returns the cards of `decks` decks in random order, using `shuffle` as the seed."""
    # Of all that Random does, only `random()` is promised to repeat in every Python version.
    chance = Random(shuffle).random
    return sorted(DECK * decks, key=lambda _: chance())


def wilds_among(cards: Sequence[str]) -> int:
    return len([card for card in cards if card in WILD_CARDS])


def name_of(rank: str) -> str:
    """Returns a rank as a word, such as "king" or "red three"."""
    return _NAMES.get(rank, rank)


def one_of(rank: str) -> str:
    """Names one card of a rank, such as "a king" or "an eight"."""
    return f"{'an' if name_of(rank)[0] in 'ae' else 'a'} {name_of(rank)}"


def plural(rank: str) -> str:
    return "sixes" if rank == "6" else f"{name_of(rank)}s"
