"""Recognises a sheet's games among a group's: as repeats, or as corrections of stored games."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache

from scorekeeper.exchange.spreadsheet.found import Correction, FoundGame
from scorekeeper.game.names import name_key
from scorekeeper.game.table import Side
from scorekeeper.store.archive import imports, whole_group
from scorekeeper.store.models.groups import Group


@lru_cache(maxsize=5_000)
def _who(side: Side) -> list[str]:
    return sorted(name_key(name) for name in side.players if name) or ["", name_key(side.name)]


def fingerprint(played_on: date | None, sides: Sequence[Side], totals: Sequence[int]) -> str:
    """Hashes a game's date, players and totals. The hashes are stored, so never change this."""
    facts = [str(played_on), sorted(zip(map(_who, sides), totals, strict=True))]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:24]


class KnownGames:
    """Finds the stored game that a spreadsheet's game repeats or corrects.

    A stored game is matched only once. So if two games in a sheet really had the same date, players
    and totals, the second is imported too.
    """

    def __init__(self, group: Group) -> None:
        self.deleted = imports.deleted_ids(group)
        self._matched: set[str] = set()
        # Game ids by facts about them. The last in a list is matched first.
        self._ids: defaultdict[object, list[str]] = defaultdict(list)
        marks = sorted(imports.fingerprints(group), key=lambda mark: mark[0] not in self.deleted)
        for game_id, mark in marks:
            self._ids[mark].append(game_id)
        self._imported = {game_id for game_id, _ in marks}
        self._games = {
            row["id"]: (row["played_on"], sides, row["totals"], row["final_only"])
            for row, sides in whole_group.games_with_sides(group)
        }
        for game_id, (day, sides, totals, _) in self._games.items():
            self._ids[fingerprint(day, sides, totals)].append(game_id)

    def __bool__(self) -> bool:
        return bool(self._ids)

    def _match(self, facts: Iterable[object]) -> str | None:
        for ids in filter(None, map(self._ids.get, facts)):
            while ids:
                if (game_id := ids.pop()) not in self._matched:
                    self._matched.add(game_id)
                    return game_id
        return None

    def repeat_of(self, game: FoundGame, spellings: Iterable[Sequence[Side]]) -> str | None:
        """Returns the id of a stored game with the same date, players and totals, or None.

        Each item of `spellings` is the game's sides, with one possible spelling of the names.
        """
        return self._match(fingerprint(game.played_on, sides, game.totals) for sides in spellings)

    def index_the_rest(self) -> None:
        """Indexes the stored games that are still unmatched, so that similar games can be found."""
        for game_id, (day, sides, totals, final_only) in self._games.items():
            if game_id not in self._matched:
                keys = _near_facts(day, sides, totals, final_only, game_id in self._imported)
                if day:
                    keys += [(day, *sorted(totals)), _same_people(day, sides)]
                for key in keys:
                    self._ids[key].append(game_id)

    def corrected_by(self, game: FoundGame, sides: Sequence[Side]) -> Correction | None:
        """Returns a stored game of the same players that differs only in a total or its date."""
        keys = _near_facts(game.played_on, sides, game.totals, game.final_only, imported=True)
        if (game_id := self._match(keys)) is None:
            return None
        day, stored_sides, totals, _ = self._games[game_id]
        unplaced = dict(enumerate(map(_who, stored_sides)))
        order = []
        for side in sides:
            order.append(next(index for index, who in unplaced.items() if who == _who(side)))
            del unplaced[order[-1]]
        return Correction(game_id, day, order, [totals[index] for index in order])

    def has_with_other_totals(self, game: FoundGame, sides: Sequence[Side]) -> bool:
        return bool(self._match([_same_people(game.played_on, sides)]))

    def has_under_other_names(self, game: FoundGame) -> bool:
        return bool(self._match([(game.played_on, *sorted(game.totals))]))


def _same_people(day: date | None, sides: Sequence[Side]) -> str:
    return "people " + fingerprint(day, sides, [0] * len(sides))


def _near_facts(
    day: date | None, sides: Sequence[Side], totals: Sequence[int], final_only: bool, imported: bool
) -> list[object]:
    """Returns lookup keys for matching a game to a corrected copy, the most reliable first.

    Each side with a nonzero total gives a key of (all players, date, that side's total). An
    imported game also gets (all players, all totals) and, if it has a date, (all players, date).
    """
    people = (final_only, *map(tuple, sorted(map(_who, sides))))
    each = sorted((tuple(_who(side)), total) for side, total in zip(sides, totals, strict=True))
    facts: list[object] = [(people, day, *own) for own in each if own[1]]
    if imported:
        facts += [(people, *each), (people, day)] if day else [(people, *each)]
    return facts
