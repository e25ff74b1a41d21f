"""Validates a deal that came from outside, in a backup or a link."""

from collections import Counter

from scorekeeper.game.playing.deck import DECK, Deal
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.rules import Rules
from scorekeeper.refusal import Refusal


def check_deal(deal: Deal, rules: Rules, seats: int, sides: int, number: int) -> None:
    """Refuses a deal unless it has complete decks and the right pile sizes for round `number`."""
    terms = Terms(rules, seats, sides, number)
    sizes = [[len(pile) for pile in piles] for piles in deal.piles]
    whole = Counter(deal.cards) == Counter(DECK * terms.decks)
    if not whole or sizes != [[*terms.piles.values()]] * seats:
        raise Refusal(f"The cards of round {number} are not a deal by its rules.")
