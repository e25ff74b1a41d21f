"""Chooses a rematch's rules, when the saved set has been edited since the last game began."""

from flask import render_template, request

from scorekeeper.game.editing.differences import differences
from scorekeeper.game.options import options_carried_over
from scorekeeper.game.rules import Rules
from scorekeeper.store.models.games import Game
from scorekeeper.store.rules.rule_sets import rule_sets, stamp
from scorekeeper.store.scoring.games import rematch_of


def _as_saved_now(game: Game) -> Rules | None:
    """Returns the saved set that this game's rules came from, if it has since been edited."""
    namesakes = (options_carried_over(game.rules, each.rules) for each in rule_sets(game.group))
    return next((rules for rules in namesakes if rules and differences(rules, game.rules)), None)


def rules_for_rematch(game: Game) -> Rules | None:
    """Returns the rules for a game's rematch, or None if the player must first be asked.

    The player is asked, by `which_rules`, if the saved set was edited after the game began. The
    answer is a hash of the chosen rules, so it no longer counts if they are edited again.
    """
    if game.night_id or rematch_of(game) or (edited := _as_saved_now(game)) is None:
        return game.rules
    answers = {stamp(rules): rules for rules in (game.rules, edited)}
    return answers.get(request.form.get("rules", ""))


def which_rules(game: Game) -> tuple[str, int]:
    edited = _as_saved_now(game) or game.rules
    page = render_template(
        "rules/game_rules/rematch.html",
        game=game,
        differs=differences(edited, game.rules),
        as_played=stamp(game.rules),
        as_saved=stamp(edited),
    )
    return page, 409
