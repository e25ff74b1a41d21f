"""The pages on which seats are changed before the deal."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import SelectField

from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing import arranging
from scorekeeper.store.playing.seating import seats_of
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms import Form, showing_refusals, status_of
from scorekeeper.web.playing import guests
from scorekeeper.web.playing.lobby import SEAT_CHOICES
from scorekeeper.web.playing.table import to_table
from scorekeeper.web.repeats import sets

blueprint = Blueprint("table_arranging", __name__, url_prefix="/play/tables/<table_id>")


def _seats_form(table: PlayingTable) -> Form:
    """Builds a form with a drop-down list for each seat: a person, a computer level or a friend."""
    seats = seats_of(table)
    choices = {arranging.occupant(seat): seat.name for seat in seats if seat.key} | SEAT_CHOICES

    class SeatsForm(Form):
        pass

    for number, seat in enumerate(seats):
        label = f"Seat {number + 1}"
        if partners := range(number % table.sides, number, table.sides):
            label += f", partner of seat {partners[0] + 1}"
        field = SelectField(label, choices=choices, default=arranging.occupant(seat))
        setattr(SeatsForm, f"seat_{number}", field)
    return SeatsForm()


@blueprint.route("/seats", methods=["GET", "POST"])
@needs(Role.KEEPER)
@sets
def arrange(table: PlayingTable) -> ResponseReturnValue:
    if table.started and request.method == "GET":
        return to_table(table)
    form = _seats_form(table)
    if form.validate_on_submit():
        with showing_refusals(form):
            arranging.arrange(table, [field.data for field in form])
            return to_table(table)
    return render_template("playing/arrange.html", table=table, form=form), status_of(form)


@blueprint.post("/sit-here")
@needs(Role.PLAYER)
@sets
def sit_here(table: PlayingTable) -> ResponseReturnValue:
    arranging.move_to_empty_seat(table, guests.browser(), request.form.get("seat", -1, type=int))
    return to_table(table)
