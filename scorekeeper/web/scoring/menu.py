"""Serves a game's menu, and its pages to change seats, end, delete or start a rematch."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.game.table import seat_order
from scorekeeper.store.models.games import Game
from scorekeeper.store.scoring import amendments
from scorekeeper.store.scoring.games import start_rematch
from scorekeeper.store.scoring.sheets import sheet_of
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs
from scorekeeper.web.clock import today
from scorekeeper.web.forms import showing_refusals, status_of
from scorekeeper.web.repeats import editing, edits, sets
from scorekeeper.web.rules.rematch import rules_for_rematch, which_rules
from scorekeeper.web.scoring.redirects import to_scoreboard
from scorekeeper.web.scoring.seat_form import names_and_seats

blueprint = Blueprint("menu", __name__, url_prefix="/games/<game_id>")


@blueprint.get("/menu")
@needs(Role.WATCHER)
def menu(game: Game) -> str:
    return render_template("scoring/menu/menu.html", game=game)


@blueprint.route("/seats", methods=["GET", "POST"])
@needs(Role.KEEPER)
@edits
def seats(game: Game) -> ResponseReturnValue:
    sizes = [len(players) for players in game.players]
    order = seat_order(sizes)
    form = names_and_seats(game)
    if form.validate_on_submit():
        latest = editing(game.group_id, form, lambda: names_and_seats(game, formdata=None))
        with showing_refusals(form), form.refusals_at_seats(sizes), latest:
            sides = form.sides(sizes, [form[f"team_{side}"].data for side in range(len(sizes))])
            amendments.change_seating(game, sides, form.dealer(sizes), visitor.phone())
            return to_scoreboard(game)
    page = render_template("scoring/menu/seats.html", game=game, form=form, order=order)
    return page, status_of(form)


@blueprint.route("/end", methods=["GET", "POST"])
@needs(Role.KEEPER)
@sets
def end(game: Game) -> ResponseReturnValue:
    if request.method == "POST":
        amendments.set_ended(game, True, visitor.phone())
        return to_scoreboard(game)
    return render_template("scoring/menu/end.html", game=game, standings=sheet_of(game).standings)


@blueprint.route("/leaving", methods=["GET", "POST"])
@needs(Role.KEEPER)
@sets
def leaving(game: Game) -> ResponseReturnValue:
    if request.method == "POST":
        side = request.form.get("side", -1, int)
        amendments.set_left(game, side, "back" not in request.form, visitor.phone())
        return to_scoreboard(game)
    standings = sheet_of(game).standings
    return render_template("scoring/menu/leaving.html", game=game, standings=standings)


@blueprint.post("/resume")
@needs(Role.KEEPER)
@sets
def resume(game: Game) -> ResponseReturnValue:
    amendments.set_ended(game, False, visitor.phone())
    return to_scoreboard(game)


@blueprint.post("/rematch")
@needs(Role.KEEPER)
@sets
def rematch(game: Game) -> ResponseReturnValue:
    if (rules := rules_for_rematch(game)) is None:
        return which_rules(game)
    return to_scoreboard(start_rematch(game, visitor.phone(), today(), rules))


@blueprint.post("/delete")
@needs(Role.KEEPER, even_deleted=True)
@sets
def delete(game: Game) -> ResponseReturnValue:
    amendments.set_deleted(game, True, visitor.phone())
    return to_scoreboard(game)


@blueprint.post("/restore")
@needs(Role.KEEPER, even_deleted=True)
@sets
def restore(game: Game) -> ResponseReturnValue:
    amendments.set_deleted(game, False, visitor.phone())
    flash("The game is back.")
    return to_scoreboard(game)
