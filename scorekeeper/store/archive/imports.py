"""Stores a spreadsheet's games in one transaction, lists past imports, and undoes one."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from sqlalchemy import delete, exists, func, select

from scorekeeper.game.description import Description
from scorekeeper.store.bulk import GAMES_AT_ONCE
from scorekeeper.store.database import Base, db, new_id, writing
from scorekeeper.store.models.games import Amendment, Game, Revision
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.models.imports import Import, ImportedGame
from scorekeeper.store.players import all_players
from scorekeeper.store.scoring.amendments import set_deleted
from scorekeeper.store.scoring.games import NewGames
from scorekeeper.store.statistics import results

_CHANGED = exists().where(Amendment.game_id == Game.id) | exists().where(
    Revision.game_id == Game.id, Revision.at > Game.created_at
)


class PastImport(NamedTuple):
    record: Import
    games: int
    # How many of those games have been edited or deleted since the import.
    changed: int


class NewImport:
    """An import's games, scored before the write lock is taken, and ready to store."""

    def __init__(
        self,
        group: Group,
        games: Iterator[tuple[Description, str]],
        phone: str,
        progress: Callable[[int], None],
    ) -> None:
        self._group, self._id = group, new_id()
        self._games = NewGames(group, phone)
        while batch := list(islice(games, GAMES_AT_ONCE)):
            for game, fingerprint in batch:
                mark = {"import_id": self._id, "fingerprint": fingerprint}
                self._games.rows.add("imported_games", {"game_id": self._games.add(game)} | mark)
            self._games.rows.pack()
            progress(self._games.count)

    def store(self, file_name: str) -> Import:
        """Stores all the games in one transaction."""
        group = self._group
        with writing(group.id):
            known = {player.id for player in all_players(group)}
            record = Import(id=self._id, group_id=group.id, file_name=file_name, new_players=[])
            db.session.add(record)
            db.session.flush()
            self._games.store()
            record.new_players = sorted({player.id for player in all_players(group)} - known)
            return record


def import_ids(group: Group) -> set[str]:
    return set(db.session.scalars(select(Import.id).where(Import.group_id == group.id)))


def fingerprints(group: Group) -> Iterable[tuple[str, str]]:
    """Returns each imported game's id and fingerprint, by which a repeat is recognised."""
    query = select(ImportedGame.game_id, ImportedGame.fingerprint).join(Import)
    return db.session.execute(query.where(Import.group_id == group.id)).all()


def deleted_ids(group: Group) -> set[str]:
    return set(db.session.scalars(select(Game.id).where(Game.group_id == group.id, Game.deleted)))


def past_imports(group: Group) -> list[PastImport]:
    """Returns the group's imports, the latest first."""
    query = (
        select(Import, func.count(), func.count().filter(_CHANGED))
        .join(ImportedGame, ImportedGame.import_id == Import.id)
        .join(Game, Game.id == ImportedGame.game_id)
        .where(Import.group_id == group.id)
        .group_by(Import.id)
        .order_by(Import.at.desc())
    )
    return [PastImport(*row) for row in db.session.execute(query)]


def undo_import(group: Group, import_id: str, phone: str = "An import") -> int:
    """Removes an import's games, and any unused players that it added. Returns the game count.

    A game that someone has edited since the import is only marked deleted, so no work is lost.
    """
    with writing(group.id):
        own = select(Import).where(Import.group_id == group.id, Import.id == import_id)
        if (record := db.session.scalar(own)) is None:
            return 0
        games = select(ImportedGame.game_id).where(ImportedGame.import_id == record.id)
        changed = db.session.scalars(select(Game).where(Game.id.in_(games), _CHANGED)).all()
        for game in changed:
            set_deleted(game, True, phone)
        db.session.flush()
        untouched = delete(Game).where(Game.id.in_(games), ~_CHANGED)
        removed = len(changed) + db.session.connection().execute(untouched).rowcount
        results.games_removed(group.id)
        for player_id in set(record.new_players) - _once_seated(group):
            if not _is_mentioned(player_id):
                unmerged = (Player.group_id == group.id, Player.merged_into_id.is_(None))
                db.session.execute(delete(Player).where(Player.id == player_id, *unmerged))
        db.session.delete(record)
        return removed


def _once_seated(group: Group) -> set[int]:
    """Returns the ids of the players named in seating amendments, which an undo would need."""
    query = select(Amendment.before, Amendment.after).join(Game)
    query = query.where(Game.group_id == group.id, Amendment.kind == "seating")
    seatings = (seating for change in db.session.execute(query) for seating in change)
    return {player for each in seatings for side in each["sides"] for player in side["players"]}


def _is_mentioned(player_id: int) -> bool:
    """Returns whether any row of any database table refers to the player."""
    return any(
        db.session.scalar(select(exists().where(key.parent == player_id)))
        for table in Base.metadata.tables.values()
        for key in table.foreign_keys
        if key.column.table.name == Player.__tablename__
    )
