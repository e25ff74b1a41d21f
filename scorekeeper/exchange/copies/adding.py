"""Adds a backup's games and other records to a group, merging those that it has already."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import select

from scorekeeper.exchange.backup import records
from scorekeeper.exchange.backup.checking import Backup
from scorekeeper.exchange.backup.restoring import (
    BackupRows,
    description_of,
    new_ids,
    night_parts,
)
from scorekeeper.exchange.copies.players import CopiedPlayers
from scorekeeper.game.editing.differences import Difference, differences
from scorekeeper.game.rules import Rules
from scorekeeper.limits import MAX_RULE_SETS
from scorekeeper.refusal import Refusal
from scorekeeper.store.bulk import Row
from scorekeeper.store.database import db, new_id, now, writing
from scorekeeper.store.ending_groups import is_untouched
from scorekeeper.store.merging.arrival import Arrival, Arriving
from scorekeeper.store.merging.games import OURS, THEIRS, Answers
from scorekeeper.store.merging.lookalikes import KnownNames
from scorekeeper.store.merging.matching import match
from scorekeeper.store.merging.nights import is_later, merge_night, seat_game, take_settings
from scorekeeper.store.merging.overlap import stored_records
from scorekeeper.store.merging.tables import TablePair
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.models.imports import Import
from scorekeeper.store.models.nights import Night, Season
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.other_names import add_other_name
from scorekeeper.store.rules import rule_sets
from scorekeeper.store.rules.stored_rules import rules_from_text

# The answer that keeps both of two rule sets with the same name.
BOTH = "both"


class _Listed(NamedTuple):
    """The fields of a backed-up game that merging needs but `Description` doesn't include."""

    uid: str
    created_at: Any
    series: int
    series_number: int
    night: int | None
    table: records.NightTable | None
    imported: records.ImportedGame | None


class Namesakes(NamedTuple):
    """Two different rule sets with the same name: the group's own, and the backup's."""

    rule_set_id: int
    ours: Rules
    theirs: Rules

    @property
    def differences(self) -> list[Difference]:
        return differences(self.theirs, self.ours)

    @property
    def key(self) -> str:
        return f"rules-{rule_sets.stamp(self.ours)}-{rule_sets.stamp(self.theirs)}"


class BackupArrival(Arrival):
    """Compares a backup with a group, and adds what the group lacks. It removes nothing."""

    sender = "A copy"

    def __init__(self, group: Group, backup: Backup) -> None:
        if backup.group.made_up != group.made_up:
            raise Refusal("Made-up games can't be mixed with real ones. Restore this as a backup.")
        self.backup, self._is_first = backup, is_untouched(group)
        self.players = CopiedPlayers(backup.players, KnownNames(group))
        self._listed, games, names = [], [], self.players.shown
        for game in backup.games():
            self._listed.append(_Listed._make(getattr(game, name) for name in _Listed._fields))
            games.append(description_of(backup, game, names))
        super().__init__(group, games)
        self._nights = self._stored(Night, backup.nights)
        self._seasons = self._stored(Season, backup.seasons)
        self._tables = self._stored(PlayingTable, backup.tables)
        self.tables = [TablePair(ours, backup.table_row(at)) for at, ours in self._tables.items()]
        self._compare_rules()

    def _find(self, uids: Sequence[str]) -> dict[str, str]:
        ids = super()._find(uids)
        found = set(ids.values())
        others = (row for row in stored_records(self.group, Game) if row.id not in found)
        by_content = match((each for each in self._listed if each.uid not in ids), others)
        return ids | {uid: row.id for uid, row in by_content.items()}

    def _stored(self, model: Any, theirs: Sequence[Any]) -> dict[int, Any]:
        """Finds which of a backup's records the group has. Returns the stored ones, by index."""
        ours = match(theirs, stored_records(self.group, model))
        places = ((at, ours.get(record.uid)) for at, record in enumerate(theirs))
        return {at: db.session.get_one(model, row.id) for at, row in places if row}

    def _compare_rules(self) -> None:
        """Finds the backup's rule sets that the group lacks, even under another name."""
        ours = rule_sets.rule_sets(self.group)
        self.new_rules: list[Rules] = []
        self.namesakes: list[Namesakes] = []
        for record in self.backup.rule_sets:
            rules = rules_from_text(self.backup.rules[record.rules])
            if any(rule_sets.renamed(each.rules, rules.name) == rules for each in ours):
                continue
            if namesake := rule_sets.rule_set_called(self.group, rules.name):
                self.namesakes.append(Namesakes(namesake.id, namesake.rules, rules))
            else:
                self.new_rules.append(rules)
        if len(ours) + len(self.new_rules) > MAX_RULE_SETS:
            raise Refusal(
                f"A group keeps at most {MAX_RULE_SETS} sets of rules. Delete some first."
            )

    @property
    def choices(self) -> dict[str, list[str]]:
        tables = {pair.key: [OURS, THEIRS] for pair in self.tables if pair.needs_an_answer}
        return super().choices | tables | {e.key: [OURS, THEIRS, BOTH] for e in self.namesakes}

    def other_news(self) -> dict[str, int]:
        def changed(theirs: Sequence[Any], ours: Mapping[int, Any]) -> int:
            return sum(at not in ours or is_later(vars(x), ours[at]) for at, x in enumerate(theirs))

        new_tables = len(self.backup.tables) - len(self.tables)
        news = {
            "New players": len([name for name in self.players.new if name not in self.names]),
            "New house rules": len(self.new_rules),
            "Club nights": changed(self.backup.nights, self._nights),
            "Seasons": changed(self.backup.seasons, self._seasons),
            "Games on the screen": new_tables + sum(p.is_behind for p in self.tables),
        }
        return {name: count for name, count in news.items() if count}

    def _add(
        self, new: Sequence[Arriving], players: Mapping[str, Player], phone: str, answers: Answers
    ) -> None:
        self.players.take_answers(players)
        rows = self._rows(new)
        with writing(self.group.id):
            self._check_not_overtaken()
            self.group.last_played_at = now()
            if self._is_first:
                for column in ("name", "hide_ratings", "sheet_answers"):
                    setattr(self.group, column, getattr(self.backup.group, column))
            stored = self.players.store(self.group)
            rows.store(stored)
            self._merge_others(rows.ids["nights"], stored, answers)
            self._merge_rules(answers)
            for name, player in players.items():
                add_other_name(player, name)

    def _pairs(self) -> list[tuple[_Listed, Arriving]]:
        return list(zip(self._listed, self.games, strict=True))

    def _import_ids(self) -> dict[int, str]:
        """Maps each backed-up import's index to its id, if the group already has that import."""
        own = select(Import.file_name, Import.at, Import.id).filter_by(group_id=self.group.id)
        ours = {(row.file_name, row.at): row.id for row in db.session.execute(own)}
        theirs = ((each.file_name, each.at) for each in self.backup.imports)
        return {at: ours[key] for at, key in enumerate(theirs) if key in ours}

    def _series_columns(self) -> dict[str, Row]:
        """Returns each new game's `series_id` and `series_number`, by its uid.

        New games follow the stored games of their series, in the order that they had in the backup.
        """
        own = select(Game.id, Game.series_id, Game.series_number).filter_by(group_id=self.group.id)
        stored = {row.id: row for row in db.session.execute(own.order_by(Game.series_number))}
        last = {row.series_id: row.series_number for row in stored.values()}
        pairs, columns = self._pairs(), {}
        series = {each.series: stored[game.game_id].series_id for each, game in pairs if game.ours}
        for each, game in sorted(pairs, key=lambda pair: pair[0].series_number):
            if game.ours is None:
                series_id = series.setdefault(each.series, game.game_id)
                last[series_id] = last.get(series_id, 0) + 1
                columns[each.uid] = {"series_id": series_id, "series_number": last[series_id]}
        return columns

    def _rows(self, new: Sequence[Arriving]) -> BackupRows:
        """Makes the rows for the new games, and for the other records that the group lacks."""
        here = {"nights": self._nights, "seasons": self._seasons, "tables": self._tables}
        ids = {name: new_ids(self.backup.counts[name], besides=here[name]) for name in here}
        used = {e.imported.source for e, game in self._pairs() if e.imported and not game.ours}
        imports = self._import_ids()
        ids["imports"] = {at: new_id() for at in used if at not in imports}
        imports |= ids["imports"]
        rows, series = BackupRows(self.backup, self.group.id, ids), self._series_columns()
        by_uid = {each.theirs.uid: each for each in new}
        for game in self.backup.games() if new else ():
            if arriving := by_uid.get(game.uid):
                self.players.keep_apart(p for s in game.sides for p in s.players if p is not None)
                import_id = imports[game.imported.source] if game.imported else None
                columns = {"id": arriving.game_id, "deleted": arriving.theirs.deleted}
                rows.add_game(game, import_id, **columns, **series[game.uid])
        return rows

    def _merge_others(
        self, new_nights: Mapping[int, str], players: Mapping[int, Player], answers: Answers
    ) -> None:
        """Merges the nights, seasons and playing tables found in both the backup and the group.

        Also assigns each stored game that has no club night to its night and table in the backup.
        """
        for at, night in self._nights.items():
            merge_night(night, *night_parts(self.backup, at, players))
        for at, season in self._seasons.items():
            take_settings(season, vars(self.backup.seasons[at]))
        for pair in self.tables:
            pair.merge(answers)
        nights = {at: night.id for at, night in self._nights.items()} | dict(new_nights)
        loose = select(Game.id).filter_by(group_id=self.group.id, night_id=None, deleted=False)
        unseated = set(db.session.scalars(loose))
        for each, game in self._pairs():
            if each.table and each.night is not None and game.game_id in unseated:
                seat_game(game.game_id, nights[each.night], **vars(each.table))

    def _merge_rules(self, answers: Answers) -> None:
        for rules in self.new_rules:
            rule_sets.add_under_free_name(self.group, rules)
        for each in self.namesakes:
            answer = answers.get(each.key, BOTH)
            if answer == THEIRS:
                seen = rule_sets.stamp(each.ours)
                try:
                    rule_sets.change_rule_set(self.group, each.rule_set_id, each.theirs, seen)
                except rule_sets.Overtaken:
                    answer = BOTH
            if answer == BOTH:
                rule_sets.add_under_free_name(self.group, each.theirs)
