"""Works out the fewest and the most cards and points that a side's books and melds can hold."""

from scorekeeper.game.cards import IN_A_DECK, NATURALS, THREES, WILDS, ranks_found
from scorekeeper.game.melding import wild_limit
from scorekeeper.game.rules import BOOK_SIZE, BUILT_IN_BOOKS, MELDED, RANK_BOOKS, RANKS, Line, Rules
from scorekeeper.game.scoring import ways_out, went_out
from scorekeeper.game.tally import Counts, Tally, counts_of
from scorekeeper.game.warnings import out_short_of_books

OPEN_MELD = BOOK_SIZE - 1
_SUITS = 4


def _may_hold_cards(line: Line) -> bool:
    """Returns whether a line is a custom book or bonus, which could be made of any cards."""
    if line.kind == "book":
        return line.key not in BUILT_IN_BOOKS and not line.threes
    return line.kind in ("count", "flag") and not line.earned_at_deal


def has_rows_of_any_cards(rules: Rules) -> bool:
    return any(map(_may_hold_cards, rules.lines))


def meldable(rules: Rules) -> tuple[str, ...]:
    """Returns the ranks that can lie on the table."""
    return RANKS if has_rows_of_any_cards(rules) else ranks_found(rules, "melded")


def most_wilds(rules: Rules) -> int:
    """Returns the most wilds that a meld with naturals can hold."""
    limit = wild_limit(rules.play)
    # If the ratio and the stated maximum disagree, take whichever allows more.
    return max(limit.within(BOOK_SIZE), min(limit.most or 0, OPEN_MELD))


def fewest_naturals(rules: Rules) -> int:
    """Returns the fewest naturals in a book that may be dirty."""
    return BOOK_SIZE - max(most_wilds(rules), 1)


class Books:
    """A side's books, counted by what they are made of. `counts` is the `lines` of its tally."""

    def __init__(self, rules: Rules, counts: Counts) -> None:
        self.rules = rules
        held = {line.key: counts.get(line.key, 0) for line in rules.lines_of("book")}
        self.clean, self.dirty, self.wild = (held.get(key, 0) for key in ("clean", "dirty", "wild"))
        # Books of one named rank, clean or not.
        self.of_rank = {rank: held[key] for key, rank in RANK_BOOKS.items() if held.get(key)}
        # Books that may be any seven cards.
        self.other = sum(count for key, count in held.items() if key not in BUILT_IN_BOOKS)
        # How many cards may lie outside the books and the open melds of naturals or wilds.
        self.loose_cards = OPEN_MELD if rules.book_of_threes else 0
        if has_rows_of_any_cards(rules):
            self.loose_cards = (_SUITS + len(THREES)) * OPEN_MELD

    @property
    def count(self) -> int:
        return self.clean + self.dirty + self.wild + sum(self.of_rank.values()) + self.other

    def fewest_points(self) -> int:
        """Returns the least that the cards in these books can be worth."""
        value = self.rules.melded_values
        natural, wild = min(value[rank] for rank in NATURALS), min(value[rank] for rank in WILDS)
        most = BOOK_SIZE - fewest_naturals(self.rules)

        def cheapest(card: int, fewest: int) -> int:
            return min((BOOK_SIZE - wilds) * card + wilds * wild for wilds in (fewest, most))

        return (
            self.clean * BOOK_SIZE * natural
            + self.dirty * cheapest(natural, 1)
            + self.wild * BOOK_SIZE * wild
            + sum(count * cheapest(value[rank], 0) for rank, count in self.of_rank.items())
            + self.other * BOOK_SIZE * min(value.values())
        )

    def most_points(self) -> int:
        """Returns the most that these books and every open meld can be worth."""
        rules, value = self.rules, self.rules.melded_values
        wild, wilds = max(value[rank] for rank in WILDS), most_wilds(rules)
        natural, any_card = max(value[r] for r in NATURALS), max(value[r] for r in meldable(rules))

        def dearest(card: int, size: int) -> int:
            return size * card + wilds * max(wild - card, 0)

        return (
            sum(dearest(value[rank], OPEN_MELD) for rank in NATURALS)
            + (OPEN_MELD + self.wild * BOOK_SIZE) * wild
            + self.clean * BOOK_SIZE * natural
            + (self.dirty + sum(self.of_rank.values())) * dearest(natural, BOOK_SIZE)
            + (self.other * BOOK_SIZE + self.loose_cards) * any_card
        )


def books_among_the_cards(rules: Rules, tally: Tally) -> Books:
    """Returns the books whose cards are included in the tally's melded cards.

    That is every book, or no book if the rules don't score the cards in books.
    """
    return Books(rules, {} if rules.scoring.skips_cards_in_books else counts_of(tally.lines))


def may_have_gone_out(rules: Rules, tally: Tally) -> bool:
    """Returns whether the side may have gone out, which is so unless its tally shows otherwise."""
    return isinstance(tally.lines, int) or not ways_out(rules) or bool(went_out(rules, tally))


def most_books(rules: Rules, tally: Tally, number: int, decks: int) -> Books | None:
    """Returns the largest set of books that a side's tally allows, to bound its melded cards.

    Returns None if there is no such bound, such as when cards may be added to a finished book.
    """
    books = _most_books(rules, tally, number)
    if books and rules.going_out.black_threes and may_have_gone_out(rules, tally):
        if not decks:
            return None
        # Every black three may have been melded on going out, in no book.
        books.loose_cards += decks * IN_A_DECK["black3"]
    return books


def _most_books(rules: Rules, tally: Tally, number: int) -> Books | None:
    rows = {line.key: line for line in rules.lines_of("book")}
    has_own_rows = len(rows) > 1 and any(map(_may_hold_cards, rows.values()))
    if not (has_own_rows or rows.keys() >= {"clean", "dirty"}):
        # Some books have no row to be counted in.
        return None
    uncounted = [line for line in rules.lines if line.kind != "book" and _may_hold_cards(line)]
    books = books_among_the_cards(rules, tally)
    if rules.scoring.skips_cards_in_books:
        return None if uncounted else books
    if isinstance(tally.lines, int):
        cheapest = min(min(line.worths(number)) for line in rows.values())
        extra = rules.scoring.books_extra
        may_cost = any(_may_cost(line, number) for line in rules.lines)
        if uncounted or cheapest <= 0 or may_cost or (extra and extra.points < 0):
            return None
        books.other = max(tally.lines, 0) // cheapest
    elif any(counts_of(tally.lines).get(line.key) for line in uncounted):
        return None
    if not books.count and out_short_of_books(rules, tally, number):
        # The warning about going out already points at the missing books.
        return None
    return None if books.count and rules.play.books_grow is not False else books


def _may_cost(line: Line, number: int) -> bool:
    """Returns whether this book or bonus can score negative points for a side that has melded."""
    needs_more = any(key != MELDED or n > 1 for key, n in (line.against_unless or {}).items())
    return needs_more or min(*line.worths(number), line.extra.points if line.extra else 0) < 0
