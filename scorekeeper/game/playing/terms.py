"""Resolves a rule set for one round and number of players, with defaults for unstated rules."""

from collections.abc import Iterable, Mapping

from scorekeeper.game.cards import NATURALS
from scorekeeper.game.melding import THREE, WILD, book_row, wild_limit, with_stand_ins
from scorekeeper.game.playing.deck import DECK, MELD_RANK_OF, RANK_OF
from scorekeeper.game.rules import ALL_BOOKS, MELDED, Rules, in_round
from scorekeeper.game.scoring import ways_out
from scorekeeper.game.tally import Counts
from scorekeeper.game.warnings import still_needed
from scorekeeper.game.words import book_word

# The value in `Terms.melds_as` for a three that can't be melded.
NEVER = "never"


class Terms:
    """The rules resolved for round `number` (from 1), for the engine and the computer players."""

    def __init__(self, rules: Rules, seats: int, sides: int, number: int) -> None:
        self.rules = rules = rules.for_players(seats)
        self.seats, self.sides, self.number = seats, sides, number
        self.book_word = book_word(rules)
        play = with_stand_ins(rules)

        self.decks = play.decks_for(seats) or seats + 1
        sizes = {"hand": play.hand, "knee": play.knee, "foot": play.foot}
        # The size of each pile that a player is dealt, in the order they are played.
        self.piles = {name: size for name, size in sizes.items() if size}
        self.draw = in_round(play.draw or (2,), number)
        # After a discard that empties the hand, the next pile waits for the player's next turn.
        self.foot_waits = bool(play.foot_waits)
        self.must_ask = bool(play.ask_partner) and seats > sides

        # The most cards that come with the discard pile.
        self.pickup = play.pickup if isinstance(play.pickup, int) else self.decks * len(DECK)
        self.take_before_melding = play.pickup_before_meld is not False
        # The pile may be taken without a pair, if its top card joins an open meld.
        self.take_onto_meld = bool(play.pickup_onto_meld)
        red_is_taken = "red3" in rules.threes_in_books and not play.red_three_blocks
        on_top = (*NATURALS, "red3") if red_is_taken else NATURALS
        # The top discards with which the pile may be taken.
        self.takeable = frozenset(card for card, rank in RANK_OF.items() if rank in on_top)

        self.wilds = wild_limit(play)
        self.books_grow = bool(play.books_grow)
        self.books_count_to_minimum = bool(rules.minimum.books_count)
        # Black threes may be melded by a player who is going out. `ranks` and `melds_as` omit that.
        self.black_threes_go_out = bool(rules.going_out.black_threes)
        # The ranks that a meld can have.
        self.ranks = (*NATURALS, *(r for r in (WILD, THREE) if book_row(rules, r, has_wilds=False)))

        # By card, such as "KH": the rank it melds under, its cost if left, and its worth in a meld.
        self.melds_as = {
            card: NEVER if rank == THREE and RANK_OF[card] not in rules.threes_in_books else rank
            for card, rank in MELD_RANK_OF.items()
        }
        self.values = _by_card(rules.cards)
        self.melded_values = _by_card(rules.melded_values)

        # The row of a book, by its rank and whether it holds wilds.
        self.book_rows = {
            (rank, has_wilds): book_row(rules, rank, has_wilds=has_wilds)
            for rank in self.ranks
            for has_wilds in (False, True)
        }
        self.red_three_row = next((line.key for line in rules.lines_of("red3")), None)
        self.out_row = next(iter(ways_out(rules)), None)
        rows = {*self.book_rows.values(), self.red_three_row, self.out_row}
        # This round's points for each row that the engine can score.
        self.points = {x.key: x.worth(number, out=False) for x in rules.lines if x.key in rows}
        self.out_bonus = self.points.get(self.out_row or "", 0)
        # The counts that going out takes. A row that the engine can't score is not required.
        self.needs = {
            key: count
            for key, count in rules.books_to_go_out(number).items()
            if key == ALL_BOOKS or key in rows - {self.out_row}
        }
        # A side counts as having melded at most once, so rules that ask for more can't be met.
        self._has_a_way_out = rules.books_to_go_out(number).get(MELDED, 0) <= 1

    @property
    def last_pile(self) -> str:
        """The name of the last pile that a player picks up, usually "foot"."""
        return [*self.piles][-1]

    def next_pile(self, waiting: int) -> str:
        """Returns the name of the next pile for a player who has `waiting` piles left."""
        return [*self.piles][-waiting]

    def book_points(self, rank: str, *, has_wilds: bool) -> int:
        return self.points.get(self.book_rows[rank, has_wilds] or "", 0)

    def may_mix(self, rank: str, naturals: int, wilds: int) -> bool:
        """Returns whether a meld of this rank may have these numbers of naturals and wilds."""
        if rank not in self.ranks:
            return False
        return not wilds or rank == WILD or (rank != THREE and wilds <= self.wilds.beside(naturals))

    def rows_held(self, books: Iterable[tuple[str, bool]], red_threes: int) -> dict[str, int]:
        """Counts books and red threes by their score sheet rows. A book is (rank, has wilds)."""
        held = {self.red_three_row: red_threes} if self.red_three_row and red_threes else {}
        for book in books:
            if row := self.book_rows[book]:
                held[row] = held.get(row, 0) + 1
        return held

    def lacking(self, held: Counts, books: int) -> dict[str, int]:
        """Returns the books and red threes still needed to go out, such as {"clean": 1}.

        `held` is the side's `rows_held`, and `books` is its total number of books.
        """
        return still_needed(self.rules, self.needs, {**held, ALL_BOOKS: books})

    def has_books(self, held: Counts) -> bool:
        """Returns whether a side that has melded may go out with these counts from `rows_held`."""
        books = sum(count for row, count in held.items() if row != self.red_three_row)
        return self._has_a_way_out and not self.lacking(held, books)


def _by_card(by_rank: Mapping[str, int]) -> dict[str, int]:
    return {card: by_rank[rank] for card, rank in RANK_OF.items()}
