"""Checks a side's books against its cards on the table. The simplest checks come first."""

from math import inf

from scorekeeper.game.cards import CardRow, counts_by_row
from scorekeeper.game.miscounts.books import (
    Books,
    books_among_the_cards,
    has_rows_of_any_cards,
    may_have_gone_out,
    meldable,
    most_books,
)
from scorekeeper.game.miscounts.deal import DealLimits
from scorekeeper.game.miscounts.enough_cards import too_few_for_the_books
from scorekeeper.game.miscounts.room import too_many_cards, too_many_for_the_room
from scorekeeper.game.rules import BOOK_SIZE, MELDED, SMALLEST_MELD, Line, Rules
from scorekeeper.game.scoring import melded_points
from scorekeeper.game.tally import Tally, counts_of
from scorekeeper.game.warnings import CountWarning, Warnings, lacks_cards, reaches_the_minimum
from scorekeeper.game.words import counted, figure

# A margin, so that floating-point rounding never causes a warning.
_HALF_A_POINT = 0.5


def _needs_a_meld(line: Line) -> bool:
    return line.kind == "book" or bool((line.against_unless or {}).get(MELDED))


def _most_bonuses(rules: Rules, number: int, deal: DealLimits, *, melded: bool) -> float:
    """Returns the most points that a side can earn from bonuses, not counting books.

    If `melded` is false, bonuses that require a meld are left out.
    """
    rows = [line for line in rules.lines if melded or not _needs_a_meld(line)]
    extras = [*(line.extra for line in rows), rules.scoring.books_extra]
    most: float = sum(max(extra.points, 0) for extra in extras if extra)
    for line in rows:
        if line.kind != "book" and (points := max(line.worths(number))) > 0:
            most += points * (deal.most_of(line) or inf)
    return most


def _most_from_books(rules: Rules, tally: Tally, number: int) -> float:
    """Returns the most that books could earn, if all melded cards lay in the best-paying kind."""
    cards, worth = sum(counts_of(tally.melded).values()), melded_points(rules, tally)
    best = 0.0
    for line in rules.lines:
        if line.kind == "book" and (points := max(line.worths(number))) > 0:
            cheapest_book = Books(rules, {line.key: 1}).fewest_points()
            books_by_worth = worth / cheapest_book if cheapest_book else inf
            best = max(best, points * (cards // BOOK_SIZE if cards else books_by_worth))
    return best


def _no_cards(rules: Rules, tally: Tally, number: int, deal: DealLimits) -> Warnings:
    if not lacks_cards(rules, tally):
        return
    some_are_worthless = not all(rules.melded_values[rank] for rank in meldable(rules))
    if tally.melded == 0 and some_are_worthless:
        return
    without_a_meld = _most_bonuses(rules, number, deal, melded=False)
    if not isinstance(tally.lines, int) or tally.lines > without_a_meld:
        yield CountWarning("no-cards", "There are books, but no cards on the table yet.", "melded")


def _card_points(tally: Tally, books: Books, limit: Books | None) -> Warnings:
    """Warns if cards entered as a subtotal are worth too little or too much for the books."""
    if isinstance(tally.melded, int) and tally.melded < (least := books.fewest_points()):
        text = f"The cards in {'these books' if books.count > 1 else 'this book'} are worth at "
        text += f"least {figure(least)}, and you counted {figure(tally.melded)}."
        yield CountWarning("too-few-cards", text, "melded")
    for part in ("melded", "cards"):
        points = getattr(tally, part)
        if isinstance(points, int) and limit and points > (most := limit.most_points()):
            yield too_many_cards(tally, limit, f"cards worth {figure(most)}", points, part)


def _book_points(rules: Rules, tally: Tally, number: int, deal: DealLimits) -> Warnings:
    """Warns if the subtotal for books and bonuses is more than the melded cards could earn."""
    worth = melded_points(rules, tally)
    if not isinstance(tally.lines, int) or not worth or rules.scoring.skips_cards_in_books:
        return
    most = _most_from_books(rules, tally, number) + _most_bonuses(rules, number, deal, melded=True)
    if tally.lines > most + _HALF_A_POINT:
        count = sum(counts_of(tally.melded).values())
        cards = counted(count, "cards") if count else f"cards worth {figure(worth)}"
        text = f"Books and bonuses can't come to {figure(tally.lines)} with {cards} on the table."
        yield CountWarning("too-few-cards", text, "lines")


def _threes(rules: Rules, tally: Tally, counts: dict[CardRow, int]) -> Warnings:
    """Checks for threes on the table that the rules don't let this side meld."""
    only_to_go_out = rules.going_out.black_threes and not has_rows_of_any_cards(rules)
    for row, count in counts.items():
        field = f"melded.{row.key}"
        if set(meldable(rules)).isdisjoint(row.ranks):
            threes = row.label if rules.threes_in_melds else "Threes"
            text = f"{threes} can't be melded, so they don't count with the cards on the table."
            yield CountWarning("threes-melded", text, field)
        elif row.ranks == ("black3",) and only_to_go_out:
            if not may_have_gone_out(rules, tally):
                text = "Black threes are melded only on going out, and your side didn't go out."
                yield CountWarning("threes-melded", text, field)
            elif count < SMALLEST_MELD:
                text = f"A meld of black threes is at least three, and you counted {count}."
                yield CountWarning("threes-melded", text, field)


def _less_than_a_meld(rules: Rules, tally: Tally, number: int) -> Warnings:
    cards = sum(counts_of(tally.melded).values())
    # A count that is under the minimum gets its own warning, so don't add this one.
    if cards < SMALLEST_MELD and reaches_the_minimum(rules, tally, rules.minimum.needed(number, 0)):
        text = f"A meld is at least {SMALLEST_MELD} cards, and you counted {cards}."
        yield CountWarning("too-few-cards", text, "melded")


def table_mismatches(rules: Rules, tally: Tally, number: int, deal: DealLimits) -> Warnings:
    books = books_among_the_cards(rules, tally)
    limit = most_books(rules, tally, number, deal.decks)
    yield from _no_cards(rules, tally, number, deal)
    yield from _card_points(tally, books, limit)
    yield from _book_points(rules, tally, number, deal)
    if counts := counts_by_row(rules, "melded", counts_of(tally.melded)):
        yield from _threes(rules, tally, counts)
        yield from too_few_for_the_books(rules, books, counts)
        yield from _less_than_a_meld(rules, tally, number)
        if limit:
            yield from too_many_for_the_room(tally, limit, counts)
