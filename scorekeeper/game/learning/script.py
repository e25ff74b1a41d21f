"""Finds the guided round's deal and moves, by playing it through once with blank cards.

The learner is seat 0 of four. A card gets its rank only when a player lays it, so the same method
fits any pile sizes, any minimum and any books to go out.
"""

from collections import Counter
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from scorekeeper.game.cards import NATURALS
from scorekeeper.game.learning.blanks import BlankDeal, OutOfCardsError, Slot
from scorekeeper.game.learning.targets import Target, learners_targets, spare_targets
from scorekeeper.game.melding import THREE
from scorekeeper.game.playing.deck import Deal
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.rulebook.samples import plain_ranks
from scorekeeper.game.rules import BOOK_SIZE, SMALLEST_MELD

SEATS, SIDES = 4, 2
LEARNER, PARTNER = 0, 2
_MOST_TURNS_EACH = 12
# Early melds stop short of a book, which is a later lesson.
_EARLY_MELD = 5
_EARLIEST_TURN_OUT = 4
# The cards usually kept in the hand: a discard, and a pair that waits for a third card.
_KEPT = 3


class Step(NamedTuple):
    """One move of the script."""

    do: str
    # Each meld rank that the move lays on, with all the side's cards in that rank afterwards.
    melded: tuple[tuple[str, Counter[str]], ...] = ()
    # The rank discarded, and the cards that stay in the hand.
    discard: str = ""
    kept: tuple[Slot, ...] = ()


class Script(NamedTuple):
    deal: Deal
    # Every seat's turns, in playing order.
    turns: list[list[Step]]


@lru_cache(maxsize=16)
def script_for(terms: Terms) -> Script:
    """Builds the guided round's deal and moves. The script ends early if the cards run out."""
    rehearsal = _Rehearsal(terms)
    with suppress(OutOfCardsError):
        rehearsal.play()
    return Script(rehearsal.blanks.deal(), rehearsal.turns)


class _Rehearsal:
    """Plays the round with blank cards, and records each turn's steps."""

    def __init__(self, terms: Terms) -> None:
        self.terms, self.blanks = terms, BlankDeal(terms)
        self.hands = [[*piles[0]] for piles in self.blanks.piles]
        self.waiting = [piles[1:] for piles in self.blanks.piles]
        self.pile = [self.blanks.upcard]
        ours = learners_targets(terms)
        self.targets = [ours, spare_targets(terms, plain_ranks(terms)[::-1])]
        # The books that teach the minimum, wilds, taking the pile and starting a new meld.
        self.first, self.mixed, self.pair, self.fresh = ours[:4]
        minimum = terms.rules.minimum.needed(1, 0)
        self.minimum = minimum if isinstance(minimum, int) else 0
        self.pile_to_teach = bool(terms.pickup)
        self.red_three_to_teach = True
        self.turns: list[list[Step]] = []
        self.seat = LEARNER

    @property
    def hand(self) -> list[Slot]:
        return self.hands[self.seat]

    @property
    def own_targets(self) -> list[Target]:
        return self.targets[self.seat % SIDES]

    def play(self) -> None:
        # The upcard is of a rank that the partner will meld, and the learner holds no pair of.
        ranks = (target.rank for target in self._partners_targets())
        self.blanks.assign(self.blanks.upcard, next(rank for rank in ranks if rank in NATURALS))
        for number in range(1, _MOST_TURNS_EACH + 1):
            for seat in range(SEATS):
                self.seat = seat
                self.turns.append([])
                if seat == LEARNER:
                    self._learners_turn(number)
                else:
                    self._computers_turn(number)
                if not self.hand:
                    if not self.waiting[seat]:
                        return
                    self.hand.extend(self.waiting[seat].pop(0))

    def _learners_turn(self, number: int) -> None:
        has_melded = _has_melded(self.own_targets)
        # Cards kept from last turn go on a new meld, or the learner could have laid them then.
        new_meld = [target for target in self._by_priority() if not target.laid][:1]
        blank_cards = sum(not slot.card for slot in self.hand)
        held_back = blank_cards > 0 and len(self.hand) < BOOK_SIZE
        if has_melded and self.pile_to_teach and blank_cards >= 2:
            self._take()
            new_meld = [self.fresh]
        else:
            self._draw()
        if not has_melded:
            others = [each for each in self.own_targets if each not in (self.pair, self.fresh)]
            self._open(others, keep=_KEPT + 2 * self.pile_to_teach)
        else:
            # With next turn's draw, what is kept makes a meld and a discard.
            last_cards = max(_KEPT, SMALLEST_MELD + 2 - self.terms.draw)
            keep = 1 if self.waiting[LEARNER] else last_cards
            if not self.waiting[LEARNER] and number >= _EARLIEST_TURN_OUT and self._has_books():
                self.turns[-1] += [Step("ask")] * self.terms.must_ask
                keep = 1
            begun = [target for target in self.own_targets if target.laid]
            self._lay_each(begun, keep, blanks=False)
            self._lay_each(new_meld * held_back, keep)
            self._lay_each(self._by_priority(), keep)
        self._discard(self._blocking_discard())

    def _computers_turn(self, number: int) -> None:
        self._draw()
        has_melded = _has_melded(self.own_targets)
        if self.seat == PARTNER and has_melded:
            keep = 1 if self.waiting[PARTNER] else _KEPT
            self._lay_each([self.first], keep, BOOK_SIZE - 1)
            size = _EARLY_MELD if number == 1 else BOOK_SIZE
            self._lay_each(self._partners_targets(), keep, size)
        elif self.seat != PARTNER and number > 1 and not has_melded:
            self._open(self.own_targets[:3], keep=_KEPT + 1)
        # The learner will take these discards, to finish a book and start a meld.
        for_the_pile = {1: self.first, PARTNER: self.fresh, 3: self.pair}
        if self.pile_to_teach and _has_melded(self.targets[0]):
            self._discard(for_the_pile[self.seat].rank)
        elif self.seat == SEATS - 1:
            self._discard(self._blocking_discard())
        else:
            self._discard(self._unwanted_rank())

    def _partners_targets(self) -> list[Target]:
        taught = [self.first, self.mixed, *[self.pair, self.fresh] * self.pile_to_teach]
        return [target for target in self._by_priority() if target not in taught]

    def _has_books(self) -> bool:
        return not any(target.needed and target.to_come for target in self.targets[0])

    def _by_priority(self) -> list[Target]:
        return sorted(self.own_targets, key=lambda target: not target.needed)

    def _blocking_discard(self) -> str:
        """Returns the rank to discard to block the pile: a black three, if one is free."""
        wanted = any(target.rank == THREE for target in self.targets[0])
        return "black3" if self.blanks.unused()["black3"] and not wanted else self._unwanted_rank()

    def _unwanted_rank(self) -> str:
        """Returns a rank to discard, if possible one that neither side is collecting."""
        melded = {target.rank for target in chain(*self.targets) if target.laid or target.needed}
        unused = self.blanks.unused()
        return max(plain_ranks(self.terms)[::-1], key=lambda r: (r not in melded, unused[r]))

    def _draw(self) -> None:
        self.turns[-1].append(Step("draw"))
        drawn = [self.blanks.draw() for _ in range(self.terms.draw)]
        row = self.terms.red_three_row
        # A red three that must be discarded waits until the pile is taken, or it would come back.
        if self.seat == LEARNER and self.red_three_to_teach and (row or not self.pile_to_teach):
            self.red_three_to_teach = False
            self.blanks.assign(drawn[0], "red3")
            if row:
                for _ in range(self.terms.needs.get(row, 1) - 1):
                    self.blanks.assign(self.blanks.draw(), "red3")
                drawn[0] = self.blanks.draw()
        self.hand.extend(drawn)

    def _take(self) -> None:
        self.pile_to_teach = False
        count = self.terms.pickup
        self.hand.extend(self.pile[-count:])
        del self.pile[-count:]
        self._lay("take", [(self.pair, SMALLEST_MELD)])

    def _open(self, targets: list[Target], keep: int) -> None:
        """Lays the side's first melds, and keeps `keep` cards in hand if the minimum allows."""
        least = 1 if self.waiting[self.seat] else 2
        for kept in range(keep, least - 1, -1):
            for size in (_EARLY_MELD, BOOK_SIZE - 1, BOOK_SIZE):
                lays, worth = self._lays(targets, kept, size), 0
                for count, (target, cards) in enumerate(lays, 1):
                    worth += sum(self.terms.rules.cards[rank] for rank in target.to_come[:cards])
                    if worth >= self.minimum:
                        self._lay("meld", lays[:count])
                        for lay in lays[count:]:
                            self._lay("meld", [lay])
                        return

    def _lay_each(
        self, targets: list[Target], keep: int, size: int = BOOK_SIZE, *, blanks: bool = True
    ) -> None:
        for lay in self._lays(targets, keep, size, blanks=blanks):
            self._lay("meld", [lay])

    def _lays(
        self, targets: list[Target], keep: int, size: int, *, blanks: bool = True
    ) -> list[tuple[Target, int]]:
        """Returns how many cards to lay on each target book, so that no meld grows past `size`.

        `keep` cards stay in the hand. If `blanks` is false, cards with no rank yet are not used.
        """
        held = Counter(slot.rank for slot in self.hand if slot.card or blanks)
        spare, unused = len(self.hand) - keep, self.blanks.unused()
        building = {target.rank: target for target in reversed(self.own_targets) if target.to_come}
        lays = []
        for target in targets:
            if building.get(target.rank) is not target:
                continue
            fewest = 1 if target.laid else SMALLEST_MELD
            # The very first meld leaves enough cards for the next lesson, which is on wilds.
            saves = target is self.first and not target.laid and spare >= 2 * SMALLEST_MELD
            room = min(size - len(target.laid), spare - SMALLEST_MELD if saves else spare)
            for count in range(room, fewest - 1, -1):
                cards = Counter(target.to_come[:count])
                named = cards - held
                if named.total() <= held[""] and named <= unused:
                    held -= cards + Counter({"": named.total()})
                    unused -= named
                    spare -= count
                    lays.append((target, count))
                    break
        return lays

    def _lay(self, do: str, lays: list[tuple[Target, int]]) -> None:
        melded = []
        for target, count in lays:
            for _ in range(count):
                target.laid.append(self._from_hand(target.to_come.pop(0)).rank)
            alike = (each for each in self.own_targets if each.rank == target.rank)
            melded.append((target.rank, Counter(rank for each in alike for rank in each.laid)))
        self.turns[-1].append(Step(do, tuple(melded)))

    def _from_hand(self, rank: str) -> Slot:
        """Takes a card of this rank from the hand, or gives the oldest blank card that rank."""
        slots = [slot for wanted in (rank, "") for slot in self.hand if slot.rank == wanted]
        if not slots:
            raise OutOfCardsError
        self.hand.remove(slots[0])
        return self.blanks.assign(slots[0], rank)

    def _discard(self, rank: str) -> None:
        """Discards a card whose rank is already chosen, or else a blank card that becomes `rank`.

        A red three is discarded before any other card.
        """
        known = sorted((slot.rank for slot in self.hand if slot.card), reverse=True)
        slot = self._from_hand(known[0] if known else rank)
        self.pile.append(slot)
        self.turns[-1].append(Step("discard", discard=slot.rank, kept=tuple(self.hand)))


def _has_melded(targets: list[Target]) -> bool:
    return any(target.laid for target in targets)
