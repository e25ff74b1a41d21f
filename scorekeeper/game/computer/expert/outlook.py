"""Expert's estimates of how long the round will last, and what cards are worth in that time."""

from functools import cached_property
from math import exp, sqrt

from scorekeeper.game.cards import IN_A_DECK, NATURALS, THREES, WILDS, in_a_deck
from scorekeeper.game.computer import plays
from scorekeeper.game.computer.expert.weights import Weights
from scorekeeper.game.computer.plan import Melded, Plan
from scorekeeper.game.melding import WILD
from scorekeeper.game.rules import ALL_BOOKS, BOOK_SIZE

# With fewer turns left than this, a wild is worth less than `Weights.wild_floor`.
_TURNS_TO_USE_A_WILD = 2
# The turns that it takes to reach a waiting pile and play from it.
_TURNS_TO_USE_A_PILE = 4
_MOVES_IN_A_TURN = 4


def chance_of(needed: int, expected: float) -> float:
    """Estimates the chance of getting at least `needed` cards, when the average is `expected`."""
    if needed <= 0:
        return 1
    if expected <= 0:
        return 0
    # The square root of a count of rare cards is close to normal, with a fixed spread.
    return 1 / (1 + exp(3.1 * (sqrt(needed - 0.3) - sqrt(expected))))


def books_expected(cards: int, expected: float) -> float:
    """Estimates the books made from `cards` of one rank, if `expected` more come on average."""
    made, loose = divmod(cards, BOOK_SIZE)
    needed = BOOK_SIZE - loose
    return made + chance_of(needed, expected) + chance_of(needed + BOOK_SIZE, expected)


def cards_missing(side: Melded) -> int:
    """Returns the fewest cards that a side must lay to finish the books required to go out."""
    if not (lacking := side.lacking()):
        return 0
    rows, ranks, missing = side.terms.book_rows, sorted(side.open, key=side.room), 0
    # Dirty books can be made from any meld, so they get the melds that are left over.
    for row in sorted(lacking, key=lambda row: row in ("dirty", ALL_BOOKS)):
        if row in ("dirty", ALL_BOOKS):
            hopes = [rank for rank in ranks if rank != WILD]
        else:
            hopes = [rank for rank in ranks if rows[rank, not side.is_clean(rank)] == row]
        hopes = hopes[: lacking[row]]
        missing += sum(map(side.room, hopes)) + BOOK_SIZE * (lacking[row] - len(hopes))
        ranks = [rank for rank in ranks if rank not in hopes]
    return missing


class Outlook:
    """Expert's estimates for one move: the time left in the round, and the cards still to come."""

    def __init__(self, plan: Plan, weights: Weights) -> None:
        self.plan, self.weights = plan, weights
        self.view, self.terms = view, terms = plan.view, plan.terms
        self.side: int = view["seats"][view["seat"]]["side"]
        self.sides: list[Melded] = [
            plan if index == self.side else Melded(side, terms)
            for index, side in enumerate(view["sides"])
        ]
        # How many players each side has.
        self.partners = terms.seats // terms.sides
        # The chance that the round ends before the player's next turn, and the turns to come.
        self.risk, self.turns = self._time_left()
        # Whether the round is so likely to end that Expert lays whatever will score.
        self.is_last_chance = self.risk >= weights.last_chance

    def _time_left(self) -> tuple[float, float]:
        """Returns the chance that the round ends before Expert plays again, and the turns left."""
        view, terms, weights = self.view, self.terms, self.weights
        # The stock can't outlast the others' draws, allowing one card to replace a red three.
        if view["stock"] <= terms.draw * (terms.seats - 1) + 1:
            return 1, 0
        missing = {
            index: cards_missing(side)
            for index, side in enumerate(self.sides)
            if index != self.side or not terms.must_ask
        }
        lately = view["moves"][-_MOVES_IN_A_TURN * terms.seats :]
        asked = {move["seat"] for move in lately if move["do"] == "ask"}
        # At the latest, the round ends when the stock does.
        goes_on, turns = 1.0, view["stock"] / (terms.draw * terms.seats)
        for index, seat in enumerate(view["seats"]):
            if index == view["seat"] or seat["side"] not in missing:
                continue
            short = missing[seat["side"]]
            if not seat["waiting"]:
                fall = weights.out_fall_per_card * max(seat["hand"] - 1, 0)
                fall += weights.out_fall_per_missing * short
                chance = weights.out_chance * exp(-fall)
                if index in asked:
                    chance = max(chance, weights.out_after_asking)
                goes_on *= 1 - min(chance, 1)
            shedding = weights.turns_per_pile * seat["waiting"]
            shedding += weights.turns_per_card * seat["hand"]
            building = weights.turns_per_missing * short * 4 / (terms.draw * self.partners)
            turns = min(turns, weights.turns_at_least + max(shedding, building))
        return 1 - goes_on, turns

    @cached_property
    def stuck(self) -> int:
        return plays.stuck_cards(self.plan)

    @cached_property
    def unseen(self) -> dict[str, int]:
        """How many cards of each rank are neither on the table nor in Expert's hand."""
        decks, plan = self.terms.decks, self.plan
        unseen = {rank: decks * IN_A_DECK[rank] - plan.count(rank) for rank in NATURALS}
        unseen[WILD] = decks * in_a_deck(WILDS) - len(plan.wilds)
        for side in self.sides:
            for rank, (naturals, wilds) in (*side.open.items(), *side.books):
                unseen[WILD] -= wilds
                if rank in unseen:
                    unseen[rank] -= naturals
        return unseen

    @cached_property
    def unseen_cards(self) -> int:
        laid = sum(side.red_threes for side in self.sides)
        return max(sum(self.unseen.values()) + self.terms.decks * in_a_deck(THREES) - laid, 1)

    def unplayed(self, side: int) -> tuple[int, int]:
        """Counts a side's hidden cards: (in hands other than Expert's, in piles not picked up)."""
        sizes, in_hands, waiting = [*self.terms.piles.values()], 0, 0
        for index, seat in enumerate(self.view["seats"]):
            if seat["side"] == side:
                in_hands += seat["hand"] if index != self.view["seat"] else 0
                waiting += sum(sizes[len(sizes) - seat["waiting"] :])
        return in_hands, waiting

    def to_come(self, side: int, turns: float) -> tuple[float, float]:
        """Estimates how many unseen cards, of any rank, a side can play within `turns` turns.

        Returns two totals. Multiply the first by a natural rank's share of the unseen cards to
        predict that rank, and the second by the wilds' share to predict wilds.
        """
        in_hands, waiting = self.unplayed(side)
        reached = waiting * min(turns / _TURNS_TO_USE_A_PILE, 1)
        # The others play once more before this player's next turn.
        draws = self.terms.draw * (turns * self.partners + (self.partners - 1) / 2)
        # A hand that could have laid its wilds on a wild meld has none left.
        held_wilds = 0 if WILD in self.sides[side].open else in_hands
        naturals = in_hands + reached + draws * self.weights.naturals_per_draw
        return naturals, held_wilds + reached + draws * self.weights.wilds_per_draw

    @cached_property
    def _own_to_come(self) -> tuple[float, float]:
        return self.to_come(self.side, self.turns)

    def expected(self, rank: str) -> float:
        """Estimates how many more cards of a rank Expert's side will get in this round."""
        return self._own_to_come[rank == WILD] * self.unseen.get(rank, 0) / self.unseen_cards

    def toward_book(self, plan: Plan, rank: str, cards: int = 1) -> float:
        """Estimates the book points, per card, that `cards` cards of this rank in hand will add."""
        have, expected = BOOK_SIZE - plan.room(rank) + plan.count(rank), self.expected(rank)
        gain = books_expected(have, expected) - books_expected(have - cards, expected)
        has_wilds = rank == WILD or not plan.is_clean(rank)
        return gain * self.terms.book_points(rank, has_wilds=has_wilds) / cards

    def wild_price(self, plan: Plan, cards: int) -> float:
        """Estimates the points lost by spending `cards` wilds on melds of naturals."""
        floor = self.weights.wild_floor * min(self.turns / _TURNS_TO_USE_A_WILD, 1)
        if not cards or WILD not in self.terms.ranks:
            return cards * floor
        return cards * max(floor, self.toward_book(plan, WILD, cards))
