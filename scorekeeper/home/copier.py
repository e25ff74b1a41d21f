"""Copies the database automatically: when play pauses, and when the server stops."""

import filecmp
import logging
import sqlite3
import threading
import time
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from scorekeeper.home import copies
from scorekeeper.home.copies import Copy
from scorekeeper.home.second_folder import named_second_folder, second_folder
from scorekeeper.store.database_file import Damaged, DatabaseFile, connect, is_small
from scorekeeper.store.drafts import delete_abandoned_drafts, draft_in, publish
from scorekeeper.zones import local_now

# A copy is made after this long without a save. A large database is slower to copy.
QUIET_SECONDS = 30
QUIET_SECONDS_IF_LARGE = 600
# If saves never pause, a copy is made anyway after this many times that long.
MOST_WAITS = 20

_log = logging.getLogger(__name__)


class Copier:
    """Makes automatic copies of the database, without holding up saves.

    It only reads, on a connection of its own. It must not checkpoint: before SQLite 3.51.3, doing
    so during a save can corrupt the database.
    """

    def __init__(self, file: DatabaseFile, data: Path, mark: str) -> None:
        self._file, self._data, self._mark = file, data, mark
        self._folder = data / copies.FOLDER
        self._database = connect(file.path)
        self._lock = threading.Lock()
        self._seen = self._version()
        # The version last copied. None at first, as the last run may have died before its copy.
        self._copied: int | None = None
        self._changed_at = self._waiting_since = time.monotonic()
        self._made_last_copy = False
        self.failure = ""
        self.second_failure = ""

    def last(self) -> Copy | None:
        return next(iter(copies.copies_in(self._folder, self._mark)), None)

    def reaches_second_folder(self) -> bool:
        """Returns whether a second folder for copies is set, and copying to it is working."""
        return named_second_folder(self._data) is not None and not self.second_failure

    def copy_if_due(self) -> bool:
        """Copies the database if a copy is due.

        Returns False if the database is damaged or missing.
        """
        with self._lock:
            if not self._is_sound():
                return False
            version, moment = self._version(), time.monotonic()
            if version != self._seen:
                self._seen, self._changed_at = version, moment
            quiet = QUIET_SECONDS if is_small(self._file.path) else QUIET_SECONDS_IF_LARGE
            waited = moment - self._waiting_since
            if version == self._copied and not self.second_failure:
                self._waiting_since = moment
            elif quiet <= waited and (
                quiet <= moment - self._changed_at or quiet * MOST_WAITS <= waited
            ):
                self._update_copies()
            return True

    def copy_now(self) -> None:
        with self._lock:
            if self._is_sound():
                self._update_copies()

    def close(self) -> None:
        self.copy_now()
        self._database.close()

    def _version(self) -> int:
        """Returns a number that changes whenever another connection, in any process, commits."""
        return int(self._database.execute("PRAGMA data_version").fetchone()[0])

    def _is_sound(self) -> bool:
        try:
            self._file.check()
        except Damaged:
            if not self._file.path.exists() and not self._made_last_copy:
                # A deleted file stays readable while it is open, so make one last copy of it.
                self._made_last_copy = True
                self._update_copies()
            return False
        return True

    def _update_copies(self) -> None:
        self._waiting_since = time.monotonic()
        second = second_folder(self._data)
        try:
            if (version := self._version()) != self._copied:
                self._copy(second)
            self._copied, self.failure = version, ""
        except (OSError, sqlite3.Error) as error:
            self.failure = _report(error, self.failure)
            if type(error) is sqlite3.DatabaseError:
                with suppress(Damaged):
                    self._file.check(however_large=True)
        try:
            if second:
                self._copy_to_second_folder(second)
            self.second_failure = ""
        except (OSError, sqlite3.Error) as error:
            self.second_failure = _report(error, self.second_failure)

    def _copy(self, second: Path | None) -> None:
        self._data.mkdir(mode=0o700, exist_ok=True)
        self._folder.mkdir(mode=0o700, exist_ok=True)
        last = self.last()
        with draft_in(self._folder) as draft:
            copies.copy_and_check(self._database, draft)
            if last and filecmp.cmp(draft, last.path, shallow=False):
                return
            with closing(connect(draft)) as copy:
                games = copies.games_in(copy)
            elsewhere = copies.copies_in(second, self._mark) if second else []
            number = max((each.number for each in (last, *elsewhere) if each), default=0) + 1
            made = local_now().replace(tzinfo=None)
            publish(draft, Copy(self._folder, made, games, self._mark, number).path)
        copies.delete_old(self._folder, self._mark)
        delete_abandoned_drafts(self._data)

    def _copy_to_second_folder(self, second: Path) -> None:
        """Duplicates the newest copy into the folder `second`, unless it is there already."""
        # The folder is never created, because it may be on a drive that is unplugged.
        if (last := self.last()) and not (twin := replace(last, folder=second).path).exists():
            with draft_in(second) as draft, closing(connect(last.path)) as source:
                copies.copy_and_check(source, draft)
                publish(draft, twin)
            copies.delete_old(second, self._mark)


def _report(error: Exception, said_before: str) -> str:
    """Returns why a copy failed, in words for users. Logs it unless it equals `said_before`."""
    reason = str(getattr(error, "strerror", None) or error)
    if isinstance(error, FileNotFoundError):
        reason = "the folder isn't there"
    if reason != said_before:
        _log.warning("A copy of the database failed: %s", error)
    return reason
