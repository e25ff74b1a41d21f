"""Dated, checked copies of the SQLite database: making them, listing them and deleting old ones."""

import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from scorekeeper.store.database_file import damage_in
from scorekeeper.store.drafts import delete_abandoned_drafts

FOLDER = "copies"
LATEST_KEPT = 3
DAYS_KEPT = 14
MONTHS_KEPT = 12

_NAME = re.compile(r"scorekeeper-(\d{4}-\d\d-\d\d-\d{4})-(\d+)-games-([0-9a-f]+)-(\d+)\.sqlite3")


@dataclass(frozen=True)
class Copy:
    """A copy of the database. Its metadata is encoded in its file name, so no index is needed."""

    folder: Path
    # In the computer's own time zone.
    made: datetime
    games: int
    # Identifies the database that was copied, since households may share a folder.
    mark: str
    # Counts up with each copy. Copies are ordered by it, because the clock may be wrong.
    number: int

    @property
    def path(self) -> Path:
        name = f"scorekeeper-{self.made:%Y-%m-%d-%H%M}-{self.games}-games-{self.mark}-{self.number}"
        return self.folder / f"{name}.sqlite3"

    @property
    def when(self) -> str:
        at = self.made
        return f"{at:%b} {at.day}, {at.year}, {at.hour % 12 or 12}:{at:%M} {at:%p}"


def copies_in(folder: Path, mark: str | None = None) -> list[Copy]:
    """Lists a folder's copies, newest first. A folder that can't be read has none."""
    try:
        names = [path.name for path in folder.iterdir()]
    except OSError:
        return []
    found = []
    for parts in filter(None, map(_NAME.fullmatch, names)):
        try:
            made = datetime.strptime(parts[1], "%Y-%m-%d-%H%M")  # noqa: DTZ007
        except ValueError:
            continue
        if mark in (None, parts[3]):
            found.append(Copy(folder, made, int(parts[2]), parts[3], int(parts[4])))
    return sorted(found, key=lambda copy: copy.number, reverse=True)


def copy_and_check(source: sqlite3.Connection, draft: Path) -> None:
    """Copies a database without blocking saves. Raises sqlite3.Error if the copy is damaged."""
    with closing(sqlite3.connect(draft)) as copy:
        source.backup(copy)
        # Out of WAL mode the copy is a single file, which also opens from a read-only disk.
        copy.execute("PRAGMA journal_mode=DELETE")
    with closing(sqlite3.connect(draft)) as copy:
        if damage := damage_in(copy, thorough=True):
            raise sqlite3.DatabaseError(damage)


def games_in(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT count(*) FROM games WHERE NOT deleted").fetchone()[0])


def _newest_of_each(copies: Iterable[Copy], period: str) -> list[Copy]:
    newest: dict[str, Copy] = {}
    for copy in copies:
        newest.setdefault(copy.made.strftime(period), copy)
    return list(newest.values())


def worth_keeping(copies: list[Copy]) -> set[Copy]:
    """Chooses which copies to keep, from a list of one database's copies, newest first.

    It keeps the latest few, and the newest of each recent day, each recent month and every year.
    Days and months without a copy aren't counted, so a long pause or a wrong clock expires nothing.
    """
    kept = {
        *copies[:LATEST_KEPT],
        *_newest_of_each(copies, "%F")[:DAYS_KEPT],
        *_newest_of_each(copies, "%Y-%m")[:MONTHS_KEPT],
        *_newest_of_each(copies, "%Y"),
    }
    # Also keep, for good, the last copy before two or more games, or all of them, went missing.
    return kept | {
        older
        for newer, older in pairwise(copies)
        if newer.games < older.games - 1 or newer.games == 0 < older.games
    }


def delete_old(folder: Path, mark: str) -> None:
    """Deletes the copies of the database identified by `mark`, except those `worth_keeping`."""
    copies = copies_in(folder, mark)
    for copy in set(copies) - worth_keeping(copies):
        copy.path.unlink(missing_ok=True)
    delete_abandoned_drafts(folder)
