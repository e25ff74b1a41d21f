"""Chooses Expert's discard, by what losing the card costs and what the next player could gain."""

from collections.abc import Iterator, Mapping

from scorekeeper.game.computer import plays, reasons
from scorekeeper.game.computer.expert.melding import must_stay_clean
from scorekeeper.game.computer.expert.memory import Memory
from scorekeeper.game.computer.expert.outlook import Outlook
from scorekeeper.game.computer.plan import Choice
from scorekeeper.game.playing.deck import one_of
from scorekeeper.game.playing.terms import NEVER
from scorekeeper.game.rules import BOOK_SIZE, SMALLEST_MELD

# Below this chance of the next player taking the pile, a reason may call it unlikely.
_UNLIKELY = 0.2


def choices(outlook: Outlook) -> Iterator[Choice]:
    """Yields a discard move for each non-wild rank in the hand, best first.

    If the hand has only wilds, yields a single move that melds them if possible, or else discards
    one.
    """
    plan = outlook.plan
    if not plan.held:
        nearly_clean = [rank for rank in plan.open if plan.open[rank] == (BOOK_SIZE - 1, 0)]
        yield plays.last_wilds(plan, nearly_clean if must_stay_clean(outlook, plan) else ())
        return
    memory = Memory(outlook.view, outlook.terms)
    chances = memory.take_chances(outlook)
    losses = {rank: _own_loss(outlook, rank) for rank in plan.held}
    gains = {
        rank: chances.get(rank, 0) * _next_players_gain(outlook, memory, rank) for rank in plan.held
    }
    # A card that the side can use goes last, however safe it would be to throw.
    useful = {*plan.open, NEVER} if plays.keeps_black_threes(plan) else {*plan.open}
    ranks = sorted(plan.held, key=lambda rank: (rank in useful, losses[rank] + gains[rank]))
    while ranks:
        easiest = min(ranks, key=lambda rank: (rank in useful, losses[rank]))
        rank = ranks.pop(0)
        safety = "" if rank == NEVER or rank in useful else _safety(memory, chances, rank, easiest)
        yield plays.discard(plan, rank, reasons.sparing(plan, rank) + safety)


def _safety(memory: Memory, chances: Mapping[str, float], rank: str, easiest: str) -> str:
    """Returns a sentence on why discarding `rank` is safe, with a leading space, or "".

    `chances` has the next player's chance of taking the pile on each rank. `easiest` is the rank
    that Expert itself would miss least.
    """
    if rank in memory.thrown and 0 < chances.get(rank, 0) < _UNLIKELY:
        return " The next player threw one too, so is unlikely to hold a pair."
    if rank != easiest:
        return f" Throwing {one_of(easiest)} is more likely to help the next player."
    return ""


def _own_loss(outlook: Outlook, rank: str) -> float:
    """Estimates the points that Expert loses by discarding a card of this rank.

    The result is net of the expected penalty for still holding the card when the round ends.
    """
    plan, weights = outlook.plan, outlook.weights
    value = max(outlook.terms.values[card] for card in plan.held[rank])
    goes_on, count = 1 - outlook.risk, plan.count(rank)
    if rank not in outlook.terms.ranks:
        return -value * (weights.held_value + outlook.risk)
    loss = weights.book_share * outlook.toward_book(plan, rank) + weights.keep_value * value
    if count == 2:
        # The previous player is likelier to discard a rank that its side has no meld of.
        may_be_thrown = rank not in outlook.sides[outlook.side - 1].open
        loss += weights.keep_pair + weights.keep_likely_pair * may_be_thrown
    if rank in plan.open or count >= SMALLEST_MELD:
        loss += weights.keep_playable
    elif count == 2 and not plan.in_last_pile:
        loss += weights.keep_pair_racing
    if not plan.in_last_pile:
        # Nothing is lost by throwing a card that was stuck.
        stuck_after = plays.stuck_cards(plan, {**plan.held, rank: plan.held[rank][1:]})
        loss += weights.keep_unstuck * (stuck_after - outlook.stuck + 1)
    return goes_on * loss - value * outlook.risk


def _next_players_gain(outlook: Outlook, memory: Memory, rank: str) -> float:
    """Estimates the points that the next player gains by taking the pile with this rank on top."""
    terms, weights = outlook.terms, outlook.weights
    taken = [*memory.pile, rank][-terms.pickup :]
    gift = weights.pile_card * max(len(taken) - taken.count(NEVER) - terms.draw / 2, 0)
    side = outlook.sides[memory.rival % terms.sides]
    if side.room(rank) <= SMALLEST_MELD:
        points = terms.book_points(rank, has_wilds=not side.is_clean(rank))
        gift += weights.feeds_book * points / (terms.points.get("clean") or max(points, 1))
    return gift
