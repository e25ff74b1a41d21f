"""The Easy computer player, which overlooks some melds and seldom takes the pile."""

from zlib import crc32

from scorekeeper.game.computer import plays, reasons
from scorekeeper.game.computer.plan import Choice, Plan
from scorekeeper.game.melding import WILD
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.playing.view import View

# How often Easy notices an ordinary meld.
_NOTICES_A_PLAY = 0.55
# How often it notices that it could take the pile, or spend wilds to reach the foot.
_NOTICES_A_CHANCE = 0.15


def choose(view: View, terms: Terms) -> Choice:
    if view["phase"] == "answer":
        return plays.answer(True, "A partner who asks is ready to go out.")
    start = Plan(view, terms)
    if view["phase"] == "draw":
        return _draw_or_take(start)
    opens = _notices(view, "opening", _NOTICES_A_PLAY)
    empties = _notices(view, "next pile", _NOTICES_A_CHANCE)
    return plays.plain_turn(start, _lay, opens=opens, empties=empties)


def _lay(plan: Plan) -> None:
    for rank in [*plan.ranks]:
        if _notices(plan.view, rank, _NOTICES_A_PLAY):
            plays.lay_rank(plan, rank)
    if plan.wilds and _notices(plan.view, WILD, _NOTICES_A_PLAY):
        if "wild" in plan.lacking() or WILD in plan.open:
            plays.lay_on_wild_meld(plan)
        else:
            plays.finish_a_book(plan, plan.kept_clean())


def _draw_or_take(start: Plan) -> Choice:
    if not (plan := start.with_pile()):
        return plays.draw(start)
    if start.has_melded and _notices(start.view, "pile", _NOTICES_A_CHANCE):
        return plan.choice(reasons.taking(start, plan))
    return plays.draw(start, reasons.drawing(start))


def _notices(view: View, what: str, share: float) -> bool:
    """Returns whether Easy notices the play named `what`, which has probability `share`.

    A hash of the view replaces a random number, so that the same view always gives the same move.
    """
    totals = [side["total"] for side in view["sides"]]
    moment = f"{what} {view['seat']} {view['round']} {view['stock']} {view['top']} {totals}"
    return crc32(moment.encode()) % 1000 < share * 1000
