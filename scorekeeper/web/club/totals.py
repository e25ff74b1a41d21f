"""The page where the organiser types in every table's totals for one game of the night."""

from contextlib import suppress

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.words import listed
from scorekeeper.store.club import seating
from scorekeeper.store.club.scores import games_by_table
from scorekeeper.store.club.state import state_of
from scorekeeper.store.database import writing
from scorekeeper.store.models.nights import Night
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs
from scorekeeper.web.club.night_page import back_to, run_step, seated_game
from scorekeeper.web.club.totals_form import TotalsForm, TotalsRow, totals_form
from scorekeeper.web.forms import showing_refusals, status_of
from scorekeeper.web.questions import ask_if_meant
from scorekeeper.web.repeats import edits

blueprint = Blueprint("totals", __name__, url_prefix="/nights/<night_id>/games/<int:number>")


class _RowRefused(Exception):
    """Raised to roll back the rows saved so far. The reasons are already on the form."""


def _save(night: Night, form: TotalsForm) -> list[TotalsRow]:
    """Saves the totals of each edited table, or of none if any is refused. Returns those saved."""
    rows = form.changed_rows()
    if form.errors:
        raise _RowRefused
    ask_if_meant([reason for row in rows for reason in row.unlikely()])
    with writing(night.group_id):
        for row in rows:
            row.save(visitor.phone())
        if form.errors:
            raise _RowRefused
    return rows


def _onward(night: Night, number: int, saved: list[TotalsRow]) -> ResponseReturnValue:
    """Redirects to the page that the pressed button leads to, after totals are saved."""
    then = request.form.get("then") or request.form.get("then_asked")
    if then == "seat":
        return run_step(night, lambda: seating.seat_and_start(night, number + 1, visitor.phone()))
    if then == "finish":
        return redirect(url_for("nights.standings", night_id=night.id), 303)
    if saved:
        tables = listed(str(row.table) for row in saved)
        flash(f"Saved table{'s' * (len(saved) > 1)} {tables} of game {number}.")
    # A correction to an earlier game is shown among that game's tables.
    if any(row.shown.data for row in saved) and number < state_of(night).games[-1].number:
        return redirect(url_for("nights.earlier_game", night_id=night.id, number=number), 303)
    return back_to(night)


@blueprint.route("/totals", methods=["GET", "POST"])
@needs(Role.KEEPER)
@edits
def grid(night: Night, number: int) -> ResponseReturnValue:
    state, sitting = seated_game(night, number)
    if not (games := games_by_table(night, number)):
        abort(404, f"Game {number} has no table in play.")
    form = totals_form(games)
    if form.validate_on_submit():
        with showing_refusals(form), suppress(_RowRefused):
            return _onward(night, number, _save(night, form))
        state = state_of(night)
    context = {"night": night, "state": state, "sitting": sitting, "form": form}
    return render_template("club/nights/totals.html", **context), status_of(form)
