"""Changing the rules of a game under way, after seeing what that does to its score."""

from flask import Blueprint, flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.editing.differences import Difference, differences
from scorekeeper.game.names import with_ending
from scorekeeper.game.rules import Rules
from scorekeeper.limits import MAX_EDITOR_BYTES
from scorekeeper.store.database import writing
from scorekeeper.store.models.games import Amendment, Game
from scorekeeper.store.rules import rule_sets
from scorekeeper.store.rules.game_rules import effects_on, effects_stamp, fitted_to, short_length
from scorekeeper.store.rules.stored_rules import rules_to_text
from scorekeeper.store.scoring.amendments import change_rules
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs
from scorekeeper.web.protection import takes_upload
from scorekeeper.web.repeats import edits
from scorekeeper.web.rules.choices import choices, rules_named
from scorekeeper.web.rules.editor.screens import Editor
from scorekeeper.web.scoring.redirects import to_scoreboard

blueprint = Blueprint("game_rules", __name__, url_prefix="/games/<game_id>/change-rules")

_ALTERED = ", changed"


@blueprint.app_template_global()
def rules_changed(change: Amendment) -> list[Difference]:
    """Returns the rules that differ before and after an amendment, for the list of changes."""
    return differences(Rules.model_validate(change.after), Rules.model_validate(change.before))


def _before_and_after(game: Game, rules: Rules, *, stale: bool = False) -> str:
    effects = effects_on(game, rules)
    offered = rule_sets.offered_rules(game.group).values()
    return render_template(
        "rules/game_rules/confirm.html",
        game=game,
        rules=rules,
        effects=effects,
        differs=differences(rules, game.rules),
        draft=rules_to_text(rules),
        agreed=effects_stamp(effects),
        stale=stale,
        # A short game's rules cover only a round or two, so they are not offered as a set.
        may_keep=rules not in offered and not short_length(game),
    )


def _with_distinct_name(game: Game, rules: Rules) -> Rules:
    """Renames rules that were edited for one game, so that they don't pass for the original."""
    if rules == game.rules:
        return rules
    namesake = rule_sets.rule_set_called(game.group, rules.name)
    if namesake and fitted_to(game, namesake.rules) == rules:
        return rules
    name = rules.name
    if (namesake or name == game.rules.name) and not name.endswith(_ALTERED):
        name = with_ending(name, _ALTERED)
    return rule_sets.renamed(rules, rule_sets.free_name(game.group, name))


def _change_if_agreed(game: Game, rules: Rules) -> bool:
    with writing(game.group_id):
        if game.rules != rules and request.form["agreed"] != effects_stamp(effects_on(game, rules)):
            return False
        if "keep" in request.form:
            kept = rule_sets.add_under_free_name(game.group, rule_sets.renamed_if_built_in(rules))
            rule_sets.make_usual(game.group, kept)
            # The set may have needed another name, which the game then shares.
            rules = kept.rules
        change_rules(game, rules, visitor.phone())
        return True


@blueprint.get("")
@needs(Role.KEEPER)
def change(game: Game) -> ResponseReturnValue:
    if choice := request.args.get("to"):
        return _before_and_after(game, fitted_to(game, rules_named(game.group, choice)))
    return render_template("rules/game_rules/choose.html", game=game, **choices(game.group, game))


@blueprint.route("/edit", methods=["GET", "POST"])
@takes_upload(MAX_EDITOR_BYTES)
@needs(Role.KEEPER)
@edits
def edit(game: Game) -> ResponseReturnValue:
    def save(rules: Rules) -> ResponseReturnValue:
        if "agreed" not in request.form:
            return _before_and_after(game, _with_distinct_name(game, rules))
        if not _change_if_agreed(game, rules):
            return _before_and_after(game, rules, stale=True), 409
        flash("The rules of this game are changed.")
        return to_scoreboard(game)

    back = url_for(".change", game_id=game.id)
    return Editor(game.rules, "This game’s rules", back, save, "See the totals").respond()
