"""Arranges the cards for the page that shows one turn of a finished round."""

from collections.abc import Sequence
from typing import Any

from scorekeeper.game.playing.choosing import stacks
from scorekeeper.game.playing.position import Position
from scorekeeper.game.words import listed
from scorekeeper.web.playing.narration import cards_in_words
from scorekeeper.web.playing.screen import laid_out

# Where the whole pile may be taken, it can be too long to draw.
_MOST_OF_THE_PILE = 7


def by_rank(cards: Sequence[str]) -> list[str]:
    """Sorts cards into the order in which a hand is shown."""
    return [card for stack in stacks(cards).values() for card in stack]


def table_at(position: Position, viewer: int) -> dict[str, Any]:
    """Returns template values for the discard pile's top cards, and each side's seats and melds.

    The side of the seat `viewer` is listed first.
    """
    terms, top = position.terms, position.pile[-_MOST_OF_THE_PILE:]
    seats = [(viewer + step) % terms.seats for step in range(terms.seats)]
    sides = []
    for at, first in enumerate(seats[: terms.sides]):
        index, partners = first % terms.sides, seats[at :: terms.sides]
        sides.append({"index": index, "seats": partners, **laid_out(index, position.sides[index])})
    said = listed(cards_in_words([card]) for card in reversed(top))
    return {"position": position, "top": top, "top_in_words": said, "sides": sides}
