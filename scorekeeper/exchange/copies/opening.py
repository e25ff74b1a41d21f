"""Opens an uploaded backup, database file or hand-over (a phone's unsent games) for merging."""

import base64
import json
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL

from scorekeeper.exchange.backup import records
from scorekeeper.exchange.backup.checking import Backup
from scorekeeper.exchange.backup.writing import write_backup
from scorekeeper.exchange.copies.adding import BackupArrival
from scorekeeper.exchange.offline.hand_over import PHONE, descriptions_for, read_hand_over
from scorekeeper.game.description import Description
from scorekeeper.game.files.file_text import file_text
from scorekeeper.game.files.game_file import read_description, read_json
from scorekeeper.jobs import JobFailed, Workers
from scorekeeper.limits import DATABASE_COPY_SECONDS, MAX_BACKUP_BYTES, MB
from scorekeeper.refusal import Refusal
from scorekeeper.store import groups
from scorekeeper.store.archive.whole_group import game_count
from scorekeeper.store.database import db
from scorekeeper.store.ending_groups import is_untouched
from scorekeeper.store.merging.arrival import Arrival
from scorekeeper.store.merging.games import THEIRS
from scorekeeper.store.migrate import migrate
from scorekeeper.store.models.groups import Group
from scorekeeper.store.scoring.descriptions import find_ids
from scorekeeper.store.worker_database import connected
from scorekeeper.temporary_files import writing_temporary_file

_BACKUP = re.compile(rf'"format"\s*:\s*"{records.FORMAT}"')
_RESCUE = re.compile(r'"rescue"\s*:\s*\d')
_NOT_A_COPY = "This is not a copy from Scorekeeper. Choose the file that “Send a copy” made."
_DAMAGED = "This database is damaged, or is not Scorekeeper's."

# A database from outside could make a query run for ever, so a worker with a time limit reads it.
_readers = Workers(DATABASE_COPY_SECONDS)


class Found(NamedTuple):
    """A backup or a hand-over that was found in an uploaded file."""

    content: bytes
    # The group's name and number of games, if the file was a whole database.
    name: str = ""
    games: int = 0
    # Says which part of the file could not be read, if any.
    warning: str = ""


def _text(content: bytes) -> str:
    try:
        return file_text(content)
    except Refusal:
        raise Refusal(_NOT_A_COPY) from None


def copies_in(content: bytes) -> list[Found]:
    """Returns the backup or hand-over in an upload. A database gives a backup for each group."""
    if len(content) > MAX_BACKUP_BYTES:
        raise Refusal(f"This is too large: a copy can be at most {MAX_BACKUP_BYTES // MB} MB.")
    if content.startswith(b"SQLite format"):
        return _in_database(content, ())
    return _in_rescue_file(content) if _RESCUE.search(_text(content)) else [Found(content)]


def arrival_of(group: Group, content: bytes) -> Arrival:
    """Validates a backup or a hand-over, and compares it with the group. Nothing is stored."""
    text = _text(content)
    if _BACKUP.search(text):
        return BackupArrival(group, Backup(content))
    if text.strip() and '"hand_over"' not in text:
        raise Refusal(_NOT_A_COPY)
    return Arrival(group, descriptions_for(group, read_hand_over(content)))


def _in_rescue_file(content: bytes) -> list[Found]:
    rescue = read_json(content)
    if not isinstance(rescue, dict) or not isinstance(given := rescue.get("games"), list):
        raise Refusal(_NOT_A_COPY)
    if rescue.get("rescue") != 1:
        raise Refusal("This file needs a newer Scorekeeper than this one.")
    games = {}
    for index, each in enumerate(given):
        try:
            game = read_description(each)
        except Refusal as refusal:
            raise refusal.within(f"games.{index}") from None
        games[game.uid] = game
    only_games = json.dumps({"hand_over": 2, "games": given}).encode()
    if not rescue.get("database"):
        return [Found(only_games)]
    try:
        return _in_database(_decoded(rescue["database"]), list(games.values()))
    except Refusal as refusal:
        if not games:
            raise
        warning = f"Only the phone's latest games could be read. {refusal.cause}"
        return [Found(only_games, warning=warning)]


def _decoded(text: object) -> bytes:
    try:
        return base64.b64decode(str(text), validate=True)
    except ValueError:
        raise Refusal(_DAMAGED) from None


def _in_database(content: bytes, unsent: Sequence[Description]) -> list[Found]:
    with writing_temporary_file(), tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "copy.sqlite3")
        path.write_bytes(content)
        try:
            found = _readers.run(_backups_from, path, [game.as_data() for game in unsent])
        except JobFailed:
            raise Refusal("This database took too long to read. Send a copy from it.") from None
        finally:
            _readers.close()
    if not found:
        raise Refusal("This database has no games in it.")
    return found


def _backups_from(path: Path, unsent: list[object]) -> list[Found]:
    """Upgrades an uploaded database, merges in `unsent` games, and backs up each of its groups."""
    with connected(URL.create("sqlite", database=str(path)), watched=False):
        try:
            migrate(db.engine)
            _add_unsent([read_description(each) for each in unsent])
            real = (g for g in groups.all_groups() if not g.made_up and not is_untouched(g))
            return [Found(b"".join(write_backup(g)), g.name, game_count(g)) for g in real]
        except Refusal:
            raise
        except Exception as error:  # A damaged table can fail at any step, in any way.
            raise Refusal(_DAMAGED) from error


def _add_unsent(games: list[Description]) -> None:
    """Merges each of a phone's unsent games into the group that already has that game.

    Games that no group has are added to `groups.usual_group()`.
    """
    usual = groups.usual_group() if games else None
    for group in sorted(groups.all_groups(), key=lambda group: group is usual):
        known = find_ids(group, [game.uid for game in games])
        if own := [game for game in games if game.uid in known or group is usual]:
            games = [game for game in games if game not in own]
            arrival = Arrival(group, own)
            # The phone's screen showed these counts. The ones they replace stay in the history.
            shown = {question.key: THEIRS for each in arrival.games for question in each.questions}
            arrival.store(PHONE, shown)
