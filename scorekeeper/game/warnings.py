"""Warns of counts that break a house rule. A warning never stops a count from being saved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scorekeeper.game.cards import NATURALS, WILDS
from scorekeeper.game.rules import ALL_BOOKS, BOOK_SIZE, Rules
from scorekeeper.game.scoring import holdings, melded_points, went_out
from scorekeeper.game.tally import Counts, Tally, counts_of
from scorekeeper.game.words import figure, thresholds_in_words

# These warnings are attached to every side's count, but the scoreboard shows them only once.
ABOUT_THE_TABLE = ("two-sides-out", "after-the-end")


@dataclass(frozen=True)
class CountWarning:
    """A warning about a count. `field` is the part or row to check: `melded`, or `lines.clean`."""

    code: str
    text: str
    field: str = ""


Warnings = Iterator[CountWarning]


def still_needed(rules: Rules, needed: Counts, held: Counts) -> dict[str, int]:
    """Returns the shortfall of `held` against the counts `needed` to go out, as {"clean": 1}."""
    if rules.going_out.clean_counts_as_dirty:
        spare = max(held.get("clean", 0) - needed.get("clean", 0), 0)
        held = {**held, "dirty": held.get("dirty", 0) + spare}
    return {key: short for key, n in needed.items() if (short := n - held.get(key, 0)) > 0}


def out_short_of_books(rules: Rules, tally: Tally, number: int) -> bool:
    """Returns whether a tally claims going out in round `number` without the books for it."""
    needed = rules.books_to_go_out(number)
    return bool(went_out(rules, tally) and still_needed(rules, needed, holdings(rules, tally)))


def claims_books(rules: Rules, tally: Tally) -> bool:
    """Returns whether a tally counts a book, or gives points for its books and bonuses."""
    return (tally.lines if isinstance(tally.lines, int) else holdings(rules, tally)[ALL_BOOKS]) > 0


def may_have_books(rules: Rules, tally: Tally) -> bool:
    return isinstance(tally.lines, int) or holdings(rules, tally)[ALL_BOOKS] > 0


def books_need_cards(rules: Rules) -> bool:
    """Returns whether these rules make a book impossible without some points for melded cards."""
    return any(rules.cards[rank] for rank in NATURALS) and not rules.scoring.skips_cards_in_books


def reaches_the_minimum(rules: Rules, tally: Tally, minimum: int | str) -> bool:
    """Returns whether a side's first meld could have reached the minimum, judging by its tally."""
    books_add_to_it = rules.minimum.books_count or rules.scoring.skips_cards_in_books
    if isinstance(minimum, str) or (books_add_to_it and may_have_books(rules, tally)):
        return True
    return melded_points(rules, tally) >= minimum


def lacks_cards(rules: Rules, tally: Tally) -> bool:
    """Returns whether a tally has books but no melded cards, as if it were only half entered."""
    counted = tally.cards is not None or melded_points(rules, tally)
    counted = counted or any(counts_of(tally.melded).values())
    return claims_books(rules, tally) and not counted and books_need_cards(rules)


def broken_rules(
    rules: Rules, tallies: Sequence[Tally | None], side: int, number: int, minimum: int | str
) -> Warnings:
    if (tally := tallies[side]) is None:
        return
    held = holdings(rules, tally)
    if claimed := went_out(rules, tally):
        if out_short_of_books(rules, tally, number):
            needed = rules.books_to_go_out(number)
            have = thresholds_in_words(rules, {key: held[key] for key in needed})
            text = f"Going out takes {thresholds_in_words(rules, needed)}. You have {have}."
            yield CountWarning("out-short-of-books", text, f"lines.{claimed}")
        others = [other for index, other in enumerate(tallies) if other and index != side]
        if any(went_out(rules, other) for other in others):
            text = "Another side went out too. Only one side can go out in a round."
            yield CountWarning("two-sides-out", text, f"lines.{claimed}")

    melded = melded_points(rules, tally)
    # With too few cards for the books, the count is wrong, and the miscount checks say so.
    in_books = held[ALL_BOOKS] * BOOK_SIZE
    miscounted = 0 < sum(counts_of(tally.melded).values()) < in_books
    miscounted = miscounted or melded < in_books * min(rules.cards[r] for r in NATURALS + WILDS)
    if melded > 0 and not reaches_the_minimum(rules, tally, minimum) and not miscounted:
        text = (
            f"The first meld needs {figure(minimum)}, and the cards on the table "
            f"come to {figure(melded)}."
        )
        yield CountWarning("under-minimum", text, "melded")
