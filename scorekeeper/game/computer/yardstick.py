"""A simple player that the levels are measured against. Its moves must never change.

It never melds threes or adds to a finished book. It asks its partner whenever it is about to go
out, and always answers yes.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from scorekeeper.game.cards import NATURALS, WILDS
from scorekeeper.game.computer.plan import Melded
from scorekeeper.game.melding import WILD, fewest_to_keep
from scorekeeper.game.playing.deck import RANK_OF
from scorekeeper.game.playing.position import Move
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.playing.view import View
from scorekeeper.game.rules import BOOK_SIZE, RANK_BOOKS, SMALLEST_MELD

# The rank of a meld, and the ranks of the cards to lay on it.
_Lay = tuple[str, list[str]]

# The chance that the yardstick leaves a pile which it could take.
_PASSES_THE_PILE = 0.3
# Each round, a seat picks a hand size in this range, from which it spends wilds to empty the hand.
_HURRY_AT = (3, 7)
# Unless going out takes a wild book, a meld of wilds is started only with this many.
_WILDS_TO_SPARE = 6


class Yardstick:
    """The yardstick player for one game. Call it with any seat's view to get that seat's move."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self.hurry_at: dict[tuple[int, int], int] = {}

    def __call__(self, view: View, terms: Terms) -> Move:
        if view["phase"] == "answer":
            return {"do": "answer", "yes": True}
        turn = _Turn(view, terms)
        if view["phase"] == "draw":
            if turn.would_take() and self.chance.random() >= _PASSES_THE_PILE:
                rank = RANK_OF[view["top"]]
                return {"do": "take", "melds": turn.with_suits([(rank, [rank, rank])])}
            return {"do": "draw"}

        key = view["round"], view["seat"]
        if key not in self.hurry_at:
            self.hurry_at[key] = self.chance.randint(*_HURRY_AT)
        lays = turn.lays(self.hurry_at[key])
        kept = len(turn.hand) - sum(len(cards) for _, cards in lays)
        if turn.in_last_pile and kept < 2 and view["leave"] is None:
            return {"do": "ask"}
        if lays:
            return {"do": "meld", "melds": turn.with_suits(lays)}
        return {"do": "discard", "card": view["hand"][turn.hand.index(self._discard(turn.held))]}

    def _discard(self, held: Counter[str]) -> str:
        """Returns the rank to discard: a three, else the scarcest natural in hand, else a wild."""

        def usefulness(rank: str) -> tuple[bool, bool, int, float]:
            return rank in WILDS, rank in NATURALS, held[rank], self.chance.random()

        return "red3" if held["red3"] else min(held, key=usefulness)


class _Turn(Melded):
    """The yardstick's hand and melds in one view. Cards are held as ranks, without suits."""

    def __init__(self, view: View, terms: Terms) -> None:
        seat = view["seats"][view["seat"]]
        super().__init__(view["sides"][seat["side"]], terms)
        self.view, self.in_last_pile = view, not seat["waiting"]
        self.hand = [RANK_OF[card] for card in view["hand"]]
        self.held = Counter(self.hand)
        self.wilds = [rank for rank in self.hand if rank in WILDS]
        self.may_go_out = self.has_books()

    def would_take(self) -> bool:
        top, count = RANK_OF.get(self.view["top"], ""), min(self.terms.pickup, self.view["pile"])
        if top not in NATURALS or self.held[top] < 2 or not (self.has_melded and count):
            return False
        if self.may_go_out and self.in_last_pile:
            return False
        return self.room(top) >= SMALLEST_MELD and self._can_spare(SMALLEST_MELD - count)

    def lays(self, hurry_at: int) -> list[_Lay]:
        """Returns the side's first melds, or else its best single lay, or [] if there is none.

        With `hurry_at` cards or fewer, the player spends wilds to empty the hand.
        """
        if not self.has_melded:
            lays = self._first_melds()
            return lays if self._can_spare(sum(len(cards) for _, cards in lays)) else []
        wants_an_empty_hand = not self.in_last_pile or self.may_go_out
        choices = self._choices(hurry=wants_an_empty_hand and len(self.hand) <= hurry_at)
        return next(([lay] for lay in choices if self._can_spare(len(lay[1]))), [])

    def with_suits(self, lays: list[_Lay]) -> list[dict[str, Any]]:
        """Turns lays of ranks into a move's lays, by picking real cards from the hand."""
        ranks, cards = [*self.hand], [*self.view["hand"]]

        def pick(rank: str) -> str:
            index = ranks.index(rank)
            del ranks[index]
            return str(cards.pop(index))

        return [{"rank": rank, "cards": [pick(each) for each in laid]} for rank, laid in lays]

    def _first_melds(self) -> list[_Lay]:
        """Returns melds that reach the minimum with as few wilds as will do, or [] if none do."""
        held, values = self.held, self.terms.rules.cards
        wilds = sorted(self.wilds, key=values.__getitem__)
        lays = [(r, [r] * min(held[r], BOOK_SIZE)) for r in NATURALS if held[r] >= SMALLEST_MELD]
        pairs = self._pairs()
        while sum(values[card] for _, cards in lays for card in cards) < self.view["minimum"]:
            if not (pairs and wilds):
                return []
            rank = pairs.pop(0)
            lays.append((rank, [rank, rank, wilds.pop()]))
        return lays

    def _choices(self, *, hurry: bool) -> Iterator[_Lay]:
        """Yields the legal lays, best first. With `hurry`, wilds are spent to empty the hand."""
        for rank in NATURALS:
            if self.held[rank] >= (count := 1 if rank in self.open else SMALLEST_MELD):
                yield rank, [rank] * count
        if not (wilds := self.wilds):
            return
        needs_wild_book = self._lacking("wild") > 0
        enough = SMALLEST_MELD if needs_wild_book else _WILDS_TO_SPARE
        if WILD in self.open:
            yield WILD, wilds[:1]
        elif WILD in self.terms.ranks and len(wilds) >= enough:
            yield WILD, wilds[:SMALLEST_MELD]
        if needs_wild_book and not hurry:
            return
        ranks = sorted(self.open, key=self.room)
        ranks = [rank for rank in ranks if rank != WILD and not self._is_kept_clean(rank)]
        for rank in ranks:
            if (room := self.room(rank)) <= len(wilds) and self._takes_wilds(rank, room):
                yield rank, wilds[:room]
        if hurry:
            yield from ((rank, [rank, rank, wilds[0]]) for rank in self._pairs())
            yield from ((rank, wilds[:1]) for rank in ranks if self._takes_wilds(rank, 1))

    def _pairs(self) -> list[str]:
        """Returns the ranks of the pairs in the hand that a wild would make into a new meld."""
        if not self.terms.wilds.within(BOOK_SIZE):
            return []
        return [rank for rank in NATURALS if self.held[rank] == 2 and rank not in self.open]

    def _can_spare(self, cards: int) -> bool:
        if not self.in_last_pile:
            return True
        may_go_out = self.may_go_out and self.view["leave"] is not False
        return len(self.hand) - cards >= fewest_to_keep(self.terms.rules, may_go_out=may_go_out)

    def _lacking(self, row: str) -> int:
        """Returns how many more books of kind `row`, such as "clean", the side needs to go out."""
        needed = self.terms.rules.books_to_go_out(self.terms.number).get(row, 0)
        return max(needed - self.rows_held().get(row, 0), 0)

    def _takes_wilds(self, rank: str, more: int) -> bool:
        naturals, wilds = self.open[rank]
        return self.terms.may_mix(rank, naturals, wilds + more)

    def _is_kept_clean(self, rank: str) -> bool:
        """Returns whether to keep wilds off this meld, to make a clean book that is needed."""
        if any(of == rank and self._lacking(row) for row, of in RANK_BOOKS.items()):
            return True
        clean = sorted(filter(self.is_clean, self.open), key=self.room)
        return rank in clean[: self._lacking("clean")]
