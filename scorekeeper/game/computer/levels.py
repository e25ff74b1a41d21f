"""The computer's levels of play, and the move that each chooses."""

from collections.abc import Callable

from scorekeeper.game.computer import easy, standard
from scorekeeper.game.computer.expert import player as expert
from scorekeeper.game.computer.plan import Choice
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.playing.view import View
from scorekeeper.game.rules import Rules
from scorekeeper.refusal import Refusal, not_one_of

# From the weakest to the strongest. These keys are stored with a table's seats.
LEVELS: dict[str, Callable[[View, Terms], Choice]] = {
    "easy": easy.choose,
    "standard": standard.choose,
    "expert": expert.choose,
}


def choose(level: str, view: View, rules: Rules) -> Choice:
    """Returns a legal move, with its reason. The same view always gives the same move."""
    if level not in LEVELS:
        raise Refusal(not_one_of(level, LEVELS), "level")
    return LEVELS[level](view, _terms_on_turn(view, rules))


def next_best(view: View, rules: Rules) -> Choice | None:
    """Returns Expert's second choice, or None if it sees only one move worth making."""
    choices = expert.choices(view, _terms_on_turn(view, rules))
    best = next(choices)
    return next((choice for choice in choices if choice.move != best.move), None)


def _terms_on_turn(view: View, rules: Rules) -> Terms:
    if view["phase"] == "over" or view["turn"] != view["seat"]:
        raise Refusal("It isn’t your turn.")
    return Terms(rules, len(view["seats"]), len(view["sides"]), view["round"])
