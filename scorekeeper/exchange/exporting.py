"""A group's games as a spreadsheet that our own import reads back."""

from collections.abc import Iterator

from scorekeeper.exchange.spreadsheet.found import FoundGame
from scorekeeper.exchange.spreadsheet.own_layout import export_rows
from scorekeeper.exchange.table_files import Kind, table_file
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import score_items
from scorekeeper.game.tally import Tally
from scorekeeper.store import whole_group
from scorekeeper.store.bulk import Row
from scorekeeper.store.stored_rules import rules_from_text
from scorekeeper.store.tables.groups import Group


def _points(rules: Rules, game: Row) -> tuple[tuple[int | None, ...], ...]:
    saves = sorted((row for row in game["revisions"] if row["number"]), key=lambda r: r["number"])
    standing = {(row["round"], row["side"]): row["tally"] for row in saves}
    points = {
        (number, side): sum(item.points for item in score_items(rules, Tally(**tally), number))
        for (number, side), tally in standing.items()
        if tally is not None
    }
    last = max((number for number, _ in points), default=0)
    sides = range(len(game["team_names"]))
    return tuple(tuple(points.get((n, side)) for side in sides) for n in range(1, last + 1))


def games_of(group: Group) -> Iterator[FoundGame]:
    """All but the deleted, in the order played."""
    for game, sides in whole_group.games_with_sides(group, "revisions"):
        yield FoundGame(
            sides=sides,
            rounds=_points(rules_from_text(game["rules_text"]), game),
            rules=game["rules_name"],
            **{
                column: game[column]
                for column in ("played_on", "final_only", "finished", "title", "place", "note")
            },
        )


def export_games(group: Group, kind: Kind) -> bytes:
    whole_group.hold_still()
    return table_file(export_rows(games_of(group), whole_group.largest_side(group)), kind)
