"""The lobby, which starts games on the screen and lists the visitor's playing tables."""

from flask import Blueprint, current_app, render_template, session
from flask.typing import ResponseReturnValue
from wtforms import SelectField

from scorekeeper.game.options import with_options
from scorekeeper.game.playing.unplayed import unplayed
from scorekeeper.game.presets import preset
from scorekeeper.limits import MAX_SEATS
from scorekeeper.refusal import Refusal
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.afterwards import records
from scorekeeper.store.playing.seating import FRIEND, LEVEL_NAMES, with_computers
from scorekeeper.store.playing.tables import NewTable, find_table, open_table, tables_of
from scorekeeper.store.rules.rule_sets import offered_rules, rules_offered_as, usual_choice
from scorekeeper.web import visitor
from scorekeeper.web.access import public
from scorekeeper.web.forms import Form, NameField, showing_refusals, status_of
from scorekeeper.web.playing import guests
from scorekeeper.web.playing.names import side_names_for
from scorekeeper.web.playing.table import to_table
from scorekeeper.web.questions import ask
from scorekeeper.web.repeats import adds, free_id, id_of_form
from scorekeeper.web.scoring.start import SEATINGS, NewGameForm
from scorekeeper.web.throttle import throttle

blueprint = Blueprint("lobby", __name__, url_prefix="/play")

_LISTED = 50
_OPTIONS = ("books", "pickup", "ask_partner", "hand", "foot")
SEAT_CHOICES = {
    **{key: f"Computer: {name}" for key, name in LEVEL_NAMES.items()},
    FRIEND: "A friend",
}


class TableForm(Form):
    name = NameField("Your name", description="Needed only when friends play.")
    seating = SelectField("How many are playing?", choices=SEATINGS, default="2x2")
    rules = SelectField("Rules", default="standard")


for _key in _OPTIONS:
    setattr(TableForm, _key, getattr(NewGameForm, _key))
for _seat in range(1, MAX_SEATS):
    _who = SelectField(f"Seat {_seat + 1}", choices=SEAT_CHOICES, default="standard")
    setattr(TableForm, f"seat_{_seat}", _who)


def usual_table(group: Group | None) -> NewTable:
    """Returns the settings for a new playing table, with the group's usual rules and no seats."""
    choice = usual_choice(group)
    rules = rules_offered_as(group, choice.get("rules", "standard")) or preset("standard")
    try:
        return NewTable(with_options(rules, choice), (), 2)
    except Refusal:  # The rule set was edited, so the options no longer fit.
        return NewTable(rules, (), 2)


def table_if_begun(table_id: str) -> PlayingTable | None:
    """Returns the playing table if a human has made a move or the game is over, or else None.

    The computer's moves don't count, since a computer that plays first may move at once.
    """
    table = find_table(table_id)
    return table if table and (table.operations or table.finished) else None


def open_for_visitor(new: NewTable, *scope: object) -> ResponseReturnValue:
    """Creates a playing table in the visitor's group, and redirects to the table.

    A double tap creates only one table. Resubmitting the form after play has begun creates another.
    """
    throttle("tables")
    group = visitor.own_group()
    latest = next(iter(tables_of(group)), None)
    new = new._replace(pace=latest.pace if latest else new.pace)
    return to_table(open_table(group, new, free_id(id_of_form(group.id, *scope), table_if_begun)))


def _is_own(practice: PlayingTable) -> bool:
    """Returns whether a practice game belongs to this browser.

    It does if this browser has a seat in it, or if no browser has a seat, as after a restore.
    """
    return guests.seat_at(practice) is not None or not any(s["holder"] for s in practice.seats)


@blueprint.get("")
@public
def index() -> str:
    group = visitor.current_group()
    tables = tables_of(group, guests.invites(), session.get("player", ""))
    practice = [table for table in tables if table.practice and _is_own(table)]
    tables = [table for table in tables if not table.practice]
    rules = usual_table(group).rules
    return render_template(
        "playing/index.html",
        rules=rules,
        unplayed=unplayed(rules, 4, 2),
        going=[table for table in tables if not table.finished],
        finished=[table for table in tables if table.finished][:_LISTED],
        practice=practice,
        records=records(tables),
        levels=LEVEL_NAMES,
        names_at=lambda table: side_names_for(table, guests.seat_at(table)),
    )


@blueprint.post("")
@public
@adds
def sit_down() -> ResponseReturnValue:
    seats = with_computers(session.get("player_name", ""), guests.browser(), ["standard"] * 3)
    return open_for_visitor(usual_table(visitor.current_group())._replace(seats=seats, cut=True))


@blueprint.route("/new", methods=["GET", "POST"])
@public
@adds
def new() -> ResponseReturnValue:
    group = visitor.current_group()
    offered = offered_rules(group)
    form = TableForm(data={**usual_choice(group), "name": session.get("player_name")})
    form.rules.choices = [(key, rules.name) for key, rules in offered.items()]
    if current_app.config["SETTINGS"].in_phone:
        form.name.description = ""
        for seat in range(1, MAX_SEATS):
            form[f"seat_{seat}"].choices = [
                each for each in SEAT_CHOICES.items() if each[0] != FRIEND
            ]
    if form.validate_on_submit():
        with showing_refusals(form):
            sides, each = map(int, form.seating.data.split("x"))
            others = [form[f"seat_{seat}"].data for seat in range(1, sides * each)]
            name = form.name.data or ""
            if FRIEND in others and not name:
                raise Refusal("Give your name, so that your friends know who you are.", "name")
            rules = with_options(offered[form.rules.data], {k: form[k].data for k in _OPTIONS})
            if gaps := unplayed(rules, sides * each, sides):
                ask("On the screen, these rules differ", list(map(Refusal, gaps)), "Deal")
            session["player_name"] = name
            seats = with_computers(name, guests.browser(), others)
            return open_for_visitor(NewTable(rules, seats, sides, cut=True), form.answers())
    return render_template("playing/new.html", form=form, options=_OPTIONS), status_of(form)
