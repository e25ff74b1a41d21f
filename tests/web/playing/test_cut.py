"""Who plays first at a table on the screen."""

from collections import Counter
from random import Random

import pytest

from scorekeeper.exchange.backup.checking import Backup
from scorekeeper.exchange.backup.restoring import restore_backup
from scorekeeper.exchange.backup.writing import write_backup
from scorekeeper.game.playing.cut import cut_for_first
from scorekeeper.store import links
from scorekeeper.store.playing import tables
from scorekeeper.store.playing.replays import game_at
from tests.fixtures.forms import words_of
from tests.fixtures.tables import Player, cut_won_by, deal, new_table


def table_at(address):
    return tables.find_table(address.rpartition("/")[2])


@pytest.mark.parametrize("seats", [2, 4, 8])
def test_every_seat_is_as_likely_to_win_the_cut(seats):
    chance = Random(seats)
    wins = Counter(cut_for_first(seats, chance)[0] for _ in range(500 * seats))
    assert sorted(wins) == list(range(seats))
    assert all(420 < count < 580 for count in wins.values())


@pytest.mark.parametrize("address", ["/play", "/play/new"])
def test_the_winner_of_the_cut_plays_first_and_the_table_says_so(stranger, monkeypatch, address):
    cut_won_by(monkeypatch, 2)
    # With the clock stopped, the computer's turn doesn't fall due before the page is read.
    began = tables.now()
    monkeypatch.setattr(tables, "now", lambda: began)
    page = stranger.submit(address, {"rules": "standard"}).location
    assert game_at(table_at(page)).position.first == 2
    assert "Otto won the cut with a king. Otto is playing" in words_of(stranger.get(page))


def test_the_cut_is_told_until_the_player_has_had_a_turn(app, group, monkeypatch):
    cut_won_by(monkeypatch, 3)
    me = Player(app, new_table(group, prepared=[deal("KH 9D")], cut=True))
    assert "Hazel won the cut" in words_of(me.browser.get(me.address))
    assert game_at(me.table).position.turn == 0
    me.tap("draw")
    me.tap("discard", black3=1)
    assert "won the cut" not in me.page().partition('id="turns"')[0]


def test_a_second_tap_opens_no_second_table_after_the_computer_has_led(group, keeper, monkeypatch):
    cut_won_by(monkeypatch, 1)
    new_table(group, pace="instant")
    first = keeper.submit("/play", {"once": "a"}).location
    keeper.get(first)
    assert table_at(first).moves
    assert keeper.submit("/play", {"once": "a"}).location == first


def test_a_lesson_and_a_program_s_table_are_not_cut_for(group, keeper, stranger, monkeypatch):
    cut_won_by(monkeypatch, 1)
    key = {"Authorization": f"Bearer {links.keeper_link(group).token}"}
    assert stranger.post("/api/tables", json={}, headers=key).json["view"]["turn"] == 0
    lesson = keeper.submit("/play/learn", {"rules": "standard"}).location
    assert table_at(lesson).first == 0
    assert "won the cut" not in keeper.get(lesson).text


def test_a_backup_keeps_the_cut(group, monkeypatch):
    cut_won_by(monkeypatch, 2)
    new_table(group, cut=True)
    [restored] = tables.tables_of(restore_backup(Backup(b"".join(write_backup(group)))))
    assert (restored.first, restored.cut_rank) == (2, "K")
