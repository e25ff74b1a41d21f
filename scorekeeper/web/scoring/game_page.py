"""Serves a game's page: the scoreboard, the round form and the other screens.

Every route in this module serves the same page, and its script shows the screen for the URL. With
JavaScript off, the page shows a plain score table or form.
"""

import hashlib
import secrets
from typing import Any

from flask import Blueprint, abort, g, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.game.price_list import counting_hints
from scorekeeper.game.tally import Tally
from scorekeeper.game.warnings import lacks_cards
from scorekeeper.refusal import Refusal
from scorekeeper.store.models.games import Game
from scorekeeper.store.scoring.entries import (
    Conflict,
    EndedMeanwhile,
    Save,
    TotalsStand,
    check_place,
    save_count,
)
from scorekeeper.store.scoring.sheets import Entry, entries_of, entry_at, sheet_of
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms import showing_refusals, status_of
from scorekeeper.web.repeats import edits
from scorekeeper.web.scoring import closed
from scorekeeper.web.scoring.count_form import (
    CountForm,
    count_form_for,
    question_about,
    typed_values,
)
from scorekeeper.web.scoring.game_state import game_copy
from scorekeeper.web.scoring.kits import kit_of
from scorekeeper.web.scoring.redirects import to_scoreboard

blueprint = Blueprint("game_page", __name__, url_prefix="/games/<game_id>")
blueprint.after_request(closed.explain)

PLACE = "/rounds/<int:number>/sides/<int:side>"


def _check_place(game: Game, number: int, side: int) -> None:
    try:
        check_place(game, number, side)
    except Refusal:
        abort(404, "This game has no such round or side.")


def _page(game: Game, plain: str = "table", **context: Any) -> str:
    """Renders a game's page. `plain` names the template that shows with scripts off."""
    sheet, kit = sheet_of(game), kit_of(game.rules)
    page = {"copy": game_copy(game, g.role)}
    # game_page.js sets this cookie once the phone has stored the kit.
    if request.cookies.get("kit") != kit["stamp"]:
        page["kit"] = kit
    return render_template(
        "scoring/game/game.html",
        game=game,
        names=sheet.names,
        standings=sheet.standings,
        page=page,
        plain=f"scoring/game/{plain}.html",
        **context,
    )


def _form_page(game: Game, number: int, side: int, form: CountForm, **question: Any) -> str:
    hints = counting_hints(game.rules)
    return _page(game, "count", number=number, side=side, form=form, hints=hints, **question)


def _stored_form(game: Game, number: int, side: int) -> CountForm:
    form_class = count_form_for(game.rules_text)
    entry = entry_at(entries_of(game), number, side)
    values = typed_values(form_class.rows, entry)
    values.update({"operation": secrets.token_hex(6), "replaces": entry.revision or ""})
    return form_class(formdata=values)


@blueprint.get("")
@needs(Role.WATCHER, even_deleted=True)
def scoreboard(game: Game) -> str:
    if game.deleted:
        return render_template(
            "scoring/menu/deleted.html", game=game, instead=closed.game_instead(game)
        )
    return _page(game)


@blueprint.get("/display", endpoint="display")
@blueprint.get("/meld", endpoint="meld")
@needs(Role.WATCHER)
def other_screen(game: Game) -> str:
    return _page(game)


@blueprint.get(PLACE)
@needs(Role.WATCHER)
def arithmetic(game: Game, number: int, side: int) -> str:
    _check_place(game, number, side)
    return _page(game, shown=(number, side))


@blueprint.route(PLACE + "/count", methods=["GET", "POST"])
@needs(Role.PLAYER)
@edits
def count(game: Game, number: int, side: int) -> ResponseReturnValue:
    """Shows the round form, and saves it when scripts are off."""
    _check_place(game, number, side)
    if request.method != "POST":
        return _form_page(game, number, side, _stored_form(game, number, side))

    form = count_form_for(game.rules_text)()
    if form.validate():
        with showing_refusals(form):
            stored = entry_at(entries_of(game), number, side)
            save = _save_from(form, stored, number, side)
            if "anyway" not in request.form:
                if sides := _without_cards(game, save):
                    return _form_page(game, number, side, form, without_cards=sides)
                question = question_about(game.rules, stored, save.tally, number)
                if question and "asks" in request.form:
                    return _form_page(game, number, side, form, question=question)
            try:
                save_count(game, save, visitor.phone(), keeper=g.role == Role.KEEPER)
            except TotalsStand as conflict:
                raise Refusal(str(conflict)) from None
            except EndedMeanwhile:
                return _form_page(game, number, side, form, ended_meanwhile=True), 409
            except Conflict as conflict:
                form.replaces.data = conflict.stored.revision or ""
                return _form_page(game, number, side, form, clash=conflict.stored), 409
            return to_scoreboard(game)
    return _form_page(game, number, side, form), status_of(form)


def _save_from(form: CountForm, stored: Entry, number: int, side: int) -> Save:
    tally = form.tally()
    if stored.tally is None and (tally is None or (stored.deal and tally == Tally(stored.deal))):
        raise Refusal("Nothing is counted yet. If this side scored nothing, type 0 in any box.")
    replaces = (form.replaces.data or "").replace("\0", "") or None
    # The same form sent twice is one save; sent again with other counts, it is a new one.
    sent = repr((form.operation.data, replaces, number, side, tally))
    operation = hashlib.sha256(sent.encode()).hexdigest()[:20]
    return Save(number, side, operation, replaces, tally, in_play="in_play" in request.form)


def _without_cards(game: Game, save: Save) -> list[int]:
    """Returns the sides that counted books but no cards, if this save would complete the round."""
    standings = sheet_of(game).standings
    tallies, playing = standings.tallies(save.round), standings.sides_in(save.round)
    tallies[save.side] = save.tally
    asked = playing if standings.to_count(save.round) else [save.side]
    if not all(tallies[side] for side in playing):
        return []
    return [side for side in asked if lacks_cards(game.rules, tallies[side] or Tally())]
