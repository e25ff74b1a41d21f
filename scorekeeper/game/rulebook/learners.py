"""Writes the newcomer's part of the rule book: a worked example of scoring, and advice."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.game.rulebook.terms import book_line, books_called, capital, piles, some
from scorekeeper.game.rulebook.values import costly_threes
from scorekeeper.game.rules import ALL_BOOKS, BOOK_SIZE, Rules, in_round
from scorekeeper.game.scoring import Item, melded_points, score_items
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import book_word, figure, needs_in_words

# Seven wilds could finish about this many dirty books.
_WORTH_SAVING_FOR = 4
_RANK_OF = {"wild": "2", "sevens": "7", "fives": "5"}
_OTHER_RANKS = ("K", "6", "A", "Q", "9", "4", "J", "10", "8")


@dataclass(frozen=True)
class Example:
    story: str
    tally: Tally
    items: tuple[Item, ...]

    @property
    def total(self) -> int:
        return sum(item.points for item in self.items)


def worked_example(rules: Rules) -> Example:
    """Makes up and scores a first round in which a side goes out with just enough books."""
    at_four = ", at a table of four" if rules.going_out.books_by_players else ""
    rules = rules.for_players(4)
    needs = rules.books_to_go_out(1)
    keys = [line.key for line in rules.lines]
    counts = {key: count for key, count in needs.items() if key in keys}
    kinds = [line.key for line in rules.lines_of("book")]
    wanted = max(needs.get(ALL_BOOKS, 0), 2)
    for index in range(wanted - sum(counts.get(key, 0) for key in kinds) if kinds else 0):
        key = kinds[index % min(2, len(kinds))]
        counts[key] = counts.get(key, 0) + 1
    had = needs_in_words(rules, {key: counts[key] for key in kinds if key in counts})

    melded: Counter[str] = Counter()
    skipped = rules.scoring.skips_cards_in_books
    made = [] if skipped else [key for key in kinds for _ in range(counts.get(key, 0))]
    rank_of = _RANK_OF | {line.key: rules.threes_in_books[0] for line in rules.lines if line.threes}
    for index, key in enumerate(made):
        wilds = int(key == "dirty" and rules.play.max_wilds != 0)
        melded[rank_of.get(key, _OTHER_RANKS[index % len(_OTHER_RANKS)])] += BOOK_SIZE - wilds
        melded["joker" if index % 2 else "2"] += wilds
    minimum = rules.minimum.needed(1, 0)
    melds = 0
    for rank in sorted(_OTHER_RANKS, key=lambda rank: (melded[rank], -rules.cards[rank])):
        melded[rank] += 3
        melds += 1
        if isinstance(minimum, str) or melded_points(rules, Tally(melded=melded)) >= minimum:
            break

    for kind in ("red3", "out"):
        if line := next(iter(rules.lines_of(kind)), None):
            counts.setdefault(line.key, 1)
    tally = Tally(lines=counts, melded=dict(+melded), left={"J": 1, "5": 1})
    threes = sum(counts.get(line.key, 0) for line in rules.lines_of("red3"))
    besides = f"{some(melds, 'meld')} of three cards"
    if threes:
        besides += f" and {some(threes, 'red three')}"
    story = (
        f"In round 1 you go out{at_four}. Your side has {f'{had}, plus ' if had else ''}{besides}. "
        "Your partner is caught with a jack and a 5. "
        f"The cards inside the {book_word(rules)}s are {'left out' if skipped else 'counted too'}."
    )
    return Example(story, tally, score_items(rules, tally, 1))


def advice(rules: Rules) -> Iterator[str]:
    """Yields tips for a beginner, leaving out any that are untrue under these rules."""
    play = rules.play
    clean, dirty = book_line(rules, "clean"), book_line(rules, "dirty")
    if clean and dirty and play.max_wilds != 0 and clean.points[0] >= dirty.points[0] > 0:
        yield (
            f"{capital(books_called(rules, clean))} are the hardest to finish, so don’t spoil one "
            f"with a wild card. Spend your wilds on {books_called(rules, dirty)}."
        )
    wild = book_line(rules, "wild")
    if wild and dirty and wild.points[0] >= _WORTH_SAVING_FOR * dirty.points[0] > 0:
        yield (
            f"With several wilds in hand, save them for a {book_word(rules)} of their own, "
            f"which earns {figure(wild.points[0])}."
        )
    if later := piles(rules)[1:]:
        yield (
            f"Get to your {later[-1]} soon: caught unplayed, all of it counts against you. "
            "Getting there by melding saves a turn."
        )
    if play.pickup:
        yield "Hold on to natural pairs: they are how you take the discard pile."
        yield (
            "Take the pile whenever you can, until you want to go out. "
            "Discard what the next player is unlikely to hold a pair of."
        )
        if play.pickup_onto_meld:
            yield "A discard that fits one of the next player’s open melds gives away the pile."
        if play.red_three_blocks is not None:
            yield "Discard a black three to stop the next player taking the discard pile."
    for name, cost in costly_threes(rules):
        yield f"Don’t keep a {name}: left over, it costs {cost}."
    out = next(iter(rules.lines_of("out")), None)
    if out and not rules.scoring.forgives_leftovers and (bonus := in_round(out.points, 1)) > 0:
        when = " in round 1" if len(set(out.points)) > 1 else ""
        weigh = (
            "say no when your partner asks"
            if play.ask_partner
            else "your side may do better to wait"
        )
        yield f"Going out earns {figure(bonus)}{when}. If your cards would cost more, {weigh}."
    if rules.lines_of("book") and not rules.scoring.skips_cards_in_books:
        yield f"Count the {book_word(rules)}s before you break them up to count the cards."
