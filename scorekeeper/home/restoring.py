"""Detects that the database is damaged or missing, and puts a copy in its place."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from scorekeeper.game.words import counted
from scorekeeper.home import copies
from scorekeeper.home.copies import Copy
from scorekeeper.home.owner import give_to_folder_owner
from scorekeeper.home.program import as_typed
from scorekeeper.home.restored_links import keep_newest_links, replace_every_link
from scorekeeper.home.second_folder import second_folder
from scorekeeper.refusal import Refusal
from scorekeeper.settings import Settings
from scorekeeper.store.database_file import connect, damage_in, damage_note, is_empty, is_small
from scorekeeper.store.drafts import draft_in, publish
from scorekeeper.zones import local_now

_COMPANION_SUFFIXES = ("-wal", "-shm", "-damaged")


class Lost(Refusal):
    """Raised at start if the database is damaged, empty or missing. `state` says which."""

    def __init__(self, settings: Settings, state: str) -> None:
        self.state, self.copy = state, newest_good_copy(settings)
        file, restore = settings.database_file, as_typed("restore", settings.data)
        if self.copy:
            advice = (
                f"The newest good copy is of {self.copy.when}, with "
                f"{counted(self.copy.games, 'games')}. To go back to it: {restore}"
            )
        else:
            advice = (
                f"No good copy was found. If you have one: {restore} FILE. "
                "To begin again, move the file away."
            )
        super().__init__(f"The database {file} {state}. Nothing was changed. {advice}")


def all_copies(settings: Settings, folder: Path | None = None) -> list[Copy]:
    """Lists the automatic copies in `folder`, or by default in the data folder and second folder.

    A folder may have copies of several databases. Copies of this server's database come first, and
    each database's copies are listed newest first.
    """
    own = [] if folder else copies.copies_in(settings.data / copies.FOLDER)
    elsewhere = folder or second_folder(settings.data)
    found = own + (copies.copies_in(elsewhere) if elsewhere else [])
    own_marks = {copy.mark for copy in own}
    last_used = {copy.mark: copy.made for copy in sorted(found, key=lambda copy: copy.number)}
    return sorted(
        found, key=lambda c: (c.mark in own_marks, last_used[c.mark], c.number), reverse=True
    )


def newest_good_copy(settings: Settings, folder: Path | None = None) -> Copy | None:
    """Returns the first of `all_copies` that passes a thorough check and holds a game."""
    for copy in all_copies(settings, folder):
        with suppress(sqlite3.Error), closing(connect(copy.path)) as database:
            if copy.games and not damage_in(database, thorough=True) and copies.games_in(database):
                return copy
    return None


def what_is_wrong(settings: Settings, *, however_large: bool = False) -> str:
    """Checks the SQLite file, and describes any fault with a phrase such as "is empty".

    Returns "" if the file is sound or not yet created. A large file is checked for damage only if
    `however_large` is set or the `damage_note` marker file exists.
    """
    file = settings.database_file
    if file is None:
        return ""
    if file.exists() and is_empty(file):
        return "is empty"
    if file.exists():
        with closing(connect(file)) as database:
            thorough = however_large or damage_note(file).exists()
            if (thorough or is_small(file)) and (damage := damage_in(database, thorough=thorough)):
                return f"is damaged ({damage})"
            damage_note(file).unlink(missing_ok=True)
            if database.execute("SELECT 1 FROM sqlite_master").fetchone():
                return ""
    if any(copy.games for copy in all_copies(settings)):
        return "is empty" if file.exists() else "is missing"
    return ""


def restore(settings: Settings, file: Path, source: Path, new_links: bool = False) -> Path | None:
    """Replaces the database `file` with the copy `source`. Returns the old file's new folder.

    The restored database gets the newest links that the old file or any copy has. With `new_links`,
    it gets new ones instead. Returns None if there was no old file.
    """
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    others = {*all_copies(settings), *copies.copies_in(source.parent)}
    oldest_first = [copy.path for copy in sorted(others, key=lambda copy: copy.number)]
    with draft_in(file.parent) as draft:
        try:
            with closing(connect(source)) as copy:
                copies.games_in(copy)
                copies.copy_and_check(copy, draft)
            keep_newest_links(draft, [*oldest_first, file])
            if new_links:
                replace_every_link(draft)
        except sqlite3.Error as error:
            cause = f"This is not a sound copy of Scorekeeper's database: {error}."
            raise Refusal(cause, str(source)) from None
        give_to_folder_owner(draft)
        kept = _set_aside(file)
        publish(draft, file)
    return kept


def _set_aside(file: Path) -> Path | None:
    """Moves the database to a new folder, and returns that folder, or None if there is no file."""
    # If the write-ahead log stayed, SQLite would apply it to the restored copy.
    parts = [path for end in ("", *_COMPANION_SUFFIXES) if (path := Path(f"{file}{end}")).exists()]
    if not parts:
        return None
    folder = file.parent / f"set-aside-{local_now():%Y-%m-%d-%H%M%S-%f}"
    folder.mkdir()
    give_to_folder_owner(folder)
    try:
        for part in parts:
            part.rename(folder / part.name)
    except PermissionError:
        if not file.exists():
            raise
        folder.rmdir()
        raise Refusal("The database is in use. Stop Scorekeeper first.", str(file)) from None
    return folder
