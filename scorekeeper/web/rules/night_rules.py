"""Asks an organiser whether to apply a rule set's edits to a club night that uses the set."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.store.database import writing
from scorekeeper.store.models.nights import Night
from scorekeeper.store.rules.game_rules import effects_on, effects_stamp
from scorekeeper.store.rules.night_rules import apply_update, night_update
from scorekeeper.store.rules.rule_sets import stamp
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs
from scorekeeper.web.questions import digest
from scorekeeper.web.repeats import sets

blueprint = Blueprint("night_rules", __name__)
blueprint.add_app_template_global(night_update)


@blueprint.route("/nights/<night_id>/update-rules", methods=["GET", "POST"])
@needs(Role.KEEPER)
@sets
def update(night: Night) -> ResponseReturnValue:
    if request.method != "POST":
        return _show_or_apply(night)
    with writing(night.group_id):
        return _show_or_apply(night, agreed=request.form.get("agreed", ""))


def _show_or_apply(night: Night, agreed: str | None = None) -> ResponseReturnValue:
    """Previews a change to a club night's rules, or applies the change once it is confirmed.

    `agreed` is a hash of the preview that the organiser confirmed: the new rules and their effect
    on the scores. If the preview has changed since then, it is shown again.
    """
    back = redirect(url_for("nights.night", night_id=night.id), 303)
    if (offered := night_update(night)) is None:
        return back
    tables = [(game, effects_on(game, rules)) for game, rules in offered.games]
    shown = digest(stamp(offered.rules), [effects_stamp(effects) for _, effects in tables])
    if agreed == shown:
        apply_update(night, offered, visitor.phone())
        flash("The night has the new values." + " Print its sheets again." * bool(tables))
        return back
    stale = agreed is not None
    context = {"night": night, "update": offered, "tables": tables, "shown": shown, "stale": stale}
    return render_template("rules/game_rules/night.html", **context), 409 if stale else 200
