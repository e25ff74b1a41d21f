"""Scores new games and makes their database rows, before the write lock is taken.

SQLite has one writer at a time, so every phone's save waits while an import holds the lock.
Players' ids are the only values that need the lock. Until `store` fills them in, each player is
represented by a name or a number.
"""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, Generic, TypeVar

from scorekeeper.game.figures import figures_of
from scorekeeper.game.standings import Standings
from scorekeeper.store import bulk
from scorekeeper.store.bulk import Row
from scorekeeper.store.derived import derived_columns
from scorekeeper.store.models.groups import Player
from scorekeeper.store.statistics import results

Who = TypeVar("Who", str, int)


class GameRows(Generic[Who]):
    def __init__(self, group_id: str) -> None:
        self.group_id = group_id
        # As objects, the rows would take many times the memory of the file that they came from.
        self._packed: list[bytes] = []
        self._begin_batch()

    def _begin_batch(self) -> None:
        self._rows: defaultdict[str, list[Row]] = defaultdict(list)
        self._seated: list[tuple[results.Result, Sequence[Sequence[Who | None]]]] = []

    def _batch(self) -> tuple[Any, ...]:
        amendments = self._rows.pop("amendments", [])
        batch = (bulk.inserts(self.group_id, self._rows), self._seated, amendments)
        self._begin_batch()
        return batch

    def pack(self) -> None:
        """Compresses the rows of the games added so far to save memory, and starts a new batch."""
        self._packed.append(zlib.compress(pickle.dumps(self._batch()), 1))

    def add_game(
        self, game: Row, seats: Sequence[Sequence[Who | None]], standings: Standings
    ) -> None:
        """Adds a game's row and each side's players. Totals and results come from `standings`."""
        self._rows["games"].append(game | derived_columns(standings))
        figures = None
        if not game["deleted"]:
            nobody: list[list[int | None]] = [[] for _ in seats]
            figures = figures_of(standings, nobody, final_only=game["final_only"])
        result = results.Result(game["id"], game["played_on"], game["created_at"], figures)
        self._seated.append((result, seats))

    def add(self, table: str, row: Row) -> None:
        """Adds a row to the current batch, for the database table `table`, such as "revisions"."""
        self._rows[table].append(row)

    def store(self, players: Mapping[Who, Player]) -> None:
        """Writes every row to the database, with the ids of `players`. Call inside `writing`."""
        own: dict[Who | None, int] = {who: player.id for who, player in players.items()}
        current: dict[Who | None, int] = {who: p.current.id for who, p in players.items()}
        unpacked = (pickle.loads(zlib.decompress(packed)) for packed in self._packed)
        for inserts, seated, amendments in chain(unpacked, [self._batch()]):
            for each in inserts:
                each.run()
            seats = [
                {"game_id": game.game_id, "side": side, "place": place, "player_id": own.get(who)}
                for game, sides in seated
                for side, team in enumerate(sides)
                for place, who in enumerate(team)
            ]
            for change in amendments:
                if change["kind"] == "seating":
                    for named in change["before"]["sides"] + change["after"]["sides"]:
                        named["players"] = [own.get(who) for who in named["players"]]
            bulk.add_rows(self.group_id, {"seats": seats, "amendments": amendments})
            counting = [
                game._replace(figures=game.figures.played_by([map(current.get, t) for t in sides]))
                for game, sides in seated
                if game.figures
            ]
            if counting:
                results.record(self.group_id, counting)
