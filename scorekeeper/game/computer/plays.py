"""Tactics that all the computer's levels share. Each level decides when to use them."""

from collections.abc import Callable, Collection, Mapping

from scorekeeper.game.computer import reasons
from scorekeeper.game.computer.plan import Choice, Plan
from scorekeeper.game.melding import WILD, fewest_to_keep
from scorekeeper.game.playing.terms import NEVER
from scorekeeper.game.rules import ALL_BOOKS, BOOK_SIZE, SMALLEST_MELD


def draw(plan: Plan, reason: str = "") -> Choice:
    """Returns the move that draws. The default reason says why the pile can't be taken."""
    if not (reason and plan.view["stock"]):
        reason = reasons.cannot_take(plan)
    return Choice({"do": "draw"}, reason)


def answer(yes: bool, reason: str) -> Choice:
    return Choice({"do": "answer", "yes": yes}, reason)


def discard(plan: Plan, rank: str, reason: str) -> Choice:
    """Returns a move that discards the highest-value card of `rank`, or the lowest for WILD."""
    values = plan.terms.values
    card = plan.wilds[-1] if rank == WILD else max(plan.held[rank], key=values.__getitem__)
    if plan.size == 1 and not plan.in_last_pile:
        reason = f"It is the last card in the hand, so throwing it brings the {plan.next_pile}."
    return Choice({"do": "discard", "card": card}, reason)


def lay_rank(plan: Plan, rank: str, *, hold: int = 0) -> None:
    """Lays the hand's cards of one rank, but keeps `hold` of them unless they finish a book."""
    while count := plan.count(rank):
        room = plan.room(rank)
        if count >= room and plan.lay(rank, room):
            continue
        # With only wilds left, a wild would have to be thrown away.
        needs_discard = plan.keep > 1 and plan.size - len(plan.wilds) == count
        if not plan.lay(rank, min(count - max(hold, needs_discard), plan.spare)):
            return


def biggest_first(plan: Plan) -> list[str]:
    """Returns the hand's ranks, starting with the one that is nearest to a book."""
    return sorted(plan.ranks, key=lambda rank: plan.room(rank) - plan.count(rank))


def lay_naturals(plan: Plan) -> None:
    for rank in biggest_first(plan):
        lay_rank(plan, rank)


def lay_on_wild_meld(plan: Plan) -> None:
    while plan.lay(WILD, 0, min(len(plan.wilds), plan.room(WILD), plan.spare)):
        pass


def finish_a_book(plan: Plan, keep_clean: Collection[str] = ()) -> bool:
    """Uses wilds to finish the open meld nearest to a book, and returns whether any was finished.

    The ranks in `keep_clean` are left alone.
    """
    ranks = sorted((r for r in plan.open if r != WILD and r not in keep_clean), key=plan.room)
    return any(plan.lay(rank, 0, plan.room(rank)) for rank in ranks)


def place_wilds(plan: Plan, keep_clean: Collection[str]) -> None:
    """Lays wilds where they do least harm: on the wild meld, dirty melds, then small clean ones."""
    lay_on_wild_meld(plan)
    while plan.wilds:
        ranks = dict.fromkeys([*plan.open, *(rank for rank, _ in plan.books)])
        places = [
            r for r in ranks if plan.fits(r, 0, 1) and not (r in plan.open and r in keep_clean)
        ]
        if not places:
            return

        def harm(rank: str) -> tuple[bool, bool, int]:
            spoils, room = rank in plan.open and plan.is_clean(rank), plan.room(rank)
            return spoils, room > len(plan.wilds), -room if spoils else room

        plan.lay(min(places, key=harm), 0, 1)


def opening(start: Plan, most_wilds: int = BOOK_SIZE, *, wild_meld: bool = False) -> Plan | None:
    """Plans first melds that reach the minimum with the fewest wilds, or returns None."""
    plan, minimum = start.copy(), max(start.minimum, 1)
    values = plan.terms.values
    if wild_meld:
        lay_on_wild_meld(plan)
    for rank in biggest_first(plan):
        if plan.worth < minimum:
            lay_rank(plan, rank)
    pairs = [rank for rank in plan.ranks if plan.count(rank) == 2]
    keep_clean = plan.kept_clean()
    pairs.sort(key=lambda rank: (rank in keep_clean, -values[plan.held[rank][0]]))
    for _ in range(most_wilds):
        if plan.worth >= minimum:
            break
        # Best is a wild with a pair, which adds the pair's points too. Next best is a dirty meld.
        if pairs and plan.lay(pairs.pop(0), 2, 1):
            continue
        ranks = sorted(plan.open, key=lambda rank: (plan.is_clean(rank), -plan.room(rank)))
        if not any(plan.lay(rank, 0, 1) for rank in ranks):
            break
    # `minimum` is at least 1 so that something is laid, but the real minimum may be 0.
    if plan.lays and plan.worth >= start.minimum:
        return plan
    if wild_meld or len(start.wilds) < SMALLEST_MELD or WILD not in plan.terms.ranks:
        return None
    return opening(start, most_wilds, wild_meld=True)


def stuck_cards(plan: Plan, held: Mapping[str, list[str]] | None = None) -> int:
    """Counts the cards in the hand that can't be laid, even if each wild joins a pair."""
    growing = {rank for rank, _ in plan.books} if plan.terms.books_grow else ()
    singles = pairs = 0
    for rank, cards in (held or plan.held).items():
        count = len(cards)
        if rank == NEVER:
            singles += count
        elif rank not in growing:
            if rank in plan.open:
                count = max(count - plan.room(rank), 0)
            singles += count == 1
            pairs += count == 2
    return singles + 2 * max(pairs - len(plan.wilds), 0)


def lay_pairs_and_wilds(plan: Plan, keep_clean: Collection[str]) -> None:
    """Melds each pair with a wild, and then lays the wilds that are left."""
    for rank in [rank for rank in plan.ranks if plan.count(rank) == 2 and rank not in keep_clean]:
        plan.lay(rank, 2, 1)
    place_wilds(plan, keep_clean)


def plan_to_empty_hand(start: Plan) -> Plan | None:
    """Plans lays that leave at most a discard, so as to reach the next pile, or returns None."""
    if start.in_last_pile or stuck_cards(start) > 1:
        return None
    plan = start.copy()
    lay_naturals(plan)
    lay_pairs_and_wilds(plan, plan.kept_clean())
    return plan if plan.lays and plan.size <= 1 and not plan.wilds else None


def going_out(start: Plan, *, most_books: bool = False) -> Plan | None:
    """Plans lays that finish the books required to go out and leave at most one card to discard.

    Returns None if that is impossible. With `most_books`, spare wilds are used to finish extra
    books.
    """
    if not start.in_last_pile or start.view["leave"] is False:
        return None
    # One of the black threes may be needed as the discard.
    threes = len(start.black_threes)
    for count in (threes, threes - 1) if threes > SMALLEST_MELD else (threes,):
        if plan := _going_out(start, count, most_books=most_books):
            return plan
    return None


def _going_out(start: Plan, black_threes: int, *, most_books: bool) -> Plan | None:
    if stuck_cards(start) - black_threes > 1:
        return None
    plan = start.copy()
    if black_threes:
        plan.lay_black_threes(black_threes)
    plan.keep = fewest_to_keep(plan.terms.rules, may_go_out=True)
    lay_naturals(plan)
    if "wild" in plan.lacking():
        lay_on_wild_meld(plan)
    while plan.lacking().keys() & {"dirty", ALL_BOOKS} and finish_a_book(plan):
        pass
    if not plan.has_books():
        return None
    while (most_books or plan.extra_for("dirty") > 0) and (more := _with_another_book(plan)):
        plan = more
    lay_pairs_and_wilds(plan, ())
    if not plan.keep <= plan.size <= 1:
        return None
    if plan.worth < (0 if start.has_melded else start.minimum):
        return None
    return plan if _is_legal_in_order(start, plan) else None


def _with_another_book(plan: Plan) -> Plan | None:
    """Returns a copy of a plan for going out, in which wilds finish one more book, or None.

    Wilds that could finish a wild book, or that the hand's pairs need, are not spent.
    """
    more = plan.copy()
    if plan.fits(WILD, 0, plan.room(WILD)) or not finish_a_book(more):
        return None
    rest = more.copy()
    lay_pairs_and_wilds(rest, ())
    return more if rest.size <= 1 else None


def _is_legal_in_order(start: Plan, plan: Plan) -> bool:
    """Returns whether a plan's lays would also be legal if made one at a time, as separate moves.

    A player may get down to one card only after the side has the books required to go out.
    """
    if plan.size or not plan.lays[1:] or len(plan.lays[-1]["cards"]) > 1 or start.has_books():
        return True
    last = plan.lays[-1]["rank"]
    return last in plan.open and last in start.open


def go_out(plan: Plan, reason: str = "") -> Choice:
    """Returns the next move of a plan from `going_out`: ask, lay or discard."""
    if plan.view["leave"] is None:
        asking = f"Every card can be played, if the answer is yes. {reason}"
        return Choice({"do": "ask"}, asking.strip())
    if plan.lays:
        return plan.choice(reason or reasons.going_out(plan))
    return discard(plan, next(iter(plan.held), WILD), "It is the last card, so we go out with it.")


def last_wilds(start: Plan, never_on: Collection[str] = ()) -> Choice:
    """Returns the move for a hand of only wilds: melding them if possible, or else a discard.

    No wild is laid on the open melds of the ranks in `never_on`.
    """
    if start.has_melded:
        for keep_clean in ({*start.kept_clean(), *never_on}, never_on):
            plan = start.copy()
            place_wilds(plan, keep_clean)
            if plan.lays:
                return plan.choice("Only wilds are left, and they are better melded than thrown.")
    return discard(start, WILD, "Only wilds are left, and one has to go.")


def keeps_black_threes(plan: Plan) -> bool:
    """Returns whether to keep the hand's black threes, in order to meld them when going out.

    True if the side has the books required to go out, and there is another card to discard.
    """
    return 0 < len(plan.black_threes) == plan.count(NEVER) and bool(plan.ranks) and plan.has_books()


def plain_discard(plan: Plan) -> Choice:
    """Discards a three, or else a card of the rank that is furthest from a book."""
    if not plan.held:
        return last_wilds(plan)
    remark = "" if plan.has_melded else reasons.short_of_opening(plan)
    if NEVER in plan.held and not keeps_black_threes(plan):
        return discard(plan, NEVER, reasons.sparing(plan, NEVER)).with_remark(remark)
    rank = max(plan.ranks, key=lambda rank: plan.room(rank) - plan.count(rank))
    return discard(plan, rank, reasons.sparing(plan, rank)).with_remark(remark)


def plain_turn(
    start: Plan, lay: Callable[[Plan], None], *, opens: bool = True, empties: bool = True
) -> Choice:
    """Returns Easy's or Standard's next move after the draw.

    The move is the first of these that is possible: going out, the first melds (if `opens`), the
    lays that `lay` makes, emptying the hand (if `empties`), or a discard.
    """
    if out := going_out(start):
        return go_out(out)
    if not start.has_melded:
        first = opening(start) if opens else None
        return first.choice(reasons.opening(first)) if first else plain_discard(start)
    plan = start.copy()
    lay(plan)
    if plan.lays:
        return plan.choice(reasons.laying(start, plan))
    if empties and (empty := plan_to_empty_hand(start)):
        return empty.choice(reasons.emptying(empty))
    return plain_discard(start)
