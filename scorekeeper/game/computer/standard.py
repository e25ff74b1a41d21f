"""The Standard computer player, which melds its most numerous ranks first and goes out at once."""

from scorekeeper.game.computer import plays, reasons
from scorekeeper.game.computer.plan import Choice, Plan
from scorekeeper.game.melding import WILD
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.playing.view import View
from scorekeeper.game.rulebook.terms import some

_PILE_WORTH_TAKING = 3
# With this many wilds in the hand, Standard starts a meld of wilds.
_WILDS_FOR_A_MELD = 4


def choose(view: View, terms: Terms) -> Choice:
    if view["phase"] == "answer":
        if view["seats"][view["seat"]]["waiting"]:
            return plays.answer(False, f"The unplayed {terms.last_pile} would count against us.")
        left = some(len(view["hand"]), "card")
        return plays.answer(True, f"Nothing is left to pick up, and the hand is down to {left}.")
    start = Plan(view, terms)
    if view["phase"] == "draw":
        return _draw_or_take(start)
    return plays.plain_turn(start, _lay)


def _draw_or_take(start: Plan) -> Choice:
    plan = start.with_pile()
    if plan and not start.has_melded:
        plan = plays.opening(plan)
    if not plan:
        return plays.draw(start)
    if start.in_last_pile and start.has_books():
        return plays.draw(start, "We have what going out takes, and the pile would put it off.")
    if start.view["pile"] < _PILE_WORTH_TAKING and not plan.new_books:
        return plays.draw(start, f"The pile has only {some(start.view['pile'], 'card')} in it.")
    return plan.choice(reasons.taking(start, plan))


def _lay(plan: Plan) -> None:
    plays.lay_naturals(plan)
    if not plan.wilds:
        return
    needs_wild_book = "wild" in plan.lacking()
    if needs_wild_book or WILD in plan.open or len(plan.wilds) >= _WILDS_FOR_A_MELD:
        plays.lay_on_wild_meld(plan)
    while not needs_wild_book and plays.finish_a_book(plan, plan.kept_clean()):
        pass
