"""Reads a group's data as plain rows, for exports and backups."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sqlalchemy import ColumnElement, Table, func, select

from scorekeeper.game.rules import Rules
from scorekeeper.game.table import Side
from scorekeeper.store.bulk import GAMES_AT_ONCE, Row
from scorekeeper.store.database import Base, db
from scorekeeper.store.models.games import Game, Seat
from scorekeeper.store.models.groups import Group
from scorekeeper.store.players import all_players
from scorekeeper.store.rules.stored_rules import rules_from_text


def table(name: str) -> Table:
    return Base.metadata.tables[name]


def begin_snapshot() -> None:
    """Starts a read transaction, so that the queries that follow see one snapshot of the data."""
    db.session.rollback()
    if db.engine.dialect.name != "sqlite":
        db.session.connection(execution_options={"isolation_level": "REPEATABLE READ"})


def rows_where(name: str, *wanted: ColumnElement[bool]) -> list[Row]:
    """Returns a database table's matching rows, in the order of its primary key."""
    query = select(table(name)).where(*wanted).order_by(*table(name).primary_key)
    result = db.session.connection().execute(query)
    names = list(result.keys())
    return [dict(zip(names, row, strict=True)) for row in result]


def rows_under(name: str, column: str, ids: Sequence[object]) -> defaultdict[object, list[Row]]:
    found: defaultdict[object, list[Row]] = defaultdict(list)
    for row in rows_where(name, table(name).c[column].in_(ids)):
        found[row[column]].append(row)
    return found


def game_batches(group: Group, *parts: str, as_played: bool = False) -> Iterator[list[Row]]:
    """Yields a group's game rows in batches, in the order that the games were created.

    `parts` names child database tables, such as "seats". Each game gets its child rows under those
    names. With `as_played`, games are sorted by date played and deleted games are left out.
    """
    query = select(Game.id).where(Game.group_id == group.id)
    if as_played:
        query = query.where(~Game.deleted).order_by(Game.played_on.nulls_first())
    ids = db.session.scalars(query.order_by(Game.created_at, Game.id)).all()
    for start in range(0, len(ids), GAMES_AT_ONCE):
        batch = ids[start : start + GAMES_AT_ONCE]
        games = rows_under("games", "id", batch)
        under = {part: rows_under(part, "game_id", batch) for part in parts}
        yield [
            game | {part: rows[game_id] for part, rows in under.items()}
            for game_id in batch
            for game in games[game_id]
        ]


def games_with_sides(group: Group, *parts: str) -> Iterator[tuple[Row, tuple[Side, ...]]]:
    """Yields each game and its sides, in the order played, with the players' present names."""
    names: dict[int | None, str] = {each.id: each.current.name for each in all_players(group)}
    for batch in game_batches(group, "seats", *parts, as_played=True):
        for game in batch:
            seated: list[list[str]] = [[] for _ in game["team_names"]]
            for seat in game["seats"]:
                seated[seat["side"]].append(names.get(seat["player_id"], ""))
            yield game, tuple(map(Side, map(tuple, seated), game["team_names"]))


def largest_side(group: Group) -> int:
    query = select(func.max(Seat.place)).join(Game).where(Game.group_id == group.id)
    return (db.session.scalar(query) or 0) + 1


def rules_texts(group: Group) -> Iterator[str]:
    query = select(Game.rules_text).where(Game.group_id == group.id, ~Game.deleted)
    return iter(db.session.scalars(query.distinct()).all())


def rules_played(group: Group) -> list[Rules]:
    """Returns the rule sets of the group's recent games, the latest first and each name once."""
    query = select(Game.rules_text).where(Game.group_id == group.id, ~Game.deleted)
    # A club night's games may be cut down to one round.
    query = query.where(Game.night_id.is_(None))
    latest = db.session.scalars(query.order_by(Game.created_at.desc()).limit(200))
    named: dict[str, Rules] = {}
    for rules in map(rules_from_text, dict.fromkeys(latest)):
        named.setdefault(rules.name, rules)
    return list(named.values())


def game_count(group: Group) -> int:
    query = select(func.count()).where(Game.group_id == group.id, ~Game.deleted)
    return db.session.scalar(query) or 0
