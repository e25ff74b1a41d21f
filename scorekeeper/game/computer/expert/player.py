"""The Expert computer player's entry point, which ranks the possible moves by estimated points."""

from collections.abc import Iterator

from scorekeeper.game.computer import plays, reasons
from scorekeeper.game.computer.expert import discarding, drawing, melding
from scorekeeper.game.computer.expert.ending import decide_going_out
from scorekeeper.game.computer.expert.outlook import Outlook
from scorekeeper.game.computer.expert.weights import Weights, tuned
from scorekeeper.game.computer.plan import Choice, Plan
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.playing.view import View


def choose(view: View, terms: Terms, weights: Weights | None = None) -> Choice:
    return next(choices(view, terms, weights))


def choices(view: View, terms: Terms, weights: Weights | None = None) -> Iterator[Choice]:
    """Yields the legal moves that Expert considers, best first. A move may come more than once."""
    start = Plan(view, terms)
    outlook = Outlook(start, weights or tuned())
    if view["phase"] == "draw":
        yield from drawing.choices(outlook)
    elif view["phase"] == "answer":
        decision = decide_going_out(outlook, start)
        yield plays.answer(decision.go, decision.reason)
        yield plays.answer(not decision.go, decision.case_against)
    elif out := plays.going_out(start):
        yield from _out_or_on(outlook, plays.going_out(start, most_books=True) or out)
    else:
        yield from _playing_on(outlook)


def _out_or_on(outlook: Outlook, out: Plan) -> Iterator[Choice]:
    """Yields the choices of a player who could go out by the plan `out`."""
    start = outlook.plan
    if start.size == 1:
        yield plays.go_out(out)
        return
    decision = decide_going_out(outlook, out)
    playing_on = _playing_on(outlook)
    if decision.go:
        yield plays.go_out(out, decision.reason)
        yield next(playing_on).with_remark("The round could also go on.")
    elif start.terms.must_ask and start.view["leave"]:
        yield plays.go_out(out, "The answer was yes, and every card can be played.")
        yield next(playing_on).with_remark(decision.reason)
    else:
        yield next(playing_on).with_remark(decision.reason)
        yield plays.go_out(out, decision.case_against)


def _playing_on(outlook: Outlook) -> Iterator[Choice]:
    start, discards = outlook.plan, discarding.choices(outlook)
    if start.has_melded:
        lays = melding.choices(outlook)
        if best := next(lays, None):
            yield best
            yield from lays
            yield next(discards).with_remark("The melding could wait a turn.")
        elif kept := melding.kept_back(start):
            yield next(discards).with_remark(melding.keeping_reason(kept))
            yield kept.choice(reasons.laying(start, kept))
        else:
            yield next(discards).with_remark(melding.saving_reason(start))
            yield from discards
    elif not (opening := melding.cheapest_opening(outlook, start)):
        yield next(discards).with_remark(reasons.short_of_opening(start))
        yield from discards
    elif melding.is_worth_opening(outlook, opening):
        yield opening.choice(reasons.opening(opening))
        yield next(discards).with_remark("The first meld could wait a turn.")
    else:
        yield next(discards).with_remark(melding.waiting_reason(start, opening))
        yield opening.choice(reasons.opening(opening))
