"""Writes a group as a backup, a batch of games at a time."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from scorekeeper.exchange.backup import playing, records
from scorekeeper.store.archive import whole_group
from scorekeeper.store.archive.whole_group import rows_where, table
from scorekeeper.store.bulk import Row
from scorekeeper.store.database import now
from scorekeeper.store.models.groups import Group

_json = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), default=lambda day: day.isoformat()
).encode


class _Numbering(dict[Any, int]):
    """A dict that gives each missing key the next number, counting from 0."""

    def __missing__(self, key: object) -> int:
        self[key] = len(self)
        return self[key]


def _indexes(rows: list[Row]) -> dict[object, int]:
    return {row["id"]: at for at, row in enumerate(rows)}


class _Writer:
    """Turns a group's database rows into backup records, replacing each id with a list index."""

    def __init__(self, group: Group) -> None:
        self.group = group
        self.players = self._own("players")
        self.imports = sorted(self._own("imports"), key=lambda row: row["at"])
        self.nights = sorted(self._own("nights"), key=lambda row: row["created_at"])
        self.player, self.rules = _indexes(self.players), _Numbering()
        # Each field that refers to another record, with its column and the way to find the index.
        self._references: dict[str, tuple[str, Callable[[Any], int | None]]] = {
            "player": ("player_id", self.player.get),
            "partner": ("partner_id", self.player.get),
            "merged_into": ("merged_into_id", self.player.get),
            "source": ("import_id", _indexes(self.imports).get),
            "night": ("night_id", _indexes(self.nights).get),
            "series": ("series_id", _Numbering().__getitem__),
            "rules": ("rules_text", self.rules.__getitem__),
        }

    def _own(self, name: str) -> list[Row]:
        return rows_where(name, table(name).c.group_id == self.group.id)

    def record(self, kind: type[records.Record], row: Row, **others: object) -> Row:
        """Converts a database row into a backup record, with the fields that `kind` declares.

        `others` gives fields that are not columns. Optional fields that are None are left out.
        """
        values, fields = row | others, kind.model_fields
        for name in fields.keys() & self._references:
            column, index_of = self._references[name]
            values[name] = index_of(row[column])
        return {
            name: values.get(name)
            for name, field in fields.items()
            if field.is_required() or name in records.ALWAYS_GIVEN or values.get(name) is not None
        }

    def _each(self, kind: type[records.Record], rows: list[Row]) -> list[Row]:
        return [self.record(kind, row) for row in rows]

    def lists(self) -> Iterator[tuple[str, Iterable[Row]]]:
        """Yields the name and the records of each list. Read each list before taking the next."""
        yield "players", self._each(records.Player, self.players)
        yield "rule_sets", self._each(records.RuleSet, self._own("rule_sets"))
        yield "seasons", self._each(records.Season, self._own("seasons"))
        yield "imports", map(self._import, self.imports)
        yield "nights", map(self._night, self.nights)
        parts = ("seats", "revisions", "amendments", "night_tables", "imported_games")
        batches = whole_group.game_batches(self.group, *parts)
        yield "games", (self._game(row) for batch in batches for row in batch)
        if tables := list(filter(playing.may_be_copied, self._own("playing_tables"))):
            yield "tables", (playing.record_of(t, self.rules[t["rules_text"]]) for t in tables)
        # The rules come last, because they are collected while the games are written.
        yield "rules", map(json.loads, self.rules)

    def _import(self, row: Row) -> Row:
        added = [self.player[each] for each in row["new_players"] if each in self.player]
        return self.record(records.Import, row, new_players=added)

    def _night(self, row: Row) -> Row:
        attendees, places = (
            rows_where(name, table(name).c.night_id == row["id"])
            for name in ("attendees", "night_places")
        )
        return self.record(
            records.Night,
            row,
            attendees=self._each(records.Attendee, attendees),
            night_places=self._each(records.NightPlace, places),
        )

    def _amendment(self, row: Row) -> Row:
        values = {key: self._value(row["kind"], row[key]) for key in ("before", "after")}
        return self.record(records.Change, row, **values)

    def _value(self, kind: str, value: Any) -> object:
        if kind == "rules":
            return self.rules[_json(value)]
        if kind == "seating":
            at = self.player.get
            sides = [side | {"players": list(map(at, side["players"]))} for side in value["sides"]]
            return value | {"sides": sides}
        return value

    def _game(self, row: Row) -> Row:
        sides = [{"name": name, "players": []} for name in row["team_names"]]
        for seat in row["seats"]:
            sides[seat["side"]]["players"].append(self.player.get(seat["player_id"]))
        return self.record(
            records.Game,
            row,
            sides=sides,
            table=next(iter(self._each(records.NightTable, row["night_tables"])), None),
            imported=next(iter(self._each(records.ImportedGame, row["imported_games"])), None),
            revisions=self._each(records.Revision, row["revisions"]),
            amendments=list(map(self._amendment, row["amendments"])),
        )


def write_backup(group: Group) -> Iterator[bytes]:
    """Yields the bytes of a group's JSON backup, in pieces. Each record is on its own line."""
    whole_group.begin_snapshot()
    writer = _Writer(group)
    [about] = rows_where("groups", table("groups").c.id == group.id)
    head = {"format": records.FORMAT, "version": records.VERSION, "made_at": now()}
    yield f'{_json(head)[:-1]},\n"group":{_json(writer.record(records.Group, about))}'.encode()
    for name, items in writer.lists():
        yield f',\n"{name}":['.encode()
        for place, item in enumerate(items):
            yield f"{',' if place else ''}\n{_json(item)}".encode()
        yield b"]"
    yield b"}\n"
