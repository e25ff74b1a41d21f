"""Playing through the API of docs/api.md."""

from typing import Any

from flask import Blueprint, Response, g, jsonify
from flask.typing import ResponseReturnValue

from scorekeeper.game.names import typed_name
from scorekeeper.limits import MAX_OPERATION, MAX_SEATS
from scorekeeper.refusal import Refusal, not_one_of
from scorekeeper.store.database import new_id
from scorekeeper.store.links import new_token
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.moves import MovedOn, make_move, play_if_due
from scorekeeper.store.playing.replays import game_at
from scorekeeper.store.playing.seating import FRIEND, LEVEL_NAMES, seats_of, with_computers
from scorekeeper.store.playing.tables import PACES, NewTable, open_table
from scorekeeper.store.rules.rule_sets import offered_rules
from scorekeeper.web.access import Role, needs
from scorekeeper.web.api_requests import json_body, refuse_other_sites
from scorekeeper.web.playing.guests import my_seat
from scorekeeper.web.playing.table import invite_address
from scorekeeper.web.polls import table_tag
from scorekeeper.web.protection import csrf
from scorekeeper.web.throttle import throttle

blueprint = Blueprint("table_api", __name__, url_prefix="/api/tables")
csrf.exempt(blueprint)
blueprint.before_request(refuse_other_sites)


def _one_of(value: object, known: Any, field: str) -> str:
    if not isinstance(value, str) or value not in known:
        raise Refusal(not_one_of(str(value), known), field)
    return value


def _state(table: PlayingTable, **more: object) -> Response:
    game = game_at(table)
    response = jsonify(
        id=table.id,
        version=table.version,
        started=table.started,
        finished=table.finished,
        players=[{"name": seat.name, "computer": seat.level or None} for seat in seats_of(table)],
        scores=[[score.total for score in row if score] for row in game.standings.rounds],
        totals=table.totals,
        view=game.view(g.seat) if table.started else None,
        **more,
    )
    response.set_etag(table_tag(table), weak=True)
    return response


@blueprint.post("")
@needs(Role.KEEPER)
def create(group: Group) -> ResponseReturnValue:
    sent, offered = json_body("name", "others", "sides", "rules", "pace"), offered_rules(group)
    others, sides = sent.get("others", ["standard"] * 3), sent.get("sides", 2)
    if not isinstance(others, list) or not 0 < len(others) < MAX_SEATS:
        raise Refusal(f"List 1 to {MAX_SEATS - 1} other seats.", "others")
    if type(sides) is not int:
        raise Refusal("Use a whole number.", "sides")
    if not isinstance(name := sent.get("name", "Program"), str):
        raise Refusal("Use text.", "name")
    levels = [_one_of(each, [*LEVEL_NAMES, FRIEND], "others") for each in others]
    new = NewTable(
        offered[_one_of(sent.get("rules", "standard"), offered, "rules")],
        with_computers(typed_name(name, "name"), new_token(), levels),
        sides,
        pace=_one_of(sent.get("pace", "instant"), PACES, "pace"),
    )
    throttle("tables")
    table, g.seat = open_table(group, new, new_id()), 0
    return _state(table, key=new.seats[0].key, link=invite_address(table)), 201


@blueprint.get("/<table_id>")
@needs(Role.WATCHER)
def read(table: PlayingTable) -> Response:
    play_if_due(table)
    return _state(table)


@blueprint.post("/<table_id>/moves")
@needs(Role.PLAYER)
def move(table: PlayingTable) -> ResponseReturnValue:
    seat, sent = my_seat(), json_body("operation", "version", "move")
    operation, version = sent.get("operation"), sent.get("version")
    if not isinstance(operation, str) or not 0 < len(operation) <= MAX_OPERATION:
        raise Refusal(f"Give an id of 1 to {MAX_OPERATION} characters.", "operation")
    if type(version) is not int:
        raise Refusal("Give the version that this move answers.", "version")
    try:
        make_move(table, seat, sent.get("move"), f"{seat} {operation!a}", version)
    except MovedOn as stale:
        return _state(table, error=stale.cause), 409
    return _state(table)
