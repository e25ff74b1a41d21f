"""Starts the guided round."""

from flask import Blueprint, render_template, request, session
from flask.typing import ResponseReturnValue
from wtforms import SelectField

from scorekeeper.game.learning.guide import prepared_deal
from scorekeeper.game.rules import Rules
from scorekeeper.store.models.games import Game
from scorekeeper.store.playing.seating import with_computers
from scorekeeper.store.playing.tables import NewTable
from scorekeeper.store.rules.rule_sets import offered_rules
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs, public
from scorekeeper.web.forms import Form, showing_refusals, status_of
from scorekeeper.web.playing import guests
from scorekeeper.web.playing.lobby import open_for_visitor, usual_table
from scorekeeper.web.repeats import adds

blueprint = Blueprint("guided", __name__)


class GuidedForm(Form):
    rules = SelectField("Rules")


def _start(offered: dict[str, Rules], game: Game | None = None) -> ResponseReturnValue:
    asked_for = request.args.get("rules", "")
    form = GuidedForm(data={"rules": asked_for if asked_for in offered else next(iter(offered))})
    form.rules.choices = [(key, rules.name) for key, rules in offered.items()]
    if form.validate_on_submit():
        with showing_refusals(form):
            rules = offered[form.rules.data]
            name = session.get("player_name", "")
            seats = with_computers(name, guests.browser(), ["easy", "standard", "easy"])
            new = NewTable(rules, seats, 2, first=0, prepared=(prepared_deal(rules),), guided=True)
            return open_for_visitor(new, form.answers())
    return render_template("learning/start.html", form=form, game=game), status_of(form)


@blueprint.route("/play/learn", methods=["GET", "POST"])
@public
@adds
def start() -> ResponseReturnValue:
    group = visitor.current_group()
    offered, usual = offered_rules(group), usual_table(group).rules
    key = next((key for key, rules in offered.items() if rules == usual), None)
    if key is None:
        # The usual rules are a rule set changed by options, so they need a name of their own.
        usual = usual.model_copy(update={"name": f"{usual.name}, as last played"})
    return _start({key or "usual": usual} | offered)


@blueprint.route("/games/<game_id>/learn", methods=["GET", "POST"])
@needs(Role.WATCHER)
@adds
def by_game(game: Game) -> ResponseReturnValue:
    return _start({"game": game.rules}, game)
