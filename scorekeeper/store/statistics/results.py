"""Stores each finished game's `Figures`, so that statistics can be summed without rescoring games.

The rows are derived: a backup leaves them out, and `rebuild` makes them again from the games. Each
process caches the sums of these rows, and uses the group's `Version` to find the rows that have
changed since.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Executable, delete, func, insert, select, update

from scorekeeper.game.figures import Figures, SideFigures, figures_of
from scorekeeper.game.standings import Standings, rounds_of, score_game
from scorekeeper.game.tally import Tally
from scorekeeper.store.bulk import GAMES_AT_ONCE
from scorekeeper.store.database import db, new_id, writing
from scorekeeper.store.derived import refresh_columns
from scorekeeper.store.models.games import Game, Revision, Seat
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.models.results import ResultMark, StoredResult
from scorekeeper.store.rules.stored_rules import rules_from_text

# Raise it when `Figures` changes, in shape or in meaning. The next start then rebuilds.
FORMAT = 1

# Sorts games in the order played, with undated ones first.
Order = tuple[bool, date, datetime, str]


class Version(NamedTuple):
    """The version of a group's results. A cache compares versions to detect changes."""

    # A random id that is replaced when rows are deleted, since a deleted row leaves no stamp.
    edition: str
    # Counts the writes. A row has the stamp of its last change, so a cache can read only new rows.
    stamp: int


class Result(NamedTuple):
    """A game's row in the `results` table. `figures` is None for a deleted or unfinished game."""

    game_id: str
    played_on: date | None
    created_at: datetime
    figures: Figures | None
    # The group's stamp when the row was added, and when it last changed. `record` sets both.
    first_stamp: int = 0
    stamp: int = 0

    @property
    def order(self) -> Order:
        return bool(self.played_on), self.played_on or date.min, self.created_at, self.game_id


def result_of(game: Any, standings: Standings, players: Sequence[Sequence[int | None]]) -> Result:
    """Returns the result to store for a scored game: a `Game`, or a row of its columns.

    `players` has the player's id for each side and seat, with merges followed, or None for no name.
    """
    figures = None if game.deleted else figures_of(standings, players, final_only=game.final_only)
    return Result(game.id, game.played_on, game.created_at, figures)


def record(group_id: str, games: Sequence[Result]) -> None:
    """Stores games' results. Call this in any transaction that changes a finished game."""
    connection = db.session.connection()
    stamp = _next_stamp(group_id)
    shared = {"group_id": group_id, "first_stamp": stamp, "stamp": stamp}
    rows = [
        game._asdict() | shared | {"figures": game.figures and _as_json(game.figures)}
        for game in games
    ]
    if rows:
        connection.execute(_upsert(connection.dialect.name), rows)


_as_json = json.JSONEncoder(separators=(",", ":")).encode


def _next_stamp(group_id: str) -> int:
    connection = db.session.connection()
    advance = update(ResultMark).filter_by(group_id=group_id).values(stamp=ResultMark.stamp + 1)
    if stamp := connection.scalar(advance.returning(ResultMark.stamp)):
        return int(stamp)
    first = {"group_id": group_id, "format": FORMAT, "edition": new_id(), "stamp": 1}
    connection.execute(insert(ResultMark), first)
    return 1


@cache
def _upsert(dialect: str) -> Executable:
    """Returns the SQL that adds or updates a result.

    A row whose values are unchanged is not updated, so editing a game's note doesn't make the cache
    add that game up again.
    """
    adding = import_module(f"sqlalchemy.dialects.{dialect}").insert(StoredResult)
    new = adding.excluded
    statement: Executable = adding.on_conflict_do_update(
        index_elements=["game_id"],
        set_={"stamp": new.stamp, "played_on": new.played_on, "figures": new.figures},
        where=StoredResult.figures.is_distinct_from(new.figures)
        | StoredResult.played_on.is_distinct_from(new.played_on),
    )
    return statement


def games_removed(group_id: str) -> None:
    """Discards the group's cached statistics. Call this when games are permanently deleted."""
    mark = update(ResultMark).where(ResultMark.group_id == group_id)
    db.session.connection().execute(mark.values(edition=new_id()))


def rebuild(group: Group) -> None:
    """Scores every game of a group again, and refreshes all that is derived from the scores."""
    with writing(group.id):
        for table in (StoredResult, ResultMark):
            db.session.execute(delete(table).where(table.group_id == group.id))
        record_again(group.id)


def rebuild_stale() -> None:
    """Rescores each group whose results are in an old format, or that a migration has marked."""
    stale = select(Group).join(ResultMark).where(ResultMark.format != FORMAT)
    for group in db.session.scalars(stale).all():
        with writing(group.id):
            # Another process may have done it while this one waited for the lock.
            if db.session.scalar(stale.where(Group.id == group.id)):
                rebuild(group)


def record_again(group_id: str, *which: ColumnElement[bool]) -> None:
    """Scores the games that match `which`, and stores their results. Call this in a transaction."""
    players = db.session.scalars(select(Player).where(Player.group_id == group_id)).all()
    current: dict[int | None, int] = {player.id: player.current.id for player in players}
    query = select(Game.id).where(Game.group_id == group_id, *which)
    ids = db.session.scalars(query).all()
    for start in range(0, len(ids), GAMES_AT_ONCE):
        record(group_id, _score_again(ids[start : start + GAMES_AT_ONCE], current))


def _score_again(ids: Sequence[str], current: dict[int | None, int]) -> list[Result]:
    """Scores these games, refreshes their derived columns, and returns the finished ones' results.

    `current` maps each player's id to the id of the player that they were merged into, or itself.
    """
    seats: dict[tuple[str, int], list[int | None]] = defaultdict(list)
    seated = select(Seat.game_id, Seat.side, Seat.player_id).where(Seat.game_id.in_(ids))
    for game_id, side, player_id in db.session.execute(seated.order_by(Seat.place)):
        seats[game_id, side].append(current.get(player_id))

    tallies: dict[str, dict[tuple[int, int], Tally | None]] = defaultdict(dict)
    saved = select(Revision.game_id, Revision.round, Revision.side, Revision.tally).where(
        Revision.game_id.in_(ids), Revision.number.is_not(None)
    )
    for game_id, number, side, data in db.session.execute(saved.order_by(Revision.number)):
        tallies[game_id][number, side] = None if data is None else Tally(**data)

    about = (Game.played_on, Game.created_at, Game.final_only, Game.deleted)
    games = select(Game.id, Game.rules_text, Game.team_names, Game.ended, *about)
    games = games.add_columns(Game.left_after)
    scored, counting = {}, []
    for game in db.session.execute(games.where(Game.id.in_(ids))):
        sides = range(len(game.team_names))
        players = [seats[game.id, side] for side in sides]
        rounds = rounds_of(tallies[game.id], len(sides))
        rules = rules_from_text(game.rules_text)
        standings = scored[game.id] = score_game(
            rules, list(map(len, players)), rounds, ended=game.ended, left_after=game.left_after
        )
        if standings.finished and not game.deleted:
            counting.append(result_of(game, standings, players))
    refresh_columns(scored)
    return counting


def version_of(group_id: str) -> Version:
    query = select(ResultMark.edition, ResultMark.stamp).filter_by(group_id=group_id)
    row = db.session.connection().execute(query).first()
    return Version(*row) if row else Version("", 0)


def count(group_id: str, since: int = 0) -> int:
    """Counts the group's results, or only those added or changed after the stamp `since`."""
    query = select(func.count()).where(StoredResult.group_id == group_id)
    return db.session.scalar(query.where(StoredResult.stamp > since)) or 0


def in_order_played(group_id: str, since: int = 0) -> Iterator[Result]:
    """Yields the group's results, or only those added or changed after the stamp `since`."""
    order = (StoredResult.played_on.nulls_first(), StoredResult.created_at, StoredResult.game_id)
    query = select(*(getattr(StoredResult, name) for name in Result._fields)).order_by(*order)
    query = query.where(StoredResult.group_id == group_id, StoredResult.stamp > since)
    with db.session.connection().execute(query.execution_options(yield_per=GAMES_AT_ONCE)) as rows:
        for game_id, day, created_at, figures, *stamps in rows:
            yield Result(game_id, day, created_at, figures and _from_json(figures), *stamps)


def _from_json(text: str) -> Figures:
    key, name, length, sides = json.loads(text)
    return Figures(key, name, length, [SideFigures(*side) for side in sides])
