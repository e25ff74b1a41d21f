"""Deleting a player who is in no game, or only in deleted ones, such as a mistyped name."""

from typing import Any

from sqlalchemy import func, select, update

from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db, writing
from scorekeeper.store.models.games import Amendment, Game, Seat
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.models.imports import Import
from scorekeeper.store.models.nights import NightPlace
from scorekeeper.store.players import find_player, merged_into


def why_kept(player: Player) -> str:
    """Returns why a player can't be deleted, or "" if they can."""
    seats = select(Seat.game_id).join(Game).where(Seat.player_id == player.id)
    if db.session.scalar(seats.where(~Game.deleted).limit(1)):
        return "Only a player who is in no game can be deleted."
    if player.merged_into_id or merged_into(player):
        return f"{player.name} is merged with another player. Separate them first."
    waiting = (NightPlace.player_id == player.id, NightPlace.table_number.is_not(None))
    if db.session.scalar(select(NightPlace.night_id).where(*waiting).limit(1)):
        return f"{player.name} is seated at a club night. Untick them under “Who is here” first."
    return ""


def deleted_games_of(player: Player) -> int:
    query = select(func.count()).select_from(Seat).join(Game)
    return db.session.scalars(query.where(Seat.player_id == player.id, Game.deleted)).one()


def delete_player(group: Group, player_id: int, seen_name: str) -> str:
    """Deletes a player and returns their name, or "" if they were deleted already.

    Their seats in deleted games become nameless. SQLite may reuse the id for the next new player,
    so this refuses unless the name is `seen_name`, and it removes the id from amendments and
    imports.
    """
    with writing(group.id):
        if (player := find_player(group, player_id)) is None:
            return ""
        if player.name != seen_name:
            raise Refusal("That player has changed since the page was opened. Nobody was deleted.")
        if reason := why_kept(player):
            raise Refusal(reason)
        seatings = select(Amendment).join(Game).where(Game.group_id == group.id)
        for change in db.session.scalars(seatings.where(Amendment.kind == "seating")):
            change.before = _without(player_id, change.before)
            change.after = _without(player_id, change.after)
        for brought in db.session.scalars(select(Import).filter_by(group_id=group.id)):
            brought.new_players = [each for each in brought.new_players if each != player_id]
        db.session.execute(update(Seat).where(Seat.player_id == player_id).values(player_id=None))
        db.session.delete(player)
        return seen_name


def _without(player_id: int, seating: dict[str, Any]) -> dict[str, Any]:
    """Returns a stored seating with this player's seat left nameless."""
    sides = [
        side | {"players": [None if each == player_id else each for each in side["players"]]}
        for side in seating["sides"]
    ]
    return seating | {"sides": sides}
