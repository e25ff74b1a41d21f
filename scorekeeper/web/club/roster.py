"""Views for a club night's attendance, fixed partners, and players who stay at one table."""

import re
from collections.abc import Iterable, Sequence

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.unlikely import unlikely_names
from scorekeeper.game.words import listed
from scorekeeper.refusal import Refusal
from scorekeeper.store.club import roster as night_roster
from scorekeeper.store.club.state import NightState, state_of
from scorekeeper.store.models.nights import Night
from scorekeeper.store.players import all_players
from scorekeeper.web.access import Role, needs
from scorekeeper.web.club.forms import OnePersonForm, RosterForm, TwoPeopleForm
from scorekeeper.web.club.night_page import back_to
from scorekeeper.web.forms import showing_refusals, status_of
from scorekeeper.web.questions import ask_if_meant
from scorekeeper.web.repeats import edits, sets

blueprint = Blueprint("roster", __name__, url_prefix="/nights/<night_id>")


def _ids(words: Iterable[str]) -> set[int]:
    return {int(word) for word in words if re.fullmatch("[0-9]{1,9}", word)}


def _question_guests(night: Night, guests: Sequence[str]) -> None:
    lines = {str(number): name for number, name in enumerate(guests)}
    found = unlikely_names(lines, (player.name for player in all_players(night.group)))
    ask_if_meant([Refusal(each.cause, "guests") for each in found])


def _flash_consequences(before: NightState, known: Sequence[str]) -> None:
    if known:
        flash(
            f"The group already has {listed(known)}, now ticked. "
            "If you meant someone new, untick the name and add them with an initial."
        )
    state = state_of(before.night)
    last = state.games[-1] if state.games else None
    if last and state.here != before.here and any(table.playing for table in last.tables):
        flash(f"Game {last.number} has started, so this counts from game {state.next_number}.")


@blueprint.route("/players", methods=["GET", "POST"])
@needs(Role.KEEPER)
@edits
def roster(night: Night) -> ResponseReturnValue:
    state = state_of(night)
    form = RosterForm(were=" ".join(map(str, state.here)))
    ticked = _ids(request.form.getlist("here")) if form.is_submitted() else set(state.here)
    if form.validate_on_submit():
        with showing_refusals(form):
            were = _ids((form.were.data or "").split())
            guests = form.guest_names()
            _question_guests(night, guests)
            known = night_roster.absent_namesakes(state, guests)
            again = night_roster.mark_attendance(night, ticked, were, guests)
            _flash_consequences(state, known)
            return back_to(night, seated_again=again)
    players = night_roster.might_come(state)
    last_time = set() if state.here else night_roster.came_last_time(night)
    if not form.is_submitted():
        shortcuts = {"all": {player.id for player in players}, "last": last_time}
        ticked |= shortcuts.get(request.args.get("tick", ""), set())
    context = {"players": players, "ticked": ticked, "last_time": last_time, "state": state}
    page = render_template("club/nights/roster.html", night=night, form=form, **context)
    return page, status_of(form)


def _saved(night: Night, seated_again: bool) -> ResponseReturnValue:
    flash("Saved. The tables have been seated again." if seated_again else "Saved.")
    return redirect(url_for("roster.wishes", night_id=night.id), 303)


@blueprint.route("/wishes", methods=["GET", "POST"])
@needs(Role.KEEPER)
@sets
def wishes(night: Night) -> ResponseReturnValue:
    state = state_of(night)
    choices = {str(player.id): player.name for player in state.by_name(state.here)}
    # Of the page's two forms, only the one that was sent reads the request.
    for_table = "player" in request.form
    couple = TwoPeopleForm(choices, **({"formdata": None} if for_table else {}))
    stayer = OnePersonForm(choices, **({} if for_table else {"formdata": None}))
    form = stayer if for_table else couple
    if form.validate_on_submit():
        with showing_refusals(form):
            if for_table:
                return _saved(night, night_roster.keep_table(night, int(stayer.player.data), True))
            two = int(couple.one.data), int(couple.other.data)
            return _saved(night, night_roster.keep_together(night, *two))
    context = {"state": state, "couple": couple, "stayer": stayer, "form": form}
    return render_template("club/nights/wishes.html", night=night, **context), status_of(form)


@blueprint.post("/wishes/change-partners")
@needs(Role.KEEPER)
@sets
def change_partners(night: Night) -> ResponseReturnValue:
    return _saved(night, night_roster.let_rotate(night, request.form.get("player", 0, type=int)))


@blueprint.post("/wishes/change-tables")
@needs(Role.KEEPER)
@sets
def change_tables(night: Night) -> ResponseReturnValue:
    player = request.form.get("player", 0, type=int)
    return _saved(night, night_roster.keep_table(night, player, False))
