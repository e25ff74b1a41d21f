"""Expert's weights for scoring moves. `python -m scripts.tune_expert` writes weights.toml."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Weights(NamedTuple):
    """Expert's tuned constants: all above zero, and in points unless a comment says otherwise."""

    # The chance that a rival with the books and one card goes out, and how fast that chance
    # falls with each further card in the hand, and each card missing from the books.
    out_chance: float
    out_fall_per_card: float
    out_fall_per_missing: float
    # The turns that a rival takes to go out: at least, for each waiting pile, for each card in
    # the hand, and for each card missing from the books.
    turns_at_least: float
    turns_per_pile: float
    turns_per_card: float
    turns_per_missing: float
    # The chance that a rival who was told not to go out does so on its next turn.
    out_after_asking: float
    # The chance of the round ending, from which Expert lays whatever will score.
    last_chance: float
    # The cards that a side can count on, for each one that it draws.
    naturals_per_draw: float
    wilds_per_draw: float

    # The chances of the round ending, below which an Expert with no partner keeps a pair, a single
    # card or a whole meld in its hand to take the pile with.
    hold_pair_below: float
    hold_single_below: float
    hold_meld_below: float
    # Before its last pile, Expert keeps cards back only if this many are stuck in its hand anyway.
    hold_when_stuck: float

    # The least that a wild is worth while the round has turns to run.
    wild_floor: float
    # The expected points for each wild at which Expert starts a meld of wilds, or adds to one.
    # "Racing" applies until it has reached its last pile.
    wild_meld_start: float
    wild_meld_add: float
    wild_meld_start_racing: float
    wild_meld_add_racing: float
    # The share of a meld's worth that is lost by leaving it unfinished for a turn.
    impatience: float
    # The worth of reaching the next pile this turn, and of making the first meld this turn.
    next_pile: float
    first_meld: float

    # The worth of a card from the stock and of a natural from the pile, and the cost of a three.
    drawn_card: float
    taken_card: float
    taken_three: float
    # The cost of each card that keeps Expert from its next pile, or from going out.
    stuck_card: float
    stuck_card_with_books: float

    # What a discard costs: a share of its worth toward a book, plus a price for breaking a pair,
    # a pair that the previous player may discard to, a playable rank and so on.
    book_share: float
    keep_pair: float
    keep_likely_pair: float
    keep_playable: float
    keep_unstuck: float
    keep_pair_racing: float
    # A natural's own value is multiplied by this, for what it would score if it were kept.
    keep_value: float
    # The share of a three's own value that holding it costs.
    held_value: float
    # What the next player gains for each card in the pile, and by a card for a nearly full meld.
    pile_card: float
    feeds_book: float
    # How likely the next player is to hold a rank, where 1 is normal: a rank that its side has
    # open, the same if it is known to keep such cards, a rank it discarded, and one it didn't take.
    holds_open: float
    holds_open_seen: float
    holds_thrown: float
    holds_passed: float

    # What playing on brings a side, for each card not yet played.
    unplayed_card: float
    # Multipliers for the books expected from open melds, when Expert weighs playing on.
    open_meld: float
    open_wild_meld: float


@cache
def tuned() -> Weights:
    text = files(__package__).joinpath("weights.toml").read_text(encoding="utf-8")
    return Weights(**tomllib.loads(text))
