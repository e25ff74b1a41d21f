"""The shared picture of a game that has many sides."""

from scorekeeper.game.table import Side
from tests.fixtures.apps import new_game, totals
from tests.fixtures.playing import join
from tests.fixtures.sharing import SHARE_SHEET, shared


def test_four_pairs_get_a_score_sheet_with_their_names_whole(server, open_phone, group):
    pairs = ["Margaret & Christopher", "Bernadette & Dorothy", "Rosemary & Frederick", "Al & Jo"]
    sides = [Side(tuple(pair.split(" & "))) for pair in pairs]
    page = join(open_phone, server, new_game(group, totals(*[(4115, 30, 20, 10)] * 4), sides))
    page.evaluate(f"() => {{ {SHARE_SHEET} }}")
    page.get_by_role("button", name="Share the result").tap()
    drawn = shared(page)["drawn"]
    assert f"Round {' '.join(pairs)} 1 4,115 30 20 10" in drawn
    assert "Total 16,460 120 80 40" in drawn
