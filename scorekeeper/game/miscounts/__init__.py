"""Counts that the cards can't have given. docs/miscounts.md lists the checks.

Each is a proof from the rules as given: what isn't known is taken in the table's favour.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from scorekeeper.game.miscounts.deal import deal_for, short_of_the_deal, too_many_cuts
from scorekeeper.game.miscounts.decks import beyond_the_decks
from scorekeeper.game.miscounts.points import odd_points
from scorekeeper.game.miscounts.table_cards import table_misfits
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import Tally
from scorekeeper.game.warnings import Doubt


def miscounts(
    rules: Rules, tallies: Sequence[Tally | None], side: int, number: int, players: Sequence[int]
) -> Iterator[Doubt]:
    """`players` is how many sit on each side; 0 where that isn't known."""
    if (tally := tallies[side]) is None:
        return
    deal = deal_for(rules, players, side)
    found = [*too_many_cuts(rules, tally, deal), *beyond_the_decks(rules, tallies, side, deal)]
    doubted = {doubt.field for doubt in found}
    found += [doubt for doubt in odd_points(rules, tally, number) if doubt.field not in doubted]
    yield from found
    # One wrong figure upsets many sums, so books and cards are compared only while both seem
    # right alone, and only the first misfit is told.
    if not any(doubt.field.startswith(("lines", "melded", "cards")) for doubt in found):
        misfits = table_misfits(rules, tally, number, deal), short_of_the_deal(rules, tally, deal)
        yield from islice(chain(*misfits), 1)
