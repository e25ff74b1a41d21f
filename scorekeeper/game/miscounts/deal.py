"""Checks against the deal: the number of decks, and the piles and cards that a side was dealt."""

from collections.abc import Sequence

from scorekeeper.game.cards import IN_A_DECK, NATURALS, THREES, in_a_deck
from scorekeeper.game.rules import Line, Rules
from scorekeeper.game.scoring import melded_points
from scorekeeper.game.tally import Tally, counts_of
from scorekeeper.game.warnings import CountWarning, Warnings, may_have_books
from scorekeeper.game.words import counted, figure
from scorekeeper.limits import MAX_SEATS


class DealLimits:
    """Limits that the deal sets on one side's count: decks, most piles and fewest cards.

    If the number of players is unknown, each limit is the most lenient over all possible numbers.
    """

    def __init__(self, rules: Rules, players: Sequence[int], side: int) -> None:
        fewest_seats = sum(seats or 1 for seats in players)
        free_seats = 0 if all(players) else max(MAX_SEATS - fewest_seats, 0)
        seatings = range(fewest_seats, fewest_seats + free_seats + 1)

        decks = {rules.play.decks_for(seats) for seats in seatings}
        # 0 if the rules don't say.
        self.decks = 0 if None in decks else max(filter(None, decks))
        # False when `decks` is only the most that the players could be using.
        self.exact = len(decks) == 1

        deals = {(x.hand, x.knee, x.foot) for x in map(rules.play.for_players, seatings)}
        piles_each = max(sum(size != 0 for size in piles) for piles in deals)
        cards_each = min(sum(size or 0 for size in piles) for piles in deals)
        self.most_piles = (players[side] or 1 + free_seats) * piles_each
        self.fewest_cards = (players[side] or 1) * cards_each

    def most_of(self, line: Line) -> int | None:
        """Returns the highest possible count in a bonus row, or None if it has no limit."""
        if line.yes_or_no:
            return 1
        if line.kind == "red3" and self.decks:
            return self.decks * IN_A_DECK["red3"]
        # Each pile that is dealt can earn at most one exact cut.
        cuts = line.key == "cut" and line.kind == "count" and line.earned_at_deal
        return self.most_piles if cuts and self.most_piles else None


def too_many_cuts(rules: Rules, tally: Tally, deal: DealLimits) -> Warnings:
    line, cuts = rules.line("cut"), counts_of(tally.lines).get("cut", 0)
    if line and line.kind == "count" and cuts > (deal.most_of(line) or cuts):
        piles = counted(deal.most_piles, "piles")
        text = f"Your side was dealt at most {piles}, and you counted {counted(cuts, line.label)}."
        yield CountWarning("too-many-cuts", text, "lines.cut")


def short_of_the_deal(rules: Rules, tally: Tally, deal: DealLimits) -> Warnings:
    """Warns if a side that never melded counted fewer cards than it was dealt.

    A player draws before discarding, so without a meld the number of cards held never falls.
    """
    left = sum(counts_of(tally.left).values())
    melded = melded_points(rules, tally) or any(counts_of(tally.melded).values())
    if not left or melded or not all(rules.cards[rank] for rank in NATURALS):
        return
    # No points on the table could still be a meld of threes that are worth nothing there.
    if tally.melded == 0 and any(rules.cards[r] > rules.melded_values[r] == 0 for r in THREES):
        return
    if rules.scoring.skips_cards_in_books and may_have_books(rules, tally):
        return
    # Cards that cost nothing go uncounted, and the last red threes may not have been replaced.
    worthless = in_a_deck(rank for rank in IN_A_DECK if not rules.cards[rank])
    laid = [line.key for line in rules.lines_of("red3")]
    if laid and isinstance(tally.lines, int):
        worthless += IN_A_DECK["red3"]
    if worthless and not deal.decks:
        return
    unseen = worthless * deal.decks + sum(counts_of(tally.lines).get(key, 0) for key in laid)
    if left + unseen < deal.fewest_cards:
        text = (
            f"With no cards on the table, your side still holds the {figure(deal.fewest_cards)} "
            f"it was dealt, and you counted {figure(left)}."
        )
        yield CountWarning("short-of-the-deal", text, "melded")
