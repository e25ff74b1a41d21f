"""Renders the organiser's page of a club night. Every form about the night redirects to it."""

from collections.abc import Callable
from typing import Any

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.refusal import Refusal
from scorekeeper.store.club.rankings import night_ranking
from scorekeeper.store.club.scores import disputed_tables
from scorekeeper.store.club.state import NightGame, NightState, stamp_of, state_of
from scorekeeper.store.models.nights import Night

UNCHANGED = "", 204


def seated_game(night: Night, number: int) -> tuple[NightState, NightGame]:
    state = state_of(night)
    if (sitting := state.game(number)) is None:
        abort(404, f"Game {number} is not seated.")
    return state, sitting


def back_to(night: Night, *, seated_again: bool = False) -> ResponseReturnValue:
    if seated_again:
        flash("The tables have been seated again.")
    return redirect(url_for("nights.night", night_id=night.id), 303)


def is_unchanged(night: Night) -> bool:
    """Returns whether the `seen` parameter, sent by static/club/live.js, is the night's stamp."""
    return "seen" in request.args and request.args["seen"] == stamp_of(night)


def live_context(night: Night) -> dict[str, Any]:
    # The stamp is read first, so that a change made meanwhile is fetched again and never missed.
    stamp, state = stamp_of(night), state_of(night)
    return {"night": night, "stamp": stamp, "state": state, "ranking": night_ranking(state)}


def organisers_page(night: Night, refusal: str = "") -> str:
    context = {"group": night.group, "refusal": refusal}
    context |= live_context(night)
    return render_template("club/nights/night.html", **context, disputed=disputed_tables(night))


def run_step(night: Night, step: Callable[[], None], done: str = "") -> ResponseReturnValue:
    """Calls `step`, then redirects to the night's page and flashes `done`.

    If the step is refused, the night's page is shown with the cause.
    """
    try:
        step()
    except Refusal as refusal:
        return organisers_page(night, refusal.cause), 409
    if done:
        flash(done)
    return back_to(night)
