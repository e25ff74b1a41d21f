"""Serves the API of docs/api.md. Our own pages use it too, with a cookie in place of a key."""

from dataclasses import asdict, replace

from flask import Blueprint, Response, g, jsonify, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from scorekeeper.exchange.offline.hand_over import PHONE, Sent, descriptions_for, read_hand_over
from scorekeeper.game.files.file_text import encoding_warning
from scorekeeper.game.files.game_file import read_game, read_json
from scorekeeper.game.standings import score_game
from scorekeeper.limits import MAX_HAND_OVER_BYTES
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db, new_id, writing
from scorekeeper.store.merging.arrival import Arrival, retried
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group
from scorekeeper.store.scoring.entries import Conflict, check_place
from scorekeeper.store.scoring.games import start_game
from scorekeeper.store.scoring.sheets import sheet_of
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs
from scorekeeper.web.api_requests import json_body, refuse_other_sites
from scorekeeper.web.clock import today
from scorekeeper.web.polls import game_tag
from scorekeeper.web.protection import csrf, takes_upload
from scorekeeper.web.questions import digest
from scorekeeper.web.scoring import closed
from scorekeeper.web.scoring.game_state import game_state
from scorekeeper.web.scoring.saves import (
    SAVE_KEYS,
    apply_save,
    conflict_data,
    read_operation,
    read_tally,
)
from scorekeeper.web.scoring.sync import copy_and_kit

blueprint = Blueprint("api", __name__, url_prefix="/api")
csrf.exempt(blueprint)
blueprint.before_request(refuse_other_sites)
blueprint.after_request(closed.explain)


def _answer(game: Game) -> Response:
    response = jsonify(game_state(game))
    response.set_etag(game_tag(game), weak=True)
    return response


def _id_for_repeats(group: Group) -> str | None:
    """Derives a new game's id from the request's Idempotency-Key, or returns None without one."""
    # The id ends with a hash of the body, so a key that is reused for another game is noticed.
    if (key := request.headers.get("Idempotency-Key")) is None:
        return None
    start = digest(group.id, read_operation(key, "Idempotency-Key"), length=len(new_id()) - 4)
    game_id = start + digest(read_json(request.get_data()), length=4)
    others = (Game.group_id == group.id, Game.id.startswith(start), Game.id != game_id)
    if db.session.scalar(select(Game.id).where(*others)):
        raise Refusal("This was already used for a different game.", "Idempotency-Key")
    return game_id


@blueprint.post("/games")
@needs(Role.KEEPER)
def create(group: Group) -> ResponseReturnValue:
    new = read_game(request.get_data())
    new = replace(new, played_on=new.played_on or today())
    with writing(group.id):
        game = start_game(group, new, visitor.phone(), _id_for_repeats(group))
    headers = {"Location": url_for("api.read", game_id=game.id)}
    if warning := encoding_warning(request.get_data()):
        headers["Warning"] = f'299 - "{warning}"'
    return _answer(game), 201, headers


@blueprint.post("/groups/<group_id>/hand-overs")
@takes_upload(MAX_HAND_OVER_BYTES)
@needs(Role.KEEPER)
def hand_over(group: Group) -> ResponseReturnValue:
    games = read_hand_over(request.get_data())
    return retried(lambda: _take_in(group, games))


def _take_in(group: Group, games: list[Sent]) -> ResponseReturnValue:
    arrival = Arrival(group, descriptions_for(group, games))
    pairs = list(zip(games, arrival.games, strict=True))
    twins = {
        sent.game.uid: each.twin_id or each.game_id
        for sent, each in pairs
        if each.twin_id or (sent.copy_of and each.questions)
    }
    if arrival.names or twins:
        return {
            "error": "A name is like a player's, or a game may be here already. A keeper must say.",
            "names": {name: [p.name for p in alike] for name, alike in arrival.names.items()},
            "twins": twins,
        }, 409
    arrival.store(PHONE)
    receipts = {
        sent.game.uid: {
            "id": each.game_id,
            "version": sent.version,
            "clashes": sorted(d[:2] for question in each.questions for d in question.differences),
        }
        for sent, each in pairs
    }
    return {"games": receipts}


@blueprint.get("/games/<game_id>")
@needs(Role.WATCHER)
def read(game: Game) -> Response:
    if request.if_none_match.contains_weak(tag := game_tag(game)):
        return Response(status=304, headers={"ETag": f'W/"{tag}"'})
    if "kit" in request.args:  # A scoreboard's poll.
        return jsonify(copy_and_kit(game, g.role, request.args["kit"]))
    return _answer(game)


@blueprint.put("/games/<game_id>/rounds/<int:number>/sides/<int:side>")
@needs(Role.PLAYER)
def save(game: Game, number: int, side: int) -> ResponseReturnValue:
    try:
        apply_save(game, number, side, json_body(*SAVE_KEYS), g.role)
    except Conflict as conflict:
        return conflict_data(game, conflict), 409
    return _answer(game)


@blueprint.post("/games/<game_id>/rounds/<int:number>/check")
@needs(Role.PLAYER)
def check(game: Game, number: int) -> ResponseReturnValue:
    """Returns the warnings that these tallies would get, without storing anything."""
    check_place(game, number, 0)
    given = json_body("tallies").get("tallies")
    if not isinstance(given, list) or len(given) != len(game.team_names):
        raise Refusal("Send a list with a tally, or null, for each side.", "tallies")
    tallies = [
        read_tally(game, number, side, data, f"tallies.{side}") for side, data in enumerate(given)
    ]
    stored = sheet_of(game).standings
    earlier = [stored.tallies(each) for each in range(1, number)]
    standings = score_game(
        game.rules, stored.players, [*earlier, tallies], left_after=game.left_after
    )
    found = (standings.warnings(number, side) for side in range(len(tallies)))
    return {"warnings": [[asdict(warning) for warning in warnings] for warnings in found]}
