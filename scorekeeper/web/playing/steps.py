"""Breaks a round's moves into the steps that everyone at the table saw, in order.

The turn log tells these steps in words, and the page's script shows them as moving cards.
"""

import sys
from typing import Literal, NamedTuple

from scorekeeper.game.playing.deck import Cards
from scorekeeper.game.playing.laying import Lay, laid
from scorekeeper.game.playing.position import Event, Move, Position, Side

Kind = Literal["draw", "take", "lay", "book", "discard", "three", "pick up", "ask", "yes", "no"]


class Step(NamedTuple):
    # How many moves had been made, including the one that this step is part of.
    after: int
    seat: int
    kind: Kind
    # The cards that were seen face up.
    cards: Cards = ()
    # How many cards went into the hand face down.
    unseen: int = 0
    # The rank of the meld that was laid on, or the pile that was picked up, such as "foot".
    name: str = ""
    # Where the cards that were laid are now, from `meld_place` or `book_place`.
    place: str = ""


def meld_place(side: int, rank: str) -> str:
    return f"side-{side}-meld-{rank}"


def book_place(side: int, index: int) -> str:
    return f"side-{side}-book-{index}"


def steps_of(position: Position) -> list[Step]:
    """Returns what has happened in a round, as small steps such as a draw or a discard.

    The steps name only the cards that every player saw.
    """
    onlooker, events = _Onlooker(position), list(position.events)
    for after, move in enumerate((None, *position.moves)):
        if move:
            onlooker.see_move(after, move)
        while events and events[0].after == after:
            onlooker.see_event(events.pop(0))
    return onlooker.steps


class _Onlooker:
    """Turns moves into steps, by tracking the stock's size, the discard pile and the melds."""

    def __init__(self, position: Position) -> None:
        self.terms = position.terms
        self.steps: list[Step] = []
        self.stock, self.pile = len(position.deal.stock), [position.deal.upcard]
        # Lays are replayed one at a time, so the minimum is set too low to refuse any of them.
        self.sides = [Side(-sys.maxsize, 0, {}) for _ in position.sides]

    def see_event(self, event: Event) -> None:
        after, seat, what = event
        if what == "red three":
            self.steps.append(Step(after, seat, "three", unseen=self._from_stock(1)))
        else:
            self.steps.append(Step(after, seat, "pick up", (), self.terms.piles[what], what))

    def see_move(self, after: int, move: Move) -> None:
        seat, kind = move["seat"], move["do"]
        if kind == "draw":
            self.steps.append(Step(after, seat, "draw", unseen=self._from_stock(self.terms.draw)))
        elif kind == "discard":
            self.pile.append(move["card"])
            self.steps.append(Step(after, seat, "discard", (move["card"],)))
        elif kind == "ask":
            self.steps.append(Step(after, seat, "ask"))
        elif kind == "answer":
            self.steps.append(Step(after, seat, "yes" if move["yes"] else "no"))
        for number, lay in enumerate(move.get("melds", ())):
            take = None
            if kind == "take" and number == 0:
                *under, top = self.pile[-self.terms.pickup :]
                del self.pile[-self.terms.pickup :]
                take = Step(after, seat, "take", (top,), len(under))
            self._see_lay(Step(after, seat, "lay", tuple(lay["cards"]), 0, lay["rank"]), lay, take)

    def _from_stock(self, wanted: int) -> int:
        """Takes up to `wanted` cards off the stock's count, and returns how many were taken."""
        count = min(wanted, self.stock)
        self.stock -= count
        return count

    def _see_lay(self, step: Step, lay: Lay, take: Step | None) -> None:
        """Records the step for cards laid on a meld, and another step if they complete a book.

        If the meld also gets the discard pile's top card, `take` is the step that moves that card.
        It is recorded first.
        """
        index = step.seat % self.terms.sides
        before, cards = self.sides[index], step.cards + (take.cards if take else ())
        side = self.sides[index] = laid(self.terms, before, [{**lay, "cards": cards}])
        place = meld = meld_place(index, step.name)
        for number, book in enumerate(side.books):
            if before.books[number : number + 1] != (book,):
                place = book_place(index, number)
        self.steps += [each._replace(place=place) for each in (take, step) if each and each.cards]
        if len(side.books) > len(before.books):
            # The meld has become a book, so the cards of its earlier lays are there too.
            self.steps = [s._replace(place=place) if s.place == meld else s for s in self.steps]
            self.steps.append(step._replace(kind="book", cards=side.books[-1].cards, place=place))
