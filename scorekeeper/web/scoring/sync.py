"""The endpoint through which phones sync games. The client is static/scoring/outbox.js.

For each game, a phone sends its unsent changes and the operation ids of the saves that it already
has. The reply is the up-to-date game, or `send_whole` if the server lacks the game or any of those
saves, or a `problem` that explains a failure.
"""

from dataclasses import replace
from typing import Annotated, Any

import msgspec
from flask import Blueprint, current_app, request
from sqlalchemy import select

from scorekeeper.game.description import Description
from scorekeeper.game.files.game_file import read_description
from scorekeeper.limits import MAX_HAND_OVER_BYTES, MAX_SEATS
from scorekeeper.refusal import Refusal
from scorekeeper.store import links
from scorekeeper.store.database import Unwritable, db, writing
from scorekeeper.store.merging.arrival import Arrival, retried
from scorekeeper.store.models.games import Game, Revision
from scorekeeper.store.models.groups import Group
from scorekeeper.store.scoring import amendments
from scorekeeper.store.scoring.descriptions import find_game
from scorekeeper.store.scoring.entries import Conflict
from scorekeeper.store.scoring.handed_in import totals_stand
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, public
from scorekeeper.web.api_requests import refuse_other_sites
from scorekeeper.web.protection import csrf, takes_upload
from scorekeeper.web.scoring import closed
from scorekeeper.web.scoring.game_state import game_copy
from scorekeeper.web.scoring.kits import kit_of
from scorekeeper.web.scoring.saves import apply_save, conflict_data

blueprint = Blueprint("sync", __name__)
csrf.exempt(blueprint)
blueprint.before_request(refuse_other_sites)

MOST_GAMES = 20
# The group of a game that began on a page which had none: the one that "Start a game" would make.
OWN_GROUP = "own"
_NO_GROUP = "This game is on this phone, and in none of its groups."
_IN_DOUBT = "A name is like a player's, or this game may be here already."

Id = Annotated[str, msgspec.Meta(pattern=r"^[0-9A-Za-z]{1,40}$")]


class Amendment(msgspec.Struct):
    """The fields of a game that a keeper changed on a phone. None means no change."""

    sides: list[Any] | None = None
    first_dealer: Annotated[int, msgspec.Meta(ge=0, lt=MAX_SEATS)] = 0
    left_after: list[int | None] | None = None
    ended: bool | None = None
    deleted: bool | None = None


class Change(msgspec.Struct):
    """One unsent change: an amendment if `set` is given, and otherwise a save."""

    operation: str
    set: Amendment | None = None
    round: int = 0
    side: int = 0
    replaces: Any = None
    tally: Any = None
    deal: Any = None
    add: Any = None
    form: Any = None
    in_play: bool = False


class Record(msgspec.Struct):
    """One game's changes from a phone. `game` is the full game, sent if the server may lack it."""

    uid: Id
    id: Id | None = None
    group: Id | None = None
    version: int | None = None
    digest: str | None = None
    mine: bool = False
    operations: list[str] = []
    changes: list[Change] = []
    game: dict[str, Any] | None = None


class Request(msgspec.Struct):
    games: Annotated[list[Record], msgspec.Meta(max_length=MOST_GAMES)]


def copy_and_kit(game: Game, role: Role, digest_held: str | None) -> dict[str, Any]:
    """Returns the game as a phone stores it, with its kit unless that matches `digest_held`."""
    copy = game_copy(game, role)
    return {"copy": copy} | ({} if copy["digest"] == digest_held else {"kit": kit_of(game.rules)})


def _problem(error: str, **more: Any) -> dict[str, Any]:
    return {"problem": {"error": error, **more}}


def _find(record: Record) -> tuple[Game, Role] | None:
    """Finds the game that a phone sent, by id or else by uid in the visitor's groups.

    Returns the game and the visitor's role in it, or None if it isn't found.
    """
    if record.id and (opened := links.open_game(visitor.tokens(), record.id)):
        return opened
    groups = sorted(visitor.my_groups(), key=lambda group: group.id != record.group)
    found = (find_game(group, record.uid) for group in groups)
    return next(((game, Role.KEEPER) for game in found if game), None)


def _has_all(game: Game, operations: list[str]) -> bool:
    known = db.session.scalars(select(Revision.operation).where(Revision.game_id == game.id))
    return set(known).issuperset(operations)


def _merge(group: Group, description: Description) -> bool:
    """Merges a phone's game into the group, or returns False if a keeper must be asked first."""

    def attempt() -> bool:
        arrival = Arrival(group, [description])
        return not (arrival.names or arrival.twins) and bool(arrival.store(visitor.phone()))

    return retried(attempt)


def _add(record: Record) -> dict[str, Any]:
    """Adds a phone's game that the server lacks, and returns the answer for the phone."""
    group = next((each for each in visitor.my_groups() if each.id == record.group), None)
    if record.id and not (record.mine and group):
        return _problem(closed.SHUT_OUT, ask_keeper=bool(record.mine and record.group))
    if record.game is None:
        return {"send_whole": True}
    description = read_description(record.game)
    # Released pocket editions kept their games with no group.
    if record.group == OWN_GROUP or (not record.group and current_app.config["SETTINGS"].in_phone):
        group = visitor.own_group()
    if group is None:
        return _problem(_NO_GROUP, ask_keeper=True)
    if not _merge(group, description):
        return _problem(_IN_DOUBT, ask_keeper=True)
    game = find_game(group, description.uid)
    assert game
    return _apply(game, Role.KEEPER, record)


def _amend(game: Game, fields: Amendment, role: Role) -> None:
    if role != Role.KEEPER:
        raise Refusal("Only a phone with the group link can change that.")
    phone = visitor.phone()
    with writing(game.group_id):
        if fields.sides is not None:
            given = {"uid": game.uid, "rules": game.rules.as_data(), "sides": fields.sides}
            sides = read_description(given).sides
            amendments.change_seating(game, sides, fields.first_dealer, phone)
        # Apply returning sides before leaving ones, so that at least one side always remains.
        lasts = enumerate(fields.left_after or ())
        for side, last in sorted(lasts, key=lambda each: each[1] is not None):
            amendments.set_left(game, side, last is not None, phone)
        if fields.ended is not None and not totals_stand(game):
            amendments.set_ended(game, fields.ended, phone)
        if fields.deleted is not None:
            amendments.set_deleted(game, fields.deleted, phone)


def _store_change(game: Game, role: Role, change: Change) -> dict[str, Any] | None:
    """Stores one change from a phone. If that fails, returns the conflict or refusal to show."""
    # A note for a row that the rules have lost must not hold up the count behind it.
    is_note = change.tally is None and change.deal
    try:
        if change.set:
            _amend(game, change.set, role)
        else:
            apply_save(game, change.round, change.side, msgspec.structs.asdict(change), role)
    except Unwritable:
        raise
    except Conflict as conflict:
        return None if is_note else {"clash": conflict_data(game, conflict)}
    except Refusal as refusal:
        return None if is_note else {"refusal": refusal.cause}
    return None


def _apply(game: Game, role: Role, record: Record) -> dict[str, Any]:
    """Stores a phone's changes to a game in order, and returns the answer for the phone."""
    done, questions, held = [], {}, set()
    for change in record.changes:
        # Later edits of a questioned count build on it, so they wait for its answer.
        if (place := (change.round, change.side)) in held:
            continue
        if question := _store_change(game, role, change):
            questions[change.operation] = question
            held.add(place)
        else:
            done.append(change.operation)
    return {"done": done, "questions": questions, **copy_and_kit(game, role, record.digest)}


def _answer(record: Record) -> dict[str, Any]:
    if (found := _find(record)) is None:
        return _add(record)
    game, role = found
    if role == Role.KEEPER and any(c.set and c.set.deleted is False for c in record.changes):
        amendments.set_deleted(game, False, visitor.phone())
    if game.deleted:
        holds_more = bool(record.changes) or not _has_all(game, record.operations)
        instead = closed.game_instead(game)
        return _problem(
            closed.why_closed(game), deleted=True, instead=instead, holds_more=holds_more
        )
    if role == Role.WATCHER:
        if record.changes:
            return _problem("This phone's link can only watch. Ask for one that can score.")
    elif record.game is None:
        is_behind = game.id == record.id and game.version < (record.version or 0)
        if is_behind or not _has_all(game, record.operations):
            return {"send_whole": True}
    elif role == Role.KEEPER:
        # A player's phone may not change the seats. It sends what is missing as saves.
        description = replace(read_description(record.game), uid=game.uid)
        if not _merge(game.group, description):
            return _problem(_IN_DOUBT, ask_keeper=True)
    if (game.id, game.version) == (record.id, record.version) and not (
        record.changes or record.game
    ):
        return {}
    return _apply(game, role, record)


def _answer_or_problem(record: Record) -> dict[str, Any]:
    """Syncs one game and returns the reply for it.

    A Refusal is returned as a `problem`, so that the request's other games are still synced.
    """
    try:
        return _answer(record)
    except Unwritable:
        raise
    except Refusal as refusal:
        return _problem(f"This game could not be sent. {refusal.cause}")


@blueprint.post("/api/games/sync")
@takes_upload(MAX_HAND_OVER_BYTES)
@public
def sync() -> dict[str, Any]:
    """Stores each game's changes, and responds with the up-to-date games."""
    # The route is public because `_find` checks the visitor's links for each game.
    try:
        records = msgspec.json.decode(request.get_data(), type=Request).games
    except msgspec.DecodeError as error:
        raise Refusal(str(error), "body") from None
    return {"games": [_answer_or_problem(record) for record in records]}
