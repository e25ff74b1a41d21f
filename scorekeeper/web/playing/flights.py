"""Says which cards move from where to where on one seat's page, for the script to animate.

A place is the `data-place` or the id of an element, or "hand" for the player's own new cards.
"""

from typing import NamedTuple

from scorekeeper.game.playing.deck import RANK_OF
from scorekeeper.web.playing.steps import Step

# The most face-down cards to animate in one step. More would look the same.
_MOST_UNSEEN = 7


class Flight(NamedTuple):
    # None for a card that is face down.
    card: str | None
    start: str
    end: str


def flights_of(step: Step, sides: int, viewer: int | None) -> list[Flight]:
    """Returns the cards that move in a step, as the seat `viewer` or a watcher sees them."""
    hand = "hand" if step.seat == viewer else f"seat-{step.seat}"

    def held_at(card: str) -> str:
        return f"stack-{RANK_OF[card]}" if step.seat == viewer else hand

    def unseen_from(start: str) -> list[Flight]:
        return [Flight(None, start, hand)] * min(step.unseen, _MOST_UNSEEN)

    match step.kind:
        case "draw":
            return unseen_from("stock")
        case "take":
            return [Flight(step.cards[0], "pile", step.place), *unseen_from("pile")]
        case "lay":
            return [Flight(card, held_at(card), step.place) for card in step.cards]
        case "book":
            return [Flight(card, step.place, step.place) for card in step.cards]
        case "discard":
            return [Flight(card, held_at(card), "pile") for card in step.cards]
        case "three":
            return [Flight("3H", hand, f"side-{step.seat % sides}-threes"), *unseen_from("stock")]
        case "pick up":
            return unseen_from(f"foot-{step.seat}")
    return []
