"""The rule sets that a group can choose from."""

from flask import abort

from scorekeeper.game.editing.differences import differences
from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.game.rules import Rules
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group
from scorekeeper.store.rules import rule_sets
from scorekeeper.store.rules.game_rules import fitted_to


def rules_named(group: Group | None, choice: str) -> Rules:
    gone = "There are no such rules. They may have been deleted."
    return rule_sets.rules_offered_as(group, choice) or abort(404, gone)


def choices(group: Group | None, game: Game | None = None) -> dict[str, object]:
    """Returns the saved and built-in rule sets for a menu, each with its list of differences.

    The sets are compared with the rules of `game`, or with the standard rules if it is None.
    """

    def described(rules: Rules) -> tuple[Rules, object]:
        if game is None:
            return rules, differences(rules, preset("standard"))
        fitted = fitted_to(game, rules)
        return fitted, differences(fitted, game.rules)

    saved = rule_sets.rule_sets(group) if group else []
    return {
        "saved": {each.id: described(each.rules) for each in saved},
        "built_in": {name: described(preset(name)) for name in PRESETS},
    }
