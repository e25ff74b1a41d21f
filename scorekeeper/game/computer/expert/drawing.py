"""Decides whether Expert draws from the stock or takes the pile."""

from collections.abc import Iterator

from scorekeeper.game.computer import plays, reasons
from scorekeeper.game.computer.expert import melding
from scorekeeper.game.computer.expert.memory import UNKNOWN, Memory
from scorekeeper.game.computer.expert.outlook import Outlook
from scorekeeper.game.computer.plan import Choice, Plan
from scorekeeper.game.melding import WILD
from scorekeeper.game.playing.terms import NEVER
from scorekeeper.game.rulebook.terms import some, spelled


def choices(outlook: Outlook) -> Iterator[Choice]:
    """Yields the moves that draw and, if it is possible, take the pile. The better comes first."""
    start, view, terms = outlook.plan, outlook.view, outlook.terms
    plan = start.with_pile()
    if plan and not start.has_melded:
        plan = melding.cheapest_opening(outlook, plan)
    if not plan:
        yield plays.draw(start)
        return
    take = plan.choice(reasons.taking(start, plan))
    buried = Memory(view, terms).pile[-terms.pickup : -1]
    worth, stuck = _pile_worth(outlook, plan, buried)
    is_free_book = plan.new_books and NEVER not in buried
    if not (start.has_melded or melding.is_worth_opening(outlook, plan)):
        yield plays.draw(start, melding.waiting_reason(start, plan))
        yield take
    elif view["stock"] and not is_free_book and worth < outlook.weights.drawn_card * terms.draw:
        yield plays.draw(start, _leaving_reason(start, buried, stuck))
        yield take
    else:
        yield take
        yield plays.draw(start, reasons.drawing(start))


def _pile_worth(outlook: Outlook, plan: Plan, buried: list[str]) -> tuple[float, int]:
    """Returns what taking the pile is worth, and how many unmeldable cards it adds to the hand.

    `buried` has the ranks of the cards that come with the top card.
    """
    start, weights, terms = outlook.plan, outlook.weights, outlook.terms
    worth = 0.0 if start.has_melded else weights.first_meld - melding.wilds_cost(outlook, plan)
    with_pile = start.copy()
    for rank in (*buried, plan.lays[0]["rank"]):
        if rank == WILD:
            with_pile.wilds = [*with_pile.wilds, "joker"]
            worth += weights.taken_card + outlook.wild_price(with_pile, 1)
        elif rank == UNKNOWN:
            worth += weights.taken_card
        else:
            with_pile.held[rank] = [*with_pile.held.get(rank, ()), rank]
            if rank in terms.ranks:
                worth += (weights.taken_card + outlook.toward_book(with_pile, rank)) / 2
            else:
                red = 0 if terms.red_three_row else terms.rules.cards["red3"]
                dearest = max(terms.rules.cards["black3"], red / 2)
                worth -= weights.taken_three + dearest * (weights.held_value + outlook.risk)
    per_stuck = weights.stuck_card
    if start.in_last_pile:
        per_stuck = per_stuck * outlook.risk + weights.stuck_card_with_books * start.has_books()
    stuck = plays.stuck_cards(with_pile) - outlook.stuck
    return worth - per_stuck * stuck, stuck


def _leaving_reason(start: Plan, buried: list[str], stuck: int) -> str:
    """Returns the reason for drawing from the stock when Expert could have taken the pile."""
    size = len(buried) + 1
    only = "only " if size <= start.terms.draw else ""
    brings = f"The pile would bring {only}{some(size, 'card')}"
    if threes := buried.count(NEVER):
        brings += f", {spelled(threes)} of them {'threes' if threes > 1 else 'a three'}"
    if stuck > 0 and (start.has_books() or not start.in_last_pile):
        delayed = "going out" if start.in_last_pile else f"the {start.next_pile}"
        return f"{brings}. Those that can’t be melded would put off {delayed}."
    return f"{brings}. The stock promises more, and may bring a wild."
