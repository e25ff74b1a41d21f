"""Turns a validated backup into database rows, and restores it as a new group."""

import json
from collections import defaultdict
from collections.abc import Collection, Container, Mapping
from typing import Any

from scorekeeper.exchange.backup import records
from scorekeeper.exchange.backup.checking import Backup
from scorekeeper.exchange.copies.players import CopiedPlayers
from scorekeeper.game.description import FACTS, Description
from scorekeeper.game.names import name_key, numbered_apart, with_ending
from scorekeeper.game.table import Side
from scorekeeper.store.bulk import GAMES_AT_ONCE, Row, add_rows
from scorekeeper.store.database import new_id, writing
from scorekeeper.store.groups import add_group
from scorekeeper.store.merging.lookalikes import KnownNames
from scorekeeper.store.merging.nights import night_rows
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.rules.stored_rules import rules_from_text
from scorekeeper.store.scoring.descriptions import last_changes, standing_counts
from scorekeeper.store.scoring.game_rows import GameRows


def new_ids(count: int, besides: Container[int] = ()) -> dict[int, str]:
    """Returns a new id for each index below `count`, except for the indexes in `besides`."""
    # The ids ascend, because they break ties when games are sorted.
    ids = sorted(new_id() for _ in range(count))
    return {at: each for at, each in enumerate(ids) if at not in besides}


def row_of(record: records.Record, **columns: object) -> Row:
    return vars(record) | columns


def description_of(backup: Backup, game: records.Game, names: Mapping[int, str]) -> Description:
    """Converts a backup's game to a Description. `names` has the players' names by index."""
    sides = tuple(
        Side(tuple("" if at is None else names.get(at, "") for at in side.players), side.name)
        for side in game.sides
    )
    return Description(
        rules_from_text(backup.rules[game.rules]),
        sides,
        standing_counts(game.revisions),
        changed=last_changes(game.amendments, game.changed_earlier),
        **{name: getattr(game, name) for name in FACTS},
    )


def night_parts(
    backup: Backup, at: int, players: Mapping[int, Player]
) -> tuple[Row, list[Row], list[Row]]:
    """Returns a backed-up club night as database rows: (night, attendees, seats)."""
    night = backup.nights[at]
    attendees = []
    for each in night.attendees:
        partner_id = None if each.partner is None else players[each.partner].id
        attendees.append(row_of(each, player_id=players[each.player].id, partner_id=partner_id))
    places = [row_of(each, player_id=players[each.player].id) for each in night.night_places]
    return row_of(night, rules_text=backup.rules[night.rules]), attendees, places


class BackupRows:
    """Builds database rows from a backup before the write lock is acquired, then inserts them.

    `ids[list_name][index]` is the new id of each season, import, night and playing table to be
    stored. Games are added with `add_game`.
    """

    def __init__(self, backup: Backup, group_id: str, ids: Mapping[str, Mapping[int, str]]) -> None:
        self.backup, self.group_id, self.ids = backup, group_id, ids
        self._games: GameRows[int] = GameRows(group_id)
        self._count = 0
        self._tables = [backup.table_row(at) | {"id": new} for at, new in ids["tables"].items()]

    def add_game(self, game: records.Game, import_id: str | None, **columns: Any) -> None:
        """Makes the rows for a backup's game. `columns` must have its `id` and `series_id`."""
        add, game_id = self._games.add, columns["id"]
        night_id = None if game.night is None else self.ids["nights"].get(game.night)
        names, rules_text = [side.name for side in game.sides], self.backup.rules[game.rules]
        row = row_of(game, team_names=names, rules_text=rules_text, night_id=night_id, **columns)
        standings = description_of(self.backup, game, {}).standings
        self._games.add_game(row, [side.players for side in game.sides], standings)
        for revision in game.revisions:
            add("revisions", row_of(revision, game_id=game_id))
        for change in game.amendments:
            before, after = (self._value(change.kind, v) for v in (change.before, change.after))
            add("amendments", row_of(change, game_id=game_id, before=before, after=after))
        if game.table and night_id:
            add("night_tables", row_of(game.table, game_id=game_id, night_id=night_id))
        if game.imported:
            add("imported_games", row_of(game.imported, game_id=game_id, import_id=import_id))
        self._count += 1
        if self._count % GAMES_AT_ONCE == 0:
            self._games.pack()

    def _value(self, kind: str, value: Any) -> object:
        if kind == "rules":
            return json.loads(self.backup.rules[value])
        return value.model_dump(mode="json") if kind in ("seating", "details", "totals") else value

    def store(self, players: Mapping[int, Player]) -> None:
        """Inserts all the rows. `players` has the stored player for each index in the backup."""
        backup, rows = self.backup, defaultdict(list, playing_tables=self._tables)
        for at, season_id in self.ids["seasons"].items():
            rows["seasons"].append(row_of(backup.seasons[at], id=season_id))
        for at, import_id in self.ids["imports"].items():
            added = [players[each].id for each in backup.imports[at].new_players]
            rows["imports"].append(row_of(backup.imports[at], id=import_id, new_players=added))
        for at, night_id in self.ids["nights"].items():
            night, attendees, places = night_parts(backup, at, players)
            rows["nights"].append(night | {"id": night_id, "version": 1})
            for name, more in night_rows(night_id, attendees, places).items():
                rows[name] += more
        add_rows(self.group_id, rows)
        self._games.store(players)


def _name_apart(name: str, others: Collection[str]) -> str:
    taken = set(map(name_key, others))
    names = (name, with_ending(name, " (restored)"), numbered_apart(name, taken, " (restored {})"))
    return next(each for each in names if name_key(each) not in taken)


def restore_backup(backup: Backup, beside: Collection[str] = ()) -> Group:
    """Stores a whole backup as a new group, whose name differs from every name in `beside`."""
    lists = ("seasons", "imports", "nights", "tables", "games")
    ids = {each: new_ids(backup.counts[each]) for each in lists}
    rows, name = BackupRows(backup, new_id(), ids), _name_apart(backup.group.name, beside)
    series: dict[int, str] = {}
    for game_id, game in zip(ids["games"].values(), backup.games(), strict=True):
        import_id = ids["imports"][game.imported.source] if game.imported else None
        series_id = series.setdefault(game.series, game_id)
        rows.add_game(game, import_id, id=game_id, series_id=series_id)
    rule_sets = [{"rules_text": backup.rules[each.rules]} for each in backup.rule_sets]
    with writing():
        group = add_group(name, group_id=rows.group_id)
        for column, value in row_of(backup.group, name=name).items():
            setattr(group, column, value)
        add_rows(group.id, {"rule_sets": rule_sets})
        rows.store(CopiedPlayers(backup.players, KnownNames(group)).store(group))
    return group
