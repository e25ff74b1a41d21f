"""Checks that the SQLite file is undamaged, and is still the file that was opened.

SQLite itself would go on saving into a deleted file.
Open the file only through SQLite: closing any other handle on it drops this process's locks.
"""

import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import Engine, ExceptionContext, event

from scorekeeper.limits import MB
from scorekeeper.store.database import WAIT_SECONDS, Unwritable, check_before_commits

# Checking this much takes a few hundredths of a second. A larger file is checked when copied.
SMALL_BYTES = 16 * MB
# A file that another process has only just made is empty for a moment.
_BEING_MADE_SECONDS = 2
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Damaged(Unwritable):
    """Raised when the SQLite file is damaged, emptied or gone. `state` says which, in words."""

    def __init__(self, state: str) -> None:
        super().__init__(state)
        self.state = state
        self.cause = (
            f"Nothing can be saved: Scorekeeper's database {state}. Phones keep their counts. "
            "Open Scorekeeper on its computer, which will offer a copy to restore."
        )
        self.args = (self.cause,)


def connect(path: Path) -> sqlite3.Connection:
    """Opens an existing database. Unlike `sqlite3.connect`, it never creates the file."""
    # `as_uri` would make a Windows share's server the URL's host, which SQLite refuses.
    escaped = quote(os.fsencode(path.absolute().as_posix().removeprefix("/")))
    address = f"file:///{escaped}?mode=rw"
    database = sqlite3.connect(address, timeout=WAIT_SECONDS, uri=True, check_same_thread=False)
    database.execute("PRAGMA fullfsync=ON")
    return database


def is_damage(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE_CODES


def damage_in(database: sqlite3.Connection, *, thorough: bool = False) -> str:
    """Describes the first damage found, or returns "". A thorough check includes the indexes."""
    check = "integrity_check" if thorough else "quick_check"
    try:
        verdict = str(database.execute(f"PRAGMA {check}(1)").fetchone()[0])
        if verdict != "ok":
            return verdict.splitlines()[-1]
        # SQLite doesn't check values, so it misses damage to a page that holds only long text.
        if database.execute("SELECT 1 FROM sqlite_master WHERE name = 'games'").fetchone():
            unreadable = "SELECT 1 FROM games WHERE NOT json_valid(rules_text)"
            return "a game's rules can't be read" if database.execute(unreadable).fetchone() else ""
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return str(error)
    return ""


def is_empty(path: Path) -> bool:
    deadline = time.monotonic() + _BEING_MADE_SECONDS
    while path.stat().st_size == 0:
        if time.monotonic() > deadline:
            return True
        time.sleep(0.05)
    return False


def damage_note(path: Path) -> Path:
    """Returns the path of the marker file that makes the next start check the whole database."""
    return Path(f"{path}-damaged")


def note_damage(path: Path) -> None:
    with suppress(OSError):
        damage_note(path).touch()


def is_small(path: Path) -> bool:
    return path.stat().st_size <= SMALL_BYTES


class DatabaseFile:
    """Watches the SQLite file, and stops commits once it is damaged, deleted or replaced."""

    def __init__(self, engine: Engine) -> None:
        self.path = Path(engine.url.database or "").resolve()
        self._log = Path(f"{self.path}-wal")
        self._engine = engine
        self._identity = self._identity_now()
        self._damage = ""
        self._checked_at = 0
        check_before_commits(engine, self._before_commit)
        event.listen(engine, "do_connect", lambda *_: self.check_in_place())
        event.listen(engine, "handle_error", self._on_error)

    def _identity_now(self) -> tuple[int, int] | None:
        with suppress(OSError):
            found = self.path.stat()
            return (found.st_dev, found.st_ino) if found.st_size else None
        return None

    def check_in_place(self) -> None:
        """Raises Damaged if the file is gone or known to be damaged. It doesn't read the file."""
        if self._identity_now() != self._identity:
            raise Damaged("was removed, emptied or replaced while it ran")
        if self._damage:
            raise Damaged(f"is damaged ({self._damage})")

    def check(self, *, however_large: bool = False) -> None:
        """Runs SQLite's integrity check on the file, and raises Damaged if it fails.

        A large or unchanged file is skipped, unless `however_large` is set.
        """
        self.check_in_place()
        changed_at = self.path.stat().st_mtime_ns
        if however_large or (changed_at != self._checked_at and is_small(self.path)):
            with closing(connect(self.path)) as database:
                self._record_damage(damage_in(database, thorough=however_large))
            self._checked_at = changed_at
            self.check_in_place()

    def close(self) -> None:
        """Moves the write-ahead log into the main file and disconnects. Call it once saves end."""
        with suppress(Damaged, sqlite3.Error):
            self.check_in_place()
            with closing(connect(self.path)) as database:
                # Wait only briefly for readers: the checkpoint blocks other processes' saves.
                database.execute("PRAGMA busy_timeout=200")
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self._engine.dispose()

    def _record_damage(self, damage: str) -> None:
        if damage and self._identity_now() == self._identity:
            self._damage = damage
            note_damage(self.path)

    def _before_commit(self) -> None:
        if not self._damage and self.path.exists() and not self._log.exists():
            self._damage = "its -wal file was removed"
        self.check_in_place()

    def _on_error(self, context: ExceptionContext) -> None:
        if is_damage(context.original_exception):
            self._record_damage(str(context.original_exception))
            self.check_in_place()
