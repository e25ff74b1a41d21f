"""Books and cards on the table that don't fit each other. The plainest misfit comes first."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from scorekeeper.game.cards import NATURALS, WILDS, CardRow, card_rows
from scorekeeper.game.miscounts.books import (
    OPEN_MELD,
    Books,
    books_of,
    fewest_points,
    loose_cards,
    meldable,
    most_books,
    most_points,
    most_wilds,
)
from scorekeeper.game.miscounts.deal import Deal
from scorekeeper.game.rules import BOOK_SIZE, MELDED, RANK_BOOKS, SMALLEST_MELD, Rules, in_round
from scorekeeper.game.scoring import melded_points
from scorekeeper.game.tally import Tally, counts_of
from scorekeeper.game.warnings import Doubt, lacks_cards
from scorekeeper.game.words import cards_of, counted, figure, thresholds_in_words


@dataclass(frozen=True)
class Heap:
    """The cards counted in one row. Where aces and twos share it, each card may be either."""

    row: CardRow
    count: int
    natural_ranks: int
    may_be_wild: bool

    @property
    def field(self) -> str:
        return f"melded.{self.row.key}"


def _heaps(rules: Rules, tally: Tally) -> list[Heap]:
    return [
        Heap(row, count, sum(r in NATURALS for r in row.ranks), any(r in WILDS for r in row.ranks))
        for row in card_rows(rules, "melded")
        if (count := row.count_in(counts_of(tally.melded)))
    ]


def _need(rules: Rules, books: dict[str, int], verb: str = "need") -> str:
    """Such as "1 dirty book needs"."""
    held = {key: count for key, count in books.items() if count}
    return f"{thresholds_in_words(rules, held)} {verb}{'s' * (sum(held.values()) == 1)}"


def _too_few(rules: Rules, books: Books, heaps: list[Heap]) -> Iterator[Doubt]:
    total, needed = sum(heap.count for heap in heaps), books.count * BOOK_SIZE
    if total < needed:
        hold = _need(rules, {"books": books.count}, "hold")
        text = f"{hold} {figure(needed)} cards, and you counted {figure(total)}."
        yield Doubt("too-few-cards", text, "melded")

    wilds = sum(heap.count for heap in heaps if heap.may_be_wild)
    if wilds < books.fewest_wilds:
        need = _need(rules, {"dirty": books.dirty, "wild": books.wild})
        mixed = any(heap.may_be_wild and heap.natural_ranks for heap in heaps)
        have = f"{'at most ' * mixed}{wilds}" if wilds else "none"
        text = f"{need} at least {counted(books.fewest_wilds, 'wild cards')}, "
        yield Doubt("too-few-wilds", f"{text}and you counted {have}.", "melded")
    yield from _too_few_naturals(rules, books, heaps, wilds)


def _too_few_naturals(rules: Rules, books: Books, heaps: list[Heap], wilds: int) -> Iterator[Doubt]:
    # A shared row gives up the wilds that the books need and no other row supplies.
    naturals = {
        heap.row: heap.count - heap.may_be_wild * max(books.fewest_wilds - wilds + heap.count, 0)
        for heap in heaps
        if heap.natural_ranks
    }
    fewest = books.fewest_naturals
    for row in card_rows(rules, "melded"):
        named = {key: books.of_rank.get(r, 0) for key, r in RANK_BOOKS.items() if r in row.ranks}
        needed, have = fewest * sum(named.values()), naturals.get(row, 0)
        if have < needed:
            text = f"{_need(rules, named)} at least {cards_of(needed, row.label)}, "
            yield Doubt("too-few-naturals", f"{text}and you counted {have}.", f"melded.{row.key}")
        naturals[row] = have - needed

    if (clean := sum(count // BOOK_SIZE for count in naturals.values())) < books.clean:
        need = _need(rules, {"clean": books.clean})
        each = " each" * (books.clean > 1)
        text = f"{need} {BOOK_SIZE} cards of one rank{each}, and the cards you counted make "
        yield Doubt("too-few-naturals", f"{text}{f'only {clean}' if clean else 'none'}.", "melded")
    if (
        sum(count // fewest for count in naturals.values()) < books.clean + books.dirty
        or sum(naturals.values()) < books.clean * BOOK_SIZE + books.dirty * fewest
    ):
        need = _need(rules, {"clean": books.clean, "dirty": books.dirty})
        yield Doubt("too-few-naturals", f"{need} more natural cards than you counted.", "melded")


def _overfull(tally: Tally, books: Books, most: str, have: int, field: str) -> Doubt:
    if not books.count:
        text = f"With no books, the table holds at most {most}, and you counted {figure(have)}."
        return Doubt("too-many-cards", f"{text} Are the books counted?", "lines")
    if isinstance(tally.lines, int):
        held = f"books worth {figure(tally.lines)}"
    else:
        held = "these books" if books.count > 1 else "this book"
    text = f"With {held}, the table holds at most {most}, and you counted {figure(have)}."
    return Doubt("too-many-cards", text, field)


def _too_many(rules: Rules, tally: Tally, books: Books, heaps: list[Heap]) -> Iterator[Doubt]:
    """A side has one open meld per rank, so the rest of its cards must lie in books."""
    loose, wilds = loose_cards(rules), most_wilds(rules)
    anything = books.other * BOOK_SIZE + loose
    # A book of a named rank takes its naturals from one row, and the others from any.
    in_books = books.clean * BOOK_SIZE + books.dirty * (BOOK_SIZE - 1) + anything
    open_melds = sum(min(heap.natural_ranks, heap.count) for heap in heaps)
    with_wilds = books.dirty + sum(books.of_rank.values()) + open_melds
    wild_room = with_wilds * wilds + books.wild * BOOK_SIZE + OPEN_MELD + anything
    sure_wilds = sum(heap.count for heap in heaps if heap.may_be_wild and not heap.natural_ranks)

    overflows = []
    for heap in heaps:
        named = sum(count for rank, count in books.of_rank.items() if rank in heap.row.ranks)
        room = heap.natural_ranks * OPEN_MELD + named * BOOK_SIZE
        if heap.may_be_wild:
            room += max(wild_room - sure_wilds, 0) if heap.natural_ranks else wild_room
        most = room + in_books * bool(heap.natural_ranks)
        if heap.count > most and (heap.natural_ranks or heap.may_be_wild):
            yield _overfull(tally, books, cards_of(most, heap.row.label), heap.count, heap.field)
        overflows.append(max(heap.count - room, 0) * bool(heap.natural_ranks))

    total = sum(heap.count for heap in heaps)
    most = (open_melds + 1) * OPEN_MELD + books.count * BOOK_SIZE + loose
    if total > most:
        yield _overfull(tally, books, f"{figure(most)} cards of these kinds", total, "melded")
    needed = sum(-(-cards // BOOK_SIZE) for cards in overflows)
    if sum(overflows) > in_books or (not anything and needed > books.clean + books.dirty):
        text = "These cards would make more books than you counted."
        yield Doubt("too-many-cards", text, "lines")


def _most_bonuses(rules: Rules, number: int, deal: Deal, *, melded: bool) -> float:
    """The most that the rows can be worth, the books' own points aside."""
    most = 0.0
    for line in rules.lines:
        if not melded and (line.kind == "book" or (line.against_unless or {}).get(MELDED)):
            continue
        if line.kind != "book" and (points := in_round(line.points, number)) > 0:
            most += points * (deal.most_of(line) or inf)
        most += max(line.extra.points, 0) if line.extra else 0
    return most


def _no_cards(rules: Rules, tally: Tally, number: int, deal: Deal) -> bool:
    if not lacks_cards(rules, tally):
        return False
    if tally.melded == 0 and not min(rules.cards[rank] for rank in meldable(rules)):
        return False
    if isinstance(tally.lines, int):
        return tally.lines > _most_bonuses(rules, number, deal, melded=False)
    return True


def _bonuses_too_high(rules: Rules, tally: Tally, number: int, deal: Deal) -> Iterator[Doubt]:
    """Books and bonuses given in points, against the cards that their books need."""
    if not isinstance(tally.lines, int) or not (worth := melded_points(rules, tally)):
        return
    counted_cards = sum(counts_of(tally.melded).values())
    best = 0.0
    for line in rules.lines:
        if line.kind == "book" and (points := in_round(line.points, number)) > 0:
            least = fewest_points(rules, books_of(rules, Tally({line.key: 1})))
            by_points = worth / least if least else inf
            best = max(best, points * (counted_cards // BOOK_SIZE if counted_cards else by_points))
    # The half point keeps a rounding error from ever making a warning.
    if tally.lines > best + _most_bonuses(rules, number, deal, melded=True) + 0.5:
        cards = counted(counted_cards, "cards") if counted_cards else f"cards worth {figure(worth)}"
        text = f"Books and bonuses can't come to {figure(tally.lines)} with {cards} on the table."
        yield Doubt("too-few-cards", text, "lines")


def _by_points(rules: Rules, tally: Tally, books: Books, number: int) -> Iterator[Doubt]:
    if isinstance(tally.melded, int) and tally.melded < (least := fewest_points(rules, books)):
        text = f"The cards in {'these books' if books.count > 1 else 'this book'} are worth at "
        text += f"least {figure(least)}, and you counted {figure(tally.melded)}."
        yield Doubt("too-few-cards", text, "melded")
    for part in ("melded", "cards"):
        points = getattr(tally, part)
        if isinstance(points, int) and (limit := most_books(rules, tally, number)):
            most = most_points(rules, limit)
            if points > most:
                yield _overfull(tally, limit, f"cards worth {figure(most)}", points, part)


def table_misfits(rules: Rules, tally: Tally, number: int, deal: Deal) -> Iterator[Doubt]:
    if _no_cards(rules, tally, number, deal):
        yield Doubt("no-cards", "There are books, but no cards on the table yet.", "melded")
    books = books_of(rules, tally)
    yield from _by_points(rules, tally, books, number)
    yield from _bonuses_too_high(rules, tally, number, deal)
    if not (heaps := _heaps(rules, tally)):
        return
    can_meld = set(meldable(rules))
    for heap in heaps:
        if can_meld.isdisjoint(heap.row.ranks):
            text = "Threes can't be melded, so they don't count with the cards on the table."
            yield Doubt("threes-melded", text, heap.field)
    yield from _too_few(rules, books, heaps)
    total, minimum = sum(heap.count for heap in heaps), rules.minimum.needed(number, 0)
    # Under the minimum there is a warning already.
    if total < SMALLEST_MELD and (
        isinstance(minimum, str) or melded_points(rules, tally) >= minimum
    ):
        text = f"A meld is at least {SMALLEST_MELD} cards, and you counted {total}."
        yield Doubt("too-few-cards", text, "melded")
    if limit := most_books(rules, tally, number):
        yield from _too_many(rules, tally, limit, heaps)
