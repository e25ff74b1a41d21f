from datetime import date

import pytest

from scorekeeper.store.statistics import results
from scorekeeper.store.statistics.leaderboard import records_broken
from tests.fixtures.apps import new_game, totals

pytestmark = pytest.mark.both_databases

EVEN = totals(*[(1000, 900)] * 4)


def broken(game):
    return {each.kind: (each.sides, each.value, each.previous) for each in records_broken(game)}


def test_a_game_keeps_the_records_that_it_broke_on_its_day(group):
    first = new_game(group, EVEN, played_on=date(2020, 1, 1))
    second = new_game(group, totals(*[(0, 1100)] * 4), played_on=date(2020, 1, 2))
    new_game(group, totals(*[(5000, 0)] * 4), played_on=date(2020, 1, 3))
    expected = {
        "total": ((1,), 4400, 4000),
        "best_round": ((1,), 1100, 1000),
        "margin": ((1,), 4400, 400),
    }
    assert (broken(first), broken(second)) == ({}, expected)
    results.rebuild(group)
    assert (broken(first), broken(second)) == ({}, expected)


def test_equalling_a_record_does_not_break_it(group):
    new_game(group, EVEN)
    assert broken(new_game(group, EVEN)) == {}


def test_the_records_say_how_many_games_they_leave_out(group, keeper):
    address = f"/groups/{group.id}/leaderboard"
    new_game(group, totals(*[(100, 50)] * 4))
    assert "leave out" not in keeper.get(address).text
    for rounds in (3, 5):
        new_game(group, totals(*[(900, 50)] * rounds), ended=True)
    assert "leave out 2 games that ended early or had more rounds" in keeper.get(address).text
