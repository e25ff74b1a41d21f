"""The pages for inviting friends to a playing table, taking and moving seats, and its menu."""

from flask import Blueprint, abort, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.playing.unplayed import unplayed
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing import tables
from scorekeeper.store.playing.seating import LEVEL_NAMES, UNNAMED, seats_of
from scorekeeper.web.access import Role, needs, public
from scorekeeper.web.addresses import site_address
from scorekeeper.web.forms import Form, NameField, showing_refusals, status_of
from scorekeeper.web.playing import guests
from scorekeeper.web.playing.table import invite_address, to_table
from scorekeeper.web.repeats import sets

blueprint = Blueprint("seats", __name__, url_prefix="/play")

_GONE = "This link no longer works. Ask the host for a new one."


class SitForm(Form):
    name = NameField("Your name")


@blueprint.get("/j/<token>")
@public
def invited(token: str) -> ResponseReturnValue:
    table = tables.invited_to(token) or abort(404, _GONE)
    guests.keep_invite(table)
    return redirect(url_for(".sit", table_id=table.id), 303)


@blueprint.route("/tables/<table_id>/sit", methods=["GET", "POST"])
@needs(Role.WATCHER)
@sets
def sit(table: PlayingTable) -> ResponseReturnValue:
    form = SitForm(name=session.get("player_name"))
    if g.seat is None and form.validate_on_submit():
        with showing_refusals(form):
            name = session["player_name"] = form.name.data or ""
            tables.take_seat(table, request.form.get("seat", -1, type=int), name, guests.browser())
            return to_table(table)
    if g.seat is not None:
        return to_table(table)
    guests.browser()
    seats = seats_of(table)
    page = render_template("playing/sit.html", table=table, seats=seats, form=form, unnamed=UNNAMED)
    return page, status_of(form)


@blueprint.route("/seat/<token>", methods=["GET", "POST"])
@public
@sets
def move_here(token: str) -> ResponseReturnValue:
    """Moves the seat in a link to this browser.

    A GET only asks for confirmation, because message apps open links to preview them.
    """
    invite, _, key = token.partition("-")
    table = tables.invited_to(invite) or abort(404, _GONE)
    seat = next((s for s in seats_of(table) if key and s.key == key), None) or abort(404, _GONE)
    if request.method != "POST":
        return render_template("playing/move_here.html", name=seat.name)
    tables.move_seat(table, key, guests.browser())
    guests.keep_invite(table)
    return to_table(table)


@blueprint.get("/tables/<table_id>/menu")
@needs(Role.WATCHER)
def menu(table: PlayingTable) -> str:
    seats = seats_of(table)
    token = g.seat is not None and f"{table.invite}-{seats[g.seat].key}"
    return render_template(
        "playing/menu.html",
        table=table,
        seats=seats,
        levels=LEVEL_NAMES,
        paces=tables.PACES,
        unplayed=unplayed(table.rules, len(seats), table.sides),
        address=invite_address(table),
        seat_address=token and site_address() + url_for(".move_here", token=token),
    )


@blueprint.post("/tables/<table_id>/pace")
@needs(Role.PLAYER)
@sets
def pace(table: PlayingTable) -> ResponseReturnValue:
    if request.form.get("pace") not in tables.PACES:
        abort(400)
    tables.set_pace(table, request.form["pace"])
    return to_table(table)


@blueprint.post("/tables/<table_id>/start")
@needs(Role.KEEPER)
@sets
def start(table: PlayingTable) -> ResponseReturnValue:
    tables.start(table)
    return to_table(table)


@blueprint.post("/tables/<table_id>/hand-over")
@needs(Role.PLAYER)
@sets
def hand_over(table: PlayingTable) -> ResponseReturnValue:
    number = guests.posted_seat(table)
    if not guests.may_act_for(number):
        abort(403, "Only the host can hand over another player’s seat.")
    tables.hand_over(table, number, to := request.form.get("to", ""))
    if to in ("anyone", "nobody"):
        return redirect(url_for(".menu", table_id=table.id), 303)
    return to_table(table)


@blueprint.post("/tables/<table_id>/invitation")
@needs(Role.KEEPER)
@sets
def replace_invite(table: PlayingTable) -> ResponseReturnValue:
    tables.replace_invite(table, request.form.get("old", ""))
    flash("This table has a new link. The old one no longer works.")
    return redirect(url_for(".menu", table_id=table.id, invite=1), 303)


@blueprint.post("/tables/<table_id>/clear")
@needs(Role.KEEPER)
@sets
def clear(table: PlayingTable) -> ResponseReturnValue:
    tables.clear_away(table)
    return redirect(url_for("lobby.index"), 303)
