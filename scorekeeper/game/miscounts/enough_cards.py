"""Checks that a side counted enough cards, wilds and naturals to fill its books."""

from scorekeeper.game.cards import CardRow, card_rows
from scorekeeper.game.miscounts.books import Books, fewest_naturals
from scorekeeper.game.rules import ALL_BOOKS, BOOK_SIZE, RANK_BOOKS, Rules
from scorekeeper.game.warnings import CountWarning, Warnings
from scorekeeper.game.words import cards_of, counted, figure, thresholds_in_words


def _books_need(rules: Rules, books: dict[str, int], verb: str = "need") -> str:
    """Returns the start of a warning, such as "1 dirty book needs"."""
    held = {key: count for key, count in books.items() if count}
    ending = "s" if sum(held.values()) == 1 else ""
    return f"{thresholds_in_words(rules, held)} {verb}{ending}"


def too_few_for_the_books(rules: Rules, books: Books, counts: dict[CardRow, int]) -> Warnings:
    """Warns if a side melded too few cards, wilds or naturals to fill its books.

    `counts` has the number of melded cards in each row.
    """
    cards, needed = sum(counts.values()), books.count * BOOK_SIZE
    if cards < needed:
        hold = _books_need(rules, {ALL_BOOKS: books.count}, "hold")
        text = f"{hold} {figure(needed)} cards, and you counted {figure(cards)}."
        yield CountWarning("too-few-cards", text, "melded")

    # Where aces and twos share a row, each of its cards may be either a wild or a natural.
    wilds = sum(count for row, count in counts.items() if row.has_wilds)
    needed = books.dirty + books.wild * BOOK_SIZE
    if wilds < needed:
        is_unsure = any(row.has_wilds and row.naturals for row in counts)
        have = f"at most {wilds}" if is_unsure else str(wilds or "none")
        need = _books_need(rules, {"dirty": books.dirty, "wild": books.wild})
        text = f"{need} at least {counted(needed, 'wild cards')}, and you counted {have}."
        yield CountWarning("too-few-wilds", text, "melded")

    # In a row that mixes wilds and naturals, any card not needed as a wild may be a natural.
    naturals = {
        row: min(count, wilds - needed) if row.has_wilds else count
        for row, count in counts.items()
        if row.naturals
    }
    yield from _too_few_naturals(rules, books, naturals)


def _too_few_naturals(rules: Rules, books: Books, naturals: dict[CardRow, int]) -> Warnings:
    """Warns if a side melded too few natural cards to fill its books.

    Books of a fixed rank, such as sevens, are filled first. Clean and dirty books share the rest.
    """
    per_book, spare = fewest_naturals(rules), []
    for row in card_rows(rules, "melded"):
        named = {key: books.of_rank.get(r, 0) for key, r in RANK_BOOKS.items() if r in row.ranks}
        needed, have = per_book * sum(named.values()), naturals.get(row, 0)
        if have < needed:
            need = f"{_books_need(rules, named)} at least {cards_of(needed, row.label)}"
            text = f"{need}, and you counted {have}."
            yield CountWarning("too-few-naturals", text, f"melded.{row.key}")
        spare.append(have - needed)

    most_clean_books = sum(cards // BOOK_SIZE for cards in spare)
    if most_clean_books < books.clean:
        need = f"{_books_need(rules, {'clean': books.clean})} {BOOK_SIZE} cards of one rank"
        each = " each" if books.clean > 1 else ""
        made = f"only {most_clean_books}" if most_clean_books else "none"
        text = f"{need}{each}, and the cards you counted make {made}."
        yield CountWarning("too-few-naturals", text, "melded")

    most_books = sum(cards // per_book for cards in spare)
    naturals_needed = books.clean * BOOK_SIZE + books.dirty * per_book
    if most_books < books.clean + books.dirty or sum(spare) < naturals_needed:
        need = _books_need(rules, {"clean": books.clean, "dirty": books.dirty})
        text = f"{need} more natural cards than you counted."
        yield CountWarning("too-few-naturals", text, "melded")
