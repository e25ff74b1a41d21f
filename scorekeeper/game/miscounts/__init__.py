"""Warnings about counts that no real cards could give. docs/miscounts.md lists the checks.

A check warns only when the rules prove the count wrong. Anything unknown is assumed to allow it.
"""

from collections.abc import Sequence
from itertools import chain, islice

from scorekeeper.game.miscounts.deal import DealLimits, short_of_the_deal, too_many_cuts
from scorekeeper.game.miscounts.decks import beyond_the_decks
from scorekeeper.game.miscounts.points import odd_points
from scorekeeper.game.miscounts.table_cards import table_mismatches
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import Tally
from scorekeeper.game.warnings import Warnings


def miscounts(
    rules: Rules, tallies: Sequence[Tally | None], side: int, number: int, players: Sequence[int]
) -> Warnings:
    """Yields the warnings for one side's tally. `players` has each side's size, or 0 if unknown."""
    if (tally := tallies[side]) is None:
        return
    deal = DealLimits(rules, players, side)
    found = [*too_many_cuts(rules, tally, deal), *beyond_the_decks(rules, tallies, side, deal)]
    warned_fields = {warning.field for warning in found}
    found += [odd for odd in odd_points(rules, tally, number) if odd.field not in warned_fields]
    yield from found
    # One wrong figure upsets many sums, so books and cards are compared only while both seem
    # right alone, and only the first mismatch is reported.
    if not any(warning.field.startswith(("lines", "melded", "cards")) for warning in found):
        mismatches = table_mismatches(rules, tally, number, deal)
        yield from islice(chain(mismatches, short_of_the_deal(rules, tally, deal)), 1)
