"""Validates an uploaded backup in full, before anything is stored."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import ValidationError

from scorekeeper.exchange.backup import playing, records
from scorekeeper.exchange.backup.outline import Outline, damaged
from scorekeeper.game.files.fields import first_fault
from scorekeeper.game.files.file_text import file_text
from scorekeeper.game.files.game_file import read_json
from scorekeeper.game.files.rules_data import rules_from_data
from scorekeeper.game.names import name_key
from scorekeeper.game.rules import Rules
from scorekeeper.limits import (
    MAX_BACKUP_BYTES,
    MAX_BACKUP_GROWTH,
    MAX_BACKUP_RECORDS,
    MAX_MERGES_IN_A_ROW,
    MAX_RULES_BYTES,
    MB,
)
from scorekeeper.refusal import Refusal
from scorekeeper.store.bulk import Row
from scorekeeper.store.merging.matching import uid_by_content
from scorekeeper.store.rules.stored_rules import rules_to_text

_NOT_A_BACKUP = "This is not a Scorekeeper backup. Choose a file whose name ends in .json or .txt."

R = TypeVar("R", bound=records.Record)


class Backup:
    """A backup file, parsed and validated. To save memory, `games()` parses the games each time."""

    def __init__(self, content: bytes, most_bytes: int = MAX_BACKUP_BYTES) -> None:
        if len(content) > most_bytes:
            raise Refusal(f"This is too large: a backup can be at most {most_bytes // MB:,} MB.")
        self._outline = _outline(content)
        lists = self._outline.lists
        self.counts = {name: len(lists.get(name, ())) for name in (*records.LISTS, "tables")}
        for name, count in self.counts.items():
            if name != "games" and count > MAX_BACKUP_RECORDS:
                raise Refusal(f'This backup has more than {MAX_BACKUP_RECORDS:,} "{name}".')
        self.rules = [_rules(text, at) for at, text in enumerate(self._outline.items("rules"))]
        self.group = self._one(records.Group, self._outline.values["group"], "group")
        self.players = list(self._each(records.Player, "players"))
        self.rule_sets = list(self._each(records.RuleSet, "rule_sets"))
        self.seasons = list(self._each(records.Season, "seasons"))
        self.imports = list(self._each(records.Import, "imports"))
        self.nights = list(self._each(records.Night, "nights"))
        self.tables = list(self._each(playing.Table, "tables"))
        self._check_tables()
        self._check_players()
        if self._check_games() > MAX_BACKUP_GROWTH * most_bytes:
            raise Refusal("This backup's games and their rules are too large to store.")

    def games(self) -> Iterator[records.Game]:
        return self._each(records.Game, "games")

    def table_row(self, at: int) -> Row:
        """Returns the database row, without an id, for the playing table at this index."""
        return playing.row_of(self.tables[at], self.rules[self.tables[at].rules])

    def _each(self, kind: type[R], name: str) -> Iterator[R]:
        uids: set[str] = set()
        for at, text in enumerate(self._outline.items(name)):
            record: Any = self._one(kind, text, f"{name}.{at}")
            if "uid" in kind.model_fields:
                if record.uid in uids:
                    raise damaged(f"{name}.{at}.uid", "An earlier record has this.")
                # Release 1.0.0 wrote no uids. Two records may have been made in one instant.
                while not record.uid or record.uid in uids:
                    record.uid = uid_by_content(record, after=record.uid)
                uids.add(record.uid)
            yield record

    def _one(self, kind: type[R], text: str, place: str) -> R:
        try:
            return kind.model_validate_json(text, context=self.counts)
        except ValidationError as error:
            fault = first_fault(error).within(place)
            raise damaged(fault.field, fault.cause) from None

    def _check_tables(self) -> None:
        for at, table in enumerate(self.tables):
            try:
                playing.replayed(table, self.rules[table.rules])
            except Refusal as refusal:
                cause = f"This game can't be played through. {refusal.cause}"
                raise damaged(f"tables.{at}", cause) from None

    def _check_players(self) -> None:
        names = set()
        for at, player in enumerate(self.players):
            if name_key(player.name) in names:
                raise damaged(f"players.{at}", "An earlier player has this name.")
            names.add(name_key(player.name))
            for _ in range(MAX_MERGES_IN_A_ROW):
                if player.merged_into is None:
                    break
                player = self.players[player.merged_into]
            else:
                raise damaged(f"players.{at}", "These merges never end.")

    def _check_games(self) -> int:
        """Checks that no two games have the same position in a series or a club night.

        Returns the total length of the rules text that restoring the backup would store.
        """
        taken: set[tuple[int | None, ...]] = set()
        used = [each.rules for each in self.rule_sets] + [each.rules for each in self.nights]
        for at, game in enumerate(self.games()):
            places: list[tuple[int | None, ...]] = [(game.series, game.series_number)]
            if game.table:
                places.append((game.night, game.table.game_number, game.table.table_number))
            if not taken.isdisjoint(places):
                raise damaged(
                    f"games.{at}", "An earlier game has this place in its series or night."
                )
            taken.update(places)
            used.append(game.rules)
            for change in game.amendments:
                if change.kind == "rules":
                    used += [change.before, change.after]
        return sum(len(self.rules[at]) for at in used)


def _outline(content: bytes) -> Outline:
    if content.startswith(b"SQLite format"):
        raise Refusal(
            "This is a copy of a whole database, not one group's backup. "
            "Open it under “Add games from a copy”, or on the computer: scorekeeper restore FILE"
        )
    try:
        text = file_text(content)
    except Refusal:
        raise Refusal(_NOT_A_BACKUP) from None
    if f'"{records.FORMAT}"' not in text:
        raise Refusal(_NOT_A_BACKUP)
    outline = Outline(text.encode())
    if outline.values.get("format") != json.dumps(records.FORMAT):
        raise Refusal(_NOT_A_BACKUP)
    version = outline.values.get("version", "")[:9]
    if version.isdecimal() and int(version) > records.VERSION:
        raise Refusal(
            "This backup was made by a newer Scorekeeper. Upgrade this one to restore it."
        )
    if version != str(records.VERSION):
        raise damaged("version", "This is not a version that there is.")
    for key in (*outline.values, *outline.lists):
        if key not in ("format", "version", "made_at", "group", "tables", *records.LISTS):
            raise damaged(key, "A backup has no such part.")
    for name in records.LISTS:
        if name not in outline.lists:
            raise damaged(name, "This list is missing.")
    if "group" not in outline.values:
        raise damaged("group", "This is missing.")
    return outline


def _rules(text: str, at: int) -> str:
    try:
        if len(text) > 2 * MAX_RULES_BYTES:
            raise Refusal("These rules are too long.")
        data = read_json(text.encode())
        # Valid rules are kept exactly. The rules-file reader explains invalid ones better.
        with suppress(ValidationError):
            return rules_to_text(Rules.model_validate(data))
        return rules_to_text(rules_from_data(data))
    except Refusal as refusal:
        raise damaged(refusal.within(f"rules.{at}").field, refusal.cause) from None
