"""Finds counts that are possible but rare, so that the player is asked "Is this right?".

static/scoring/count/miscounts.js makes the same checks on the phone.
"""

from collections.abc import Mapping

from scorekeeper.game.cards import IN_A_DECK, NATURALS, WILDS, in_a_deck
from scorekeeper.game.rules import BOOK_SIZE, Rules
from scorekeeper.game.scoring import holdings, score_items
from scorekeeper.game.tally import Tally, counts_of
from scorekeeper.game.warnings import CountWarning, Warnings, claims_books

# Few sides lay down four books' worth of cards without closing one.
MANY_CARDS = 4 * BOOK_SIZE


def usual_card(rules: Rules) -> float:
    """Returns the mean points of a card, over all the naturals and wilds in a deck."""
    ranks = NATURALS + WILDS
    return sum(rules.cards[r] * IN_A_DECK[r] for r in ranks) / in_a_deck(ranks)


def many_cards(rules: Rules) -> dict[str, int] | None:
    """Returns how many melded cards, or points, make a tally with no books look like a mistake.

    Returns None if these rules score no books.
    """
    if not any(line.kind == "book" for line in rules.lines):
        return None
    return {"count": MANY_CARDS, "points": max(round(MANY_CARDS * usual_card(rules)), 1)}


def may_have_skipped_books(rules: Rules, tally: Tally) -> bool:
    many = many_cards(rules)
    if not many or claims_books(rules, tally):
        return False
    points = tally.melded if isinstance(tally.melded, int) else tally.cards or 0
    return sum(counts_of(tally.melded).values()) >= many["count"] or points >= many["points"]


def against_notes(
    rules: Rules, tally: Tally, noted: Mapping[str, int] | None, number: int
) -> Warnings:
    """Warns where a tally has fewer books or bonuses than were noted during play."""
    if not noted or tally.total is not None:
        return
    if isinstance(points := tally.lines, int):
        items = score_items(rules, Tally(noted, tally.melded, cards=tally.cards), number)
        if points < (worth := sum(item.points for item in items if item.part == "lines")):
            text = f"What was noted during play comes to {worth} points, and this has {points}."
            yield CountWarning("less-than-noted", text, "lines")
        return
    was, now = holdings(rules, Tally(noted)), holdings(rules, tally)
    for line in rules.lines:
        if (seen := was[line.key]) > (counted := now[line.key]):
            text = f"{line.label}: {seen} noted during play, but {counted} counted."
            yield CountWarning("less-than-noted", text, f"lines.{line.key}")
