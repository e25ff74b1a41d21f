"""Exports a group's games as a spreadsheet, which our own import can read back."""

from collections.abc import Iterator
from functools import lru_cache

from scorekeeper.exchange.spreadsheet.counts_cell import counts_cell
from scorekeeper.exchange.spreadsheet.found import FoundGame
from scorekeeper.exchange.spreadsheet.own_layout import export_rows
from scorekeeper.exchange.spreadsheet.writing import Kind, spreadsheet_file
from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.game.scoring import round_points
from scorekeeper.game.standings import Rounds, rounds_of
from scorekeeper.game.tally import Tally
from scorekeeper.store.archive import whole_group
from scorekeeper.store.bulk import Row
from scorekeeper.store.models.groups import Group
from scorekeeper.store.rules.stored_rules import rules_from_text


def _current_tallies(game: Row) -> Rounds:
    """Returns a game's current tallies by round and side, up to the last round that has any."""
    saves = sorted((row for row in game["revisions"] if row["number"]), key=lambda r: r["number"])
    latest = {(row["round"], row["side"]): row["tally"] for row in saves}
    tallies = {place: Tally(**tally) for place, tally in latest.items() if tally is not None}
    return rounds_of(tallies, len(game["team_names"]))


@lru_cache(maxsize=256)
def _house_rules(text: str) -> str:
    return "" if rules_from_text(text) in map(preset, PRESETS) else text


def games_of(group: Group) -> Iterator[FoundGame]:
    """Yields the group's games in the order played, without the deleted ones."""
    for game, sides in whole_group.games_with_sides(group, "revisions"):
        rules, rounds = rules_from_text(game["rules_text"]), _current_tallies(game)
        yield FoundGame(
            sides=sides,
            rounds=tuple(
                tuple(round_points(rules, tally, number) if tally else None for tally in row)
                for number, row in enumerate(rounds, 1)
            ),
            counts=tuple(
                tuple(counts_cell(tally, rules) if tally else "" for tally in row) for row in rounds
            ),
            rules=game["rules_name"],
            left_after=game["left_after"],
            house_rules=_house_rules(game["rules_text"]),
            **{
                column: game[column]
                for column in ("played_on", "final_only", "finished", "title", "place", "note")
            },
        )


def export_games(group: Group, kind: Kind) -> bytes:
    whole_group.begin_snapshot()
    house_rules = any(map(_house_rules, whole_group.rules_texts(group)))
    rows = export_rows(games_of(group), whole_group.largest_side(group), house_rules=house_rules)
    return spreadsheet_file(rows, kind)
