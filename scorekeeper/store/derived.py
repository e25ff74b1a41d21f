"""Updates a game's derived columns, which let a list show games without scoring them."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, bindparam, select, text, update

from scorekeeper.game.standings import Standings
from scorekeeper.store.database import db
from scorekeeper.store.models.games import Game


def derived_columns(standings: Standings) -> dict[str, Any]:
    return {
        "finished": standings.finished,
        "next_round": standings.next_round,
        "totals": list(standings.totals),
        "rules_name": standings.rules.name,
        "scoring_key": standings.rules.scoring_key,
    }


def refresh_columns(scored: Mapping[str, Standings]) -> None:
    """Stores each game's `derived_columns`. `scored` maps game ids to their standings.

    A game's version goes up if any column changes, so that open pages redraw it.
    """
    fresh = {game_id: derived_columns(standings) for game_id, standings in scored.items()}
    columns = [getattr(Game, name) for name in next(iter(fresh.values()), {})]
    connection = db.session.connection()
    stale = [
        fresh[game_id] | {"game": game_id}
        for game_id, *stored in connection.execute(
            select(Game.id, *columns).where(Game.id.in_(fresh))
        )
        if stored != list(fresh[game_id].values())
    ]
    if stale:
        change = update(Game).where(Game.id == bindparam("game")).values(version=Game.version + 1)
        connection.execute(change, stale)


def ask_for_rebuild(connection: Connection) -> None:
    """Marks every group's totals and results as out of date, for a migration that changes scoring.

    Call it as `ask_for_rebuild(op.get_bind())`. The rebuild runs after the last migration, since
    today's code needs today's schema. The request is stored, so it survives an interrupted start.
    """
    connection.execute(text("DELETE FROM result_marks"))
    marks = "result_marks (group_id, format, edition, stamp)"
    connection.execute(text(f"INSERT INTO {marks} SELECT id, 0, '', 0 FROM groups"))
