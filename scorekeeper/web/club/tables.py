"""Views that seat one game of a club night, swap two players, start the game or undo its start."""

import re

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.refusal import Refusal
from scorekeeper.store.club import seating
from scorekeeper.store.club.seating import Place
from scorekeeper.store.club.state import state_of
from scorekeeper.store.models.nights import Night
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs
from scorekeeper.web.club.forms import TwoPeopleForm
from scorekeeper.web.club.night_page import back_to, run_step, seated_game
from scorekeeper.web.forms import showing_refusals, status_of
from scorekeeper.web.repeats import sets

blueprint = Blueprint("tables", __name__, url_prefix="/nights/<night_id>/games/<int:number>")


@blueprint.post("/seat")
@needs(Role.KEEPER)
@sets
def seat(night: Night, number: int) -> ResponseReturnValue:
    if "start" in request.form:
        return run_step(night, lambda: seating.seat_and_start(night, number, visitor.phone()))
    seen = request.form.get("seen", "")
    return run_step(night, lambda: seating.seat(night, number, instead_of=seen))


@blueprint.post("/start")
@needs(Role.KEEPER)
@sets
def start(night: Night, number: int) -> ResponseReturnValue:
    seen = request.form.get("seen", "")
    return run_step(night, lambda: seating.start(night, number, seen, visitor.phone()))


@blueprint.route("/take-back", methods=["GET", "POST"])
@needs(Role.KEEPER)
@sets
def take_back(night: Night, number: int) -> ResponseReturnValue:
    if request.method != "POST":
        if (sitting := state_of(night).game(number)) is None:
            return back_to(night)
        return render_template("club/nights/take_back.html", night=night, sitting=sitting)
    seen = request.form.get("seen", "")
    return run_step(
        night,
        lambda: seating.take_back(night, number, seen, visitor.phone()),
        f"Game {number} has been taken back. Any sheets printed for it no longer work.",
    )


def _place(text: str) -> Place:
    if not re.fullmatch(r"[0-9]{1,9}( [0-9]{1,9}){2}", text):
        raise Refusal("Choose two people from the lists.")
    return Place(*map(int, text.split()))


@blueprint.route("/swap", methods=["GET", "POST"])
@needs(Role.KEEPER)
@sets
def swap(night: Night, number: int) -> ResponseReturnValue:
    state, sitting = seated_game(night, number)
    places = sitting.places()
    # Each choice says where the player sat, so that sending it twice doesn't swap them back.
    choices = {}
    scored = {table.number for table in sitting.tables if table.scored}
    for player in state.by_name(p for p, (table, _) in places.items() if table not in scored):
        table, side = places[player.id]
        where = f"table {table}" if table else "resting"
        choices[f"{player.id} {table} {side}"] = f"{player.name}, {where}"
    form = TwoPeopleForm(choices)
    form.one.validate_choice = form.other.validate_choice = False
    if form.validate_on_submit():
        with showing_refusals(form):
            one, other = _place(form.one.data), _place(form.other.data)
            seating.swap(night, number, one, other, visitor.phone())
            flash("They have changed places.")
            return back_to(night)
    context = {"night": night, "sitting": sitting, "form": form}
    return render_template("club/nights/swap.html", **context), status_of(form)
