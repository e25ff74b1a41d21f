"""A player's scratch copy of its hand and its side's melds, for trying lays out."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from scorekeeper.game.melding import THREE, WILD
from scorekeeper.game.playing.deck import RANK_OF, wilds_among
from scorekeeper.game.playing.position import Move
from scorekeeper.game.playing.terms import NEVER, Terms
from scorekeeper.game.playing.view import View
from scorekeeper.game.rules import BOOK_SIZE, SMALLEST_MELD
from scorekeeper.game.scoring import books_extra_earned, holdings
from scorekeeper.game.tally import Tally


class Choice(NamedTuple):
    move: Move
    # Why, in a few sentences. They may reveal the hand, so during the round only that seat may
    # see them.
    reason: str

    def with_remark(self, remark: str) -> "Choice":
        """Returns the same move, with a sentence put before its reason."""
        return Choice(self.move, f"{remark} {self.reason}".strip())


# A meld's naturals and wilds, as counts.
Mix = tuple[int, int]
_NO_MELD = (0, 0)


def mix_of(cards: Sequence[str]) -> Mix:
    wilds = wilds_among(cards)
    return len(cards) - wilds, wilds


class Melded:
    """The melds and books that one side has on the table."""

    def __init__(self, side: dict[str, Any], terms: Terms) -> None:
        self.terms = terms
        self.open: dict[str, Mix] = {rank: mix_of(cards) for rank, cards in side["melds"].items()}
        self.books: list[tuple[str, Mix]] = [
            (book["rank"], mix_of(book["cards"])) for book in side["books"]
        ]
        self.red_threes: int = side["red_threes"]

    @property
    def has_melded(self) -> bool:
        return bool(self.open or self.books)

    def room(self, rank: str) -> int:
        """Returns how many more cards would make the open meld of this rank a book."""
        naturals, wilds = self.open.get(rank, _NO_MELD)
        return BOOK_SIZE - naturals - wilds

    def is_clean(self, rank: str) -> bool:
        return not self.open.get(rank, _NO_MELD)[1]

    def rows_held(self) -> dict[str, int]:
        kinds = [(rank, wilds > 0) for rank, (_, wilds) in self.books]
        return self.terms.rows_held(kinds, self.red_threes)

    def has_books(self) -> bool:
        return self.has_melded and self.terms.has_books(self.rows_held())

    def lacking(self) -> dict[str, int]:
        """Returns the books that the side still needs to go out, such as {"clean": 1}."""
        return self.terms.lacking(self.rows_held(), len(self.books))

    def extra_for(self, row: str | None) -> int:
        """Returns the `books_extra` bonus if one more book of kind `row` would earn it, or 0."""
        rules = self.terms.rules
        if not (row and (extra := rules.scoring.books_extra)):
            return 0
        now = Counter(self.rows_held())
        before, after = (
            books_extra_earned(rules, holdings(rules, Tally(rows)))
            for rows in (now, now + Counter([row]))
        )
        return extra.points if after and not before else 0

    def kept_clean(self) -> set[str]:
        """Returns the ranks to keep wilds out of, as their clean books are needed or pay well."""
        terms, lacking = self.terms, self.lacking()
        rows = {rank: terms.book_rows[rank, False] for rank in terms.ranks if rank != WILD}
        named = {
            rank
            for rank, row in rows.items()
            if row in lacking.keys() - {"clean"}
            or terms.points.get(row or "", 0) > 2 * terms.points.get("clean", 0) > 0
        }
        plain = [rank for rank in self.open if rows.get(rank) == "clean" and self.is_clean(rank)]
        for_the_extra = int(self.extra_for("clean") > max(self.extra_for("dirty"), 0))
        hopes = sorted(plain, key=self.room)[: lacking.get("clean", for_the_extra)]
        return {rank for rank in (*named, *hopes) if self.is_clean(rank)}


class Plan(Melded):
    """A scratch copy of a player's hand and melds, on which the computer tries out a move.

    `lay` adds only legal lays, and `choice` turns them into the move.
    """

    def __init__(self, view: View, terms: Terms) -> None:
        seat = view["seats"][view["seat"]]
        super().__init__(view["sides"][seat["side"]], terms)
        self.view = view
        self.minimum: int = view["minimum"]
        self.in_last_pile = not seat["waiting"]
        # The name of the pile that the player picks up next, unless `in_last_pile`.
        self.next_pile = terms.next_pile(seat["waiting"])
        # How many cards must stay in the hand.
        self.keep = 2 if self.in_last_pile else 0
        self.size = len(view["hand"])
        self.held: dict[str, list[str]] = {}
        for card in view["hand"]:
            self.held.setdefault(terms.melds_as[card], []).append(card)
        # Highest value first, since those are laid first.
        self.wilds = sorted(self.held.pop(WILD, ()), key=terms.values.__getitem__, reverse=True)
        self.lays: list[dict[str, Any]] = []
        # What the lays count toward the minimum.
        self.worth = 0
        # Where in `lays` each open meld already has a lay, which further cards join.
        self._lay_at: dict[str, int] = {}
        self._takes_pile = False
        self._books_before = len(self.books)

    def copy(self) -> "Plan":
        twin = object.__new__(Plan)
        vars(twin).update(vars(self))
        twin.open, twin.held, twin._lay_at = {**self.open}, {**self.held}, {**self._lay_at}
        twin.books, twin.lays = [*self.books], [*self.lays]
        return twin

    def continued(self) -> "Plan":
        """Returns a copy with the same hand and melds but empty `lays`, to plan the next move."""
        following = self.copy()
        following.lays, following._lay_at = [], {}
        return following

    @property
    def cards_laid(self) -> list[str]:
        return [card for lay in self.lays for card in lay["cards"]]

    @property
    def new_books(self) -> list[tuple[str, Mix]]:
        """The books that the plan's lays finish."""
        return self.books[self._books_before :]

    @property
    def new_books_worth(self) -> int:
        return sum(self.terms.book_points(r, has_wilds=mix[1] > 0) for r, mix in self.new_books)

    def count(self, rank: str) -> int:
        return len(self.wilds if rank == WILD else self.held.get(rank, ()))

    @property
    def ranks(self) -> list[str]:
        """The ranks in the hand that can be melded at all, wilds aside."""
        return [rank for rank in self.held if rank != NEVER]

    @property
    def spare(self) -> int:
        """How many more cards may be laid, given the number that must stay in the hand."""
        return self.size - self.keep

    def fits(self, rank: str, naturals: int, wilds: int = 0) -> bool:
        """Returns whether laying these numbers of naturals and wilds on this rank is legal."""
        if not 0 < naturals + wilds <= self.spare or wilds > len(self.wilds):
            return False
        had = self.open.get(rank, _NO_MELD)
        size = had[0] + had[1] + naturals + wilds
        if size < SMALLEST_MELD:
            return self._book_to_grow(rank, naturals, wilds) is not None
        return size <= BOOK_SIZE and self.terms.may_mix(rank, had[0] + naturals, had[1] + wilds)

    def _book_to_grow(self, rank: str, naturals: int, wilds: int) -> int | None:
        if self.terms.books_grow:
            for index, (of, had) in reversed(list(enumerate(self.books))):
                fits = of == rank and (had[1] or not wilds)
                if fits and self.terms.may_mix(rank, had[0] + naturals, had[1] + wilds):
                    return index
        return None

    def lay(self, rank: str, naturals: int, wilds: int = 0) -> bool:
        """Lays these numbers of naturals and wilds on a rank. Returns False if that is illegal."""
        if not self.fits(rank, naturals, wilds):
            return False
        cards = self._out_of_hand(rank, naturals, wilds)
        had = self.open.get(rank, _NO_MELD)
        mix = had[0] + naturals, had[1] + wilds
        if sum(mix) < SMALLEST_MELD:
            index = self._book_to_grow(rank, naturals, wilds) or 0
            book = self.books[index][1]
            self.books[index] = rank, (book[0] + naturals, book[1] + wilds)
            self.lays.append({"rank": rank, "cards": cards, "book": True})
            return True
        at = self._lay_at.setdefault(rank, len(self.lays))
        earlier = self.lays[at]["cards"] if at < len(self.lays) else []
        self.lays[at : at + 1] = [{"rank": rank, "cards": earlier + cards}]
        self.open[rank] = mix
        if sum(mix) == BOOK_SIZE:
            self.books.append((rank, self.open.pop(rank)))
            del self._lay_at[rank]
            if self.terms.books_count_to_minimum:
                self.worth += max(self.terms.book_points(rank, has_wilds=mix[1] > 0), 0)
        return True

    @property
    def black_threes(self) -> list[str]:
        """The black threes in the hand, if they could be melded on going out."""
        if not (self.terms.black_threes_go_out and self.in_last_pile):
            return []
        threes = [card for card in self.held.get(NEVER, ()) if RANK_OF[card] == "black3"]
        return threes if len(threes) >= SMALLEST_MELD else []

    def lay_black_threes(self, count: int) -> None:
        """Lays this many black threes. The plan is then legal only if the player goes out."""
        self.held[NEVER] = sorted(self.held[NEVER], key=lambda card: RANK_OF[card] != "black3")
        self.lays.append({"rank": THREE, "cards": self._out_of_hand(NEVER, count, 0)})

    def _out_of_hand(self, rank: str, naturals: int, wilds: int) -> list[str]:
        # Lists are replaced, never changed, because copies of the plan share them.
        held = self.held.get(rank, [])
        cards = held[:naturals] + self.wilds[:wilds]
        self.wilds = self.wilds[wilds:]
        if len(held) > naturals:
            self.held[rank] = held[naturals:]
        elif held:
            del self.held[rank]
        self.size -= len(cards)
        self.worth += sum(map(self.terms.melded_values.__getitem__, cards))
        return cards

    def needs_pair(self, rank: str) -> bool:
        """Returns whether taking the pile with this rank on top needs a pair in the hand."""
        return not (self.terms.take_onto_meld and rank in self.open)

    def with_pile(self) -> "Plan | None":
        """Returns a plan that starts by taking the pile, or None if the pile can't be taken."""
        top, terms = self.view["top"], self.terms
        if top not in terms.takeable or not terms.pickup:
            return None
        rank = terms.melds_as[top]
        needs_pair = self.needs_pair(rank)
        if needs_pair and self.count(rank) < 2:
            return None
        if not (self.has_melded or terms.take_before_melding):
            return None
        plan = self.copy()
        plan._takes_pile, plan.held[rank] = True, [top, *self.held.get(rank, ())]
        plan.size += min(terms.pickup, self.view["pile"])
        naturals = min(SMALLEST_MELD, self.room(rank)) if needs_pair else 1
        return plan if plan.lay(rank, naturals) else None

    def choice(self, reason: str) -> Choice:
        """Returns the plan's lays as a move that melds or takes the pile, with this reason."""
        if not self._takes_pile:
            return Choice({"do": "meld", "melds": self.lays}, reason)
        first, *others = self.lays
        lays = [{"rank": first["rank"], "cards": first["cards"][1:]}, *others]
        return Choice({"do": "take", "melds": lays}, reason)
