"""Stops a restore from reviving access links that were replaced after the backup was made.

This uses plain SQL, because the files may have the schema of any release.
"""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scorekeeper.store.database_file import connect
from scorekeeper.store.links import new_token
from scorekeeper.store.models.groups import Role

_COLUMNS = "token, role, group_id, night_id, game_id, series_id, first_number, last_number"

_IS_WAITING = "SELECT 1 FROM playing_tables WHERE id = ? AND NOT started"
# Inserts or replaces a link, but only if the database has its game, night or group.
_PUT_LINK = f"""
    INSERT OR REPLACE INTO links ({_COLUMNS})
    SELECT :token, :role, owner, :night_id, :game_id, :series_id, :first_number, :last_number
    FROM (
        SELECT group_id AS owner FROM games WHERE id = :game_id
        UNION ALL SELECT group_id FROM nights WHERE id = :night_id
        UNION ALL SELECT id FROM groups WHERE id = :group_id AND :role = {Role.KEEPER:d}
    )
"""

# Each playable table's invitation and seats, by the table's id.
_Tables = dict[str, tuple[str, list[dict[str, Any]]]]


@dataclass(frozen=True)
class _Links:
    """All the links in one database file."""

    # See `store.links.count_replacement`.
    replacements: int
    rows: list[dict[str, object]]
    tables: _Tables

    @property
    def group_ids(self) -> set[object]:
        return {row["group_id"] for row in self.rows}


def _tables(database: sqlite3.Connection) -> _Tables:
    if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'playing_tables'").fetchone():
        return {}
    found = database.execute("SELECT id, invite, seats FROM playing_tables")
    return {table_id: (invite, json.loads(seats)) for table_id, invite, seats in found}


def _read(database: sqlite3.Connection) -> _Links:
    found = database.execute(f"SELECT {_COLUMNS} FROM links")
    return _Links(
        database.execute("PRAGMA user_version").fetchone()[0],
        [dict(zip(_COLUMNS.split(", "), row, strict=True)) for row in found],
        _tables(database),
    )


def _read_file(file: Path) -> _Links | None:
    """Returns the file's links, or None if they can't be read."""
    with suppress(OSError, ValueError, sqlite3.Error):
        # Opening an empty file would make SQLite delete the write-ahead log beside it.
        if file.stat().st_size:
            with closing(connect(file)) as database:
                return _read(database)
    return None


def _write(database: sqlite3.Connection, links: _Links) -> None:
    old_keepers = f"DELETE FROM links WHERE group_id = ? AND role = {Role.KEEPER:d}"
    database.executemany(old_keepers, [(group_id,) for group_id in links.group_ids])
    database.executemany(_PUT_LINK, links.rows)
    for table_id, (_, seats) in _tables(database).items():
        if table_id in links.tables:
            invite, newer_seats = links.tables[table_id]
            if database.execute(_IS_WAITING, (table_id,)).fetchone():
                # Before the deal people may change places, so seats can't be matched by number.
                seats = [seat | {"seen": 0} for seat in newer_seats]
            for seat, newer in zip(seats, newer_seats, strict=False):
                if seat.get("key") and newer.get("key"):
                    seat.update(key=newer["key"], holder=newer["holder"], open=newer["open"])
            change = "UPDATE playing_tables SET invite = ?, seats = ? WHERE id = ?"
            database.execute(change, (invite, json.dumps(seats), table_id))
    database.execute(f"PRAGMA user_version={links.replacements}")


def are_links_known(copy: Path, current: Path) -> bool:
    """Returns whether both databases are readable and every group in `copy` is in `current`."""
    old, new = _read_file(copy), _read_file(current)
    return bool(old and new and old.group_ids <= new.group_ids)


def keep_newest_links(restored: Path, others: Iterable[Path]) -> None:
    """Updates a restored database's links from any newer ones in the `others`.

    `others` are database files, listed oldest first.
    """
    with closing(connect(restored)) as database, database:
        own = _read(database)
        readable = filter(None, map(_read_file, others))
        related = [links for links in readable if links.group_ids & own.group_ids]
        for links in sorted(related, key=lambda links: links.replacements):
            if links.replacements >= own.replacements:
                _write(database, links)


def replace_every_link(file: Path) -> None:
    """Gives every link and invitation a new secret, which shuts out every phone."""
    with closing(connect(file)) as database, database:
        database.create_function("new_token", 0, new_token)
        database.execute("UPDATE links SET token = new_token(), code = NULL")
        if _tables(database):
            database.execute("UPDATE playing_tables SET invite = new_token()")
        [count] = database.execute("PRAGMA user_version").fetchone()
        database.execute(f"PRAGMA user_version={count + 1}")
