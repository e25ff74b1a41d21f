"""Finds changes that would put one player at two tables in the same game of a club night."""

from sqlalchemy import Select, select

from scorekeeper.store.club.state import people_of
from scorekeeper.store.database import db
from scorekeeper.store.models.games import Game, Seat
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.models.nights import Night, NightTable


def _seats() -> Select[NightTable, int | None]:
    query = select(NightTable, Seat.player_id).join(Game, Game.id == NightTable.game_id)
    return query.join(Seat, Seat.game_id == Game.id).where(~Game.deleted)


def at_other_tables(game: Game) -> dict[int, int]:
    """Maps each player who is at another table during this club game to that table's number."""
    own = db.session.scalar(select(NightTable).filter_by(game_id=game.id))
    if own is None:
        return {}
    people = people_of(game.group)
    same_time = (NightTable.night_id == own.night_id, NightTable.game_number == own.game_number)
    seats = db.session.execute(_seats().where(*same_time, Game.id != game.id))
    return {people[player].id: table.table_number for table, player in seats if player}


def played_at_once(group: Group, one: Player, other: Player) -> tuple[Night, int] | None:
    """Returns a night and game number in which the two players sat at different tables, if any."""
    people = people_of(group)

    def tables_of(player: Player) -> dict[tuple[str, int], int]:
        ids = [each_id for each_id, each in people.items() if each is player.current]
        seats = db.session.execute(_seats().where(Seat.player_id.in_(ids)))
        return {(at.night_id, at.game_number): at.table_number for at, _ in seats}

    theirs = tables_of(other)
    for (night_id, number), table in tables_of(one).items():
        if theirs.get((night_id, number), table) != table:
            return db.session.get_one(Night, night_id), number
    return None
