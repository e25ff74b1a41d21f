"""The pages on which a player in a new browser asks for their seat back, and the host answers."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing import returning
from scorekeeper.web.access import Role, needs
from scorekeeper.web.playing import guests
from scorekeeper.web.playing.table import to_table
from scorekeeper.web.repeats import sets

blueprint = Blueprint("table_returning", __name__, url_prefix="/play/tables/<table_id>")
blueprint.add_app_template_global(guests.may_act_for)


@blueprint.post("/seat-request")
@needs(Role.WATCHER)
@sets
def ask(table: PlayingTable) -> ResponseReturnValue:
    """Asks for the seat of the player whom the form names. With no name, withdraws the request."""
    if name := request.form.get("player"):
        returning.ask_for_seat(table, name, guests.browser())
    else:
        returning.withdraw_request(table, guests.browser())
    return to_table(table)


@blueprint.post("/seat-request/answer")
@needs(Role.PLAYER)
@sets
def answer(table: PlayingTable) -> ResponseReturnValue:
    at = guests.posted_seat(table)
    # If any player could answer, they could ask for a rival's seat from a second browser.
    if not guests.may_act_for(at):
        abort(403, "Only the host can give another player’s seat back.")
    agreed = request.form.get("answer") == "yes"
    returning.answer_request(table, at, request.form.get("number", ""), agreed=agreed)
    return to_table(table)
