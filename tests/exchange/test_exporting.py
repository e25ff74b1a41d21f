import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from scorekeeper.exchange.exporting import export_games, games_of
from scorekeeper.exchange.spreadsheet.reading import read_spreadsheet
from scorekeeper.game.table import Side
from scorekeeper.game.tally import Tally
from scorekeeper.store import amendments, groups
from scorekeeper.store.database import db
from scorekeeper.store.sheets import sheet_of
from scorekeeper.store.tables.games import Game
from tests.exchange.histories import DAY, any_game, bring_in, correct, group_of
from tests.fixtures.apps import WORKED_EXAMPLE, new_game, totals


def as_shown(group):
    """What the scoreboards say, by the app's own path and not the export's."""
    games = db.session.query(Game).filter_by(group_id=group.id)
    sheets = map(sheet_of, games.order_by(Game.played_on.nulls_first(), Game.created_at))
    return [
        (
            replace(sheet, standings=None, final_only=None),
            sheet.standings.rules,
            sheet.standings.finished,
            [[s and s.total for s in row] for row in sheet.standings.rounds],
            sheet.final_only,
        )
        for sheet in sheets
    ]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@settings(max_examples=25)
@given(st.lists(any_game(), min_size=1, max_size=3))
def test_export_then_import_changes_nothing(app, kind, history):
    group, other = group_of(history), groups.add_group("Other")
    content = export_games(group, kind)
    assert bring_in(group, content) == 0
    assert bring_in(other, content) == len(history)
    assert as_shown(other) == as_shown(group)


@pytest.mark.both_databases
def test_an_export_has_the_scores_that_stand_and_no_deleted_game(group):
    game = new_game(group, [[Tally(**WORKED_EXAMPLE), Tally(total=5)]], played_on=DAY)
    correct(game, 1, 1, Tally(total=-135))
    amendments.set_deleted(new_game(group), True, "Test")
    assert export_games(group, "csv").decode("utf-8-sig").splitlines() == [
        "Game,Date,Round,Side,Team,Player 1,Player 2,Points,Seats,Status,Rules,Title,Place,Note",
        "1,2024-05-03,1,1,,Ann,Bo,1695,2,In progress,Standard,,,",
        "1,2024-05-03,1,2,,Cy,Di,-135,2,In progress,Standard,,,",
    ]


def test_a_name_like_a_formula_stays_text(group):
    new_game(group, totals((5, 10)), [Side(("=1+1",)), Side(("@Bo",))], note="=HYPERLINK(1)")
    sheet = load_workbook(io.BytesIO(export_games(group, "xlsx"))).active
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n", "d"}
    assert sheet["F2"].value == "=1+1"
    assert b",=" not in export_games(group, "csv")


def test_an_export_that_was_sorted_and_saved_again_reads_the_same(group):
    new_game(group, totals((5, 10), (1695, 20)), played_on=DAY.replace(day=23), note="Snow")
    new_game(group, totals((7, 8)), played_on=DAY.replace(day=24))
    heading, *rows = export_games(group, "csv").decode("utf-8-sig").splitlines()
    saved = "\n".join([heading.upper(), *reversed(rows)]).replace(",", ";")
    saved = saved.replace("1695", "1.695").replace("2024-05-23", "23.05.2024")
    assert read_spreadsheet(saved.encode("utf-16")).games == list(games_of(group))
