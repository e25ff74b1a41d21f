"""Groups a hand into the stacks that a person taps, and turns the chosen ones into a discard."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.game.playing import turn
from scorekeeper.game.playing.deck import MELD_RANK_OF, RANK_OF, WILD_CARDS, name_of, one_of
from scorekeeper.game.playing.position import Move, Position
from scorekeeper.game.rules import RANKS
from scorekeeper.refusal import Refusal


def ranks_of(cards: Iterable[str]) -> Counter[str]:
    """Counts cards by rank, since suits make no difference to a move."""
    return Counter(RANK_OF[card] for card in cards)


def stacks(hand: Sequence[str]) -> dict[str, list[str]]:
    """Groups a hand by rank, wilds first."""
    by_rank = {rank: [card for card in hand if RANK_OF[card] == rank] for rank in RANKS}
    return {rank: cards for rank, cards in by_rank.items() if cards}


def chosen_cards(hand: Sequence[str], counts: Mapping[str, int]) -> list[str]:
    """Picks as many cards of each rank from the hand as `counts` says."""
    return [card for rank, cards in stacks(hand).items() for card in cards[: counts.get(rank, 0)]]


def cards_in(move: Move) -> list[str]:
    """Returns the cards that a move plays from the hand."""
    return [move["card"]] if "card" in move else turn.cards_laid(move)


def discard_move(cards: Sequence[str]) -> Move:
    if len(ranks_of(cards)) != 1:
        raise Refusal("To discard, choose just one rank." if cards else "Tap a card to discard.")
    return {"do": "discard", "card": cards[0]}


def question_before_discard(position: Position, card: str) -> str | None:
    """Says why this discard looks like a mistake, or returns None if it doesn't."""
    if turn.after(position, position.player, {"do": "discard", "card": card}).ended:
        return None
    rank = RANK_OF[card]
    if card in WILD_CARDS:
        return f"{one_of(rank).capitalize()} is wild."
    held = stacks(position.hand)[rank]
    for count in range(1, len(held) + 1):
        lay = {"rank": MELD_RANK_OF[card], "cards": held[:count]}
        if turn.is_legal(position, {"do": "meld", "melds": [lay]}):
            return f"You could meld that {name_of(rank)}."
    return None
