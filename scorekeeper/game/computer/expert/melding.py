"""Chooses what Expert lays on the table, and when its wilds are worth spending."""

from collections.abc import Iterable, Iterator

from scorekeeper.game.computer import plays, reasons
from scorekeeper.game.computer.expert.outlook import Outlook, chance_of
from scorekeeper.game.computer.plan import Choice, Plan
from scorekeeper.game.melding import THREE, WILD
from scorekeeper.game.playing.deck import plural
from scorekeeper.game.rulebook.terms import some
from scorekeeper.game.rules import BOOK_SIZE, SMALLEST_MELD
from scorekeeper.game.words import listed

# A book of six naturals and a wild, which one more natural would have made clean.
_NEARLY_CLEAN = (BOOK_SIZE - 1, 1)


def cheapest_opening(outlook: Outlook, start: Plan) -> Plan | None:
    """Returns the first melds that cost least in wilds, or None if the minimum is out of reach."""
    plans = [plays.opening(start)]
    if len(start.wilds) >= SMALLEST_MELD:
        plans.append(plays.opening(start, wild_meld=True))
    return min(filter(None, plans), key=lambda plan: wilds_cost(outlook, plan), default=None)


def is_worth_opening(outlook: Outlook, plan: Plan) -> bool:
    """Returns whether these first melds are better than waiting for cheaper ones."""
    if _spoils_a_needed_book(outlook, plan):
        return False
    # Waiting to meld costs more with every turn that goes by.
    waited = sum(move["do"] == "discard" for move in plan.view["moves"]) / plan.terms.seats
    worth = outlook.weights.first_meld * (1 + waited / 2)
    return wilds_cost(outlook, plan) <= worth or outlook.is_last_chance


def waiting_reason(start: Plan, opening: Plan) -> str:
    wilds = some(len(start.wilds) - len(opening.wilds), "wild")
    return f"Our first meld can wait, since it would use up {wilds} now."


def wilds_cost(outlook: Outlook, plan: Plan) -> float:
    """Estimates what a plan gives up by mixing wilds with naturals."""
    start, terms = outlook.plan, outlook.terms
    spent, cost = 0, 0.0
    for rank, (naturals, wilds) in (*plan.open.items(), *plan.new_books):
        had = start.open.get(rank, (0, 0))[1]
        if rank == WILD or wilds <= had:
            continue
        spent += wilds - had
        expected = outlook.expected(rank)
        clean, dirty = (terms.book_points(rank, has_wilds=each) for each in (False, True))
        cost += chance_of(BOOK_SIZE - naturals - had, expected) * (dirty if had else clean)
        cost -= chance_of(BOOK_SIZE - naturals - wilds, expected) * dirty
    return cost + outlook.wild_price(start, spent)


def must_stay_clean(outlook: Outlook, plan: Plan) -> bool:
    """Returns whether the side still needs a clean book, and Expert may get another turn."""
    return outlook.risk < 1 and "clean" in plan.lacking()


def _spoils_a_needed_book(outlook: Outlook, plan: Plan) -> bool:
    return bool(_spoiled(outlook.plan, plan)) and must_stay_clean(outlook, plan)


def _spoiled(start: Plan, plan: Plan) -> list[str]:
    """Returns the ranks in which a plan puts a wild on six naturals, making a dirty book."""
    return [rank for rank, mix in plan.new_books if mix == _NEARLY_CLEAN and start.is_clean(rank)]


def choices(outlook: Outlook) -> Iterator[Choice]:
    """Yields the lays that are worth making after the side's first melds, best first."""
    start = outlook.plan
    if plan := _emptying(outlook):
        yield plan.choice(reasons.emptying(plan))
    ranks = plays.biggest_first(start)
    naturals = _naturals(outlook, ranks)
    plan = naturals.copy()
    _build_wild_book(outlook, plan)
    _finish_books(outlook, plan)
    if plan.lays:
        yield plan.choice(f"{reasons.laying(start, plan)}{_remark(outlook, plan)}")
    elif plan.wilds and outlook.is_last_chance:
        near_books = {rank for rank in plan.open if plan.is_clean(rank) and plan.room(rank) <= 2}
        plays.lay_pairs_and_wilds(plan, near_books | plan.kept_clean())
        if plan.lays:
            yield plan.choice(reasons.unloading(plan))
    if not naturals.lays:
        return
    if spent := len(start.wilds) - len(plan.wilds):
        saves = f"This saves {some(spent, 'wild')} for later."
        yield naturals.choice(f"{reasons.laying(start, naturals)} {saves}")
        return
    last = naturals.lays[-1]["rank"]
    fewer = _naturals(outlook, (rank for rank in ranks if rank != last))
    if fewer.lays:
        yield fewer.choice(f"{reasons.laying(start, fewer)} The {plural(last)} could wait a turn.")


def _remark(outlook: Outlook, plan: Plan) -> str:
    """Returns a sentence to justify a plan that dirties a nearly clean book or holds cards back.

    The sentence has a leading space. Returns "" if the plan does neither.
    """
    if spoiled := _spoiled(outlook.plan, plan):
        if "clean" in plan.lacking():
            return f" The stock is too low to wait for more {plural(spoiled[0])}."
        return f" Going out needs no more clean {plan.terms.book_word}s."
    kept = kept_back(plan)
    return f" {keeping_reason(kept)}" if kept else ""


def _emptying(outlook: Outlook) -> Plan | None:
    """Returns a plan that empties the hand to reach the player's next pile, such as the foot.

    Returns None if there is no such plan, or if it is not worth the wilds that it spends.
    """
    plan = plays.plan_to_empty_hand(outlook.plan)
    if not plan or _spoils_a_needed_book(outlook, plan):
        return None
    is_worth_it = outlook.is_last_chance or wilds_cost(outlook, plan) <= outlook.weights.next_pile
    return plan if is_worth_it else None


def _naturals(outlook: Outlook, ranks: Iterable[str]) -> Plan:
    plan = outlook.plan.copy()
    for rank in ranks:
        plays.lay_rank(plan, rank, hold=2 if _keeps_a_pair(outlook, rank) else 0)
    return plan


def _keeps_a_pair(outlook: Outlook, rank: str) -> bool:
    """Returns whether to keep up to two cards of this rank in hand, to take the pile with.

    Expert does so only without a partner, because two partners who both keep cards score less.
    """
    plan, terms, weights, risk = outlook.plan, outlook.terms, outlook.weights, outlook.risk
    if outlook.partners > 1 or not terms.pickup or rank == THREE or not plan.needs_pair(rank):
        return False
    if not plan.in_last_pile and outlook.stuck < weights.hold_when_stuck:
        return False
    count = plan.count(rank)
    if count >= (2 if rank in plan.open else SMALLEST_MELD + 2):
        return risk < weights.hold_pair_below
    return risk < (weights.hold_single_below if rank in plan.open else weights.hold_meld_below)


def kept_back(plan: Plan) -> Plan | None:
    """Returns a follow-up plan that lays the naturals `plan` kept in hand, or None if it can't."""
    rest = plan.continued()
    plays.lay_naturals(rest)
    return rest if rest.lays else None


def keeping_reason(kept: Plan) -> str:
    ranks = listed(dict.fromkeys(plural(lay["rank"]) for lay in kept.lays))
    return f"Keeping {ranks} in the hand gives more chances to take the pile."


def saving_reason(plan: Plan) -> str:
    """Says why wilds that fit an open meld are kept in the hand, or returns "" if none fit."""
    has_spare_card = any(rank not in plan.open for rank in plan.held)
    if not (has_spare_card and any(plan.fits(rank, 0, 1) for rank in plan.open)):
        return ""
    saved = "The wild is saved" if len(plan.wilds) == 1 else "The wilds are saved"
    book = plan.terms.book_word
    if WILD in plan.terms.ranks:
        return f"{saved} for a wild {book}, or to finish another {book}."
    return f"{saved} to finish a {book}."


def _build_wild_book(outlook: Outlook, plan: Plan) -> None:
    if WILD not in plan.terms.ranks:
        return
    weights = outlook.weights
    to_start, to_add = weights.wild_meld_start, weights.wild_meld_add
    if not plan.in_last_pile:
        to_start, to_add = weights.wild_meld_start_racing, weights.wild_meld_add_racing
    while plan.wilds:
        count = min(len(plan.wilds), plan.room(WILD))
        enough = to_add if WILD in plan.open else to_start
        worth_it = count == plan.room(WILD) or outlook.toward_book(plan, WILD, count) >= enough
        if not (worth_it and plan.lay(WILD, 0, min(count, plan.spare))):
            return


def _finish_books(outlook: Outlook, plan: Plan) -> None:
    """Finishes a meld with wilds when that beats waiting a turn for its naturals."""
    terms, weights, goes_on = outlook.terms, outlook.weights, 1 - outlook.risk
    keep_clean = None
    for rank in sorted(plan.open, key=lambda rank: plan.room(rank) - plan.count(rank)):
        naturals = plan.count(rank)
        wilds = plan.room(rank) - naturals
        if rank == WILD or wilds <= 0 or not plan.fits(rank, naturals, wilds):
            continue
        if keep_clean is None:
            keep_clean = set() if outlook.is_last_chance else plan.kept_clean()
        finished = plan.copy()
        finished.lay(rank, naturals, wilds)
        if rank in keep_clean or _spoils_a_needed_book(outlook, finished):
            continue
        now = terms.book_points(rank, has_wilds=True) - goes_on * outlook.wild_price(plan, wilds)
        unaided = chance_of(wilds, outlook.expected(rank))
        points = terms.book_points(rank, has_wilds=not plan.is_clean(rank))
        later = unaided * points + (1 - unaided) * max(now, 0) * (1 - weights.impatience)
        now += outlook.risk * 2 * sum(terms.values[card] for card in plan.wilds[:wilds])
        if now + plan.extra_for("dirty") > goes_on * later:
            plan.lay(rank, naturals, wilds)
