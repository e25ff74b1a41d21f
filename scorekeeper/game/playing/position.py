"""Where every card lies in a round, and whose move it is."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from scorekeeper.game.cards import Section, counts_by_row
from scorekeeper.game.playing.deck import RANK_OF, WILD_CARDS, Cards, Deal
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.tally import Tally

# A move as plain data, such as {"do": "discard", "card": "3S"}.
Move = dict[str, Any]


class Book(NamedTuple):
    rank: str
    cards: Cards

    @property
    def kind(self) -> tuple[str, bool]:
        """The book's rank, and whether it holds wilds."""
        return self.rank, not WILD_CARDS.isdisjoint(self.cards)


class Side(NamedTuple):
    """One side's cards on the table, and the minimum that its first melds must reach."""

    minimum: int
    # The side's score before this round.
    total: int
    melds: Mapping[str, Cards]
    books: tuple[Book, ...] = ()
    red_threes: int = 0

    @property
    def has_melded(self) -> bool:
        return bool(self.melds or self.books)

    @property
    def heaps(self) -> list[tuple[str, Cards]]:
        """The rank and the cards of each open meld, and then of each book."""
        return [*self.melds.items(), *self.books]

    @property
    def cards(self) -> list[str]:
        return [card for _, heap in self.heaps for card in heap]

    def rows_held(self, terms: Terms) -> dict[str, int]:
        """Counts the side's books and red threes by their rows on the score sheet."""
        return terms.rows_held([book.kind for book in self.books], self.red_threes)

    def has_books(self, terms: Terms) -> bool:
        """Returns whether the side has the books, and any red threes, required to go out."""
        return terms.has_books(self.rows_held(terms))

    def lacking(self, terms: Terms) -> dict[str, int]:
        """Returns the books and red threes still needed to go out, such as {"clean": 1}."""
        return terms.lacking(self.rows_held(terms), len(self.books))


class Event(NamedTuple):
    """An automatic step after a move: a red three is laid down, or a knee or foot is picked up."""

    # How many moves had been made, including the one that caused it.
    after: int
    seat: int
    # "red three", or the name of the pile that was picked up.
    what: str


class Position(NamedTuple):
    terms: Terms
    deal: Deal
    # The seat that played first.
    first: int
    hands: tuple[Cards, ...]
    # For each seat, the piles that it has yet to pick up.
    waiting: tuple[tuple[Cards, ...], ...]
    sides: tuple[Side, ...]
    # Top card first.
    stock: Cards
    # Top card last.
    pile: Cards
    # The seat whose turn it is, even while its partner is answering.
    player: int
    drawn: bool = False
    asked: bool = False
    answer: bool | None = None
    moves: tuple[Move, ...] = ()
    events: tuple[Event, ...] = ()
    ended: Literal["out", "stock"] | None = None

    @property
    def phase(self) -> str:
        if self.ended:
            return "over"
        if self.asked and self.answer is None:
            return "answer"
        return "play" if self.drawn else "draw"

    @property
    def turn(self) -> int:
        """The seat that must move."""
        if self.asked and self.answer is None:
            return (self.player + self.terms.sides) % self.terms.seats
        return self.player

    @property
    def leave(self) -> bool | None:
        """Whether the player has permission to go out. None until the partner has answered."""
        return self.answer if self.terms.must_ask else True

    @property
    def side(self) -> Side:
        """The side whose turn it is."""
        return self.sides[self.player % len(self.sides)]

    @property
    def hand(self) -> Cards:
        """The hand of the player whose turn it is."""
        return self.hands[self.player]

    @property
    def can_take_back(self) -> bool:
        """Whether the last move can be undone: it was a meld, and revealed no hidden cards."""
        if self.ended or not self.moves or self.moves[-1]["do"] != "meld":
            return False
        return not (self.events and self.events[-1].after == len(self.moves))

    def left(self, side: int) -> list[str]:
        """Returns a side's leftover cards: its players' hands, and any unplayed knees and feet."""
        seats = range(side, self.terms.seats, self.terms.sides)
        piles = (pile for seat in seats for pile in (self.hands[seat], *self.waiting[seat]))
        return [card for pile in piles for card in pile]

    def tallies(self) -> tuple[Tally, ...]:
        """Returns the tally that each side would have if the round ended now."""
        return tuple(self._tally(side) for side in range(len(self.sides)))

    def _tally(self, index: int) -> Tally:
        side, terms = self.sides[index], self.terms
        held = side.rows_held(terms)
        if self.ended == "out" and self.player % terms.sides == index and terms.out_row:
            held[terms.out_row] = 1
        counted = side._replace(books=()) if terms.rules.scoring.skips_cards_in_books else side
        return Tally(
            lines={line.key: held[line.key] for line in terms.rules.lines if line.key in held},
            melded=self._by_row(counted.cards, "melded"),
            left=self._by_row(self.left(index), "left"),
        )

    def _by_row(self, cards: Iterable[str], section: Section) -> dict[str, int]:
        held = Counter(map(RANK_OF.__getitem__, cards))
        return {row.key: n for row, n in counts_by_row(self.terms.rules, section, held).items()}
