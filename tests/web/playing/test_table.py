"""A turn at the table, with scripts off."""

import html
import re
import threading
from datetime import timedelta

import pytest

from scorekeeper.limits import IDLE_TABLE_DAYS, MAX_OPEN_TABLES
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db, now, writing
from scorekeeper.store.playing import moves, replays, tables
from scorekeeper.store.playing.replays import game_at
from tests.fixtures.tables import Player, cut_won_by, deal, new_table, short_rules

KINGS = "KH KS KD QH QS QD 2S joker 5H 5S 9D"


@pytest.fixture
def dealt(app, group):
    def dealt(hand, rules=None, **cards):
        table = new_table(group, rules=rules, prepared=[deal(hand, **cards)])
        return Player(app, table)

    return dealt


def test_one_tap_seats_a_stranger_with_three_computers_and_a_second_tap_makes_no_more(
    stranger, monkeypatch
):
    cut_won_by(monkeypatch, 0)
    first, second = (stranger.submit("/play", {"once": "a"}) for _ in range(2))
    assert first.location == second.location
    table = tables.find_table(first.location.rpartition("/")[2])
    assert [seat["level"] for seat in table.seats] == ["", "standard", "standard", "standard"]
    assert "Your turn" in stranger.get(first.location).text


def test_the_chosen_table_has_its_seats_levels_and_options(stranger):
    sent = {"seating": "3x1", "seat_1": "easy", "seat_2": "expert", "rules": "standard"}
    address = stranger.submit("/play/new", sent | {"hand": "13"}).location
    table = tables.find_table(address.rpartition("/")[2])
    assert ([seat["level"] for seat in table.seats], table.sides) == (["", "easy", "expert"], 3)
    assert len(game_at(table).position.deal.piles[0][0]) == 13


def test_rules_that_the_screen_cannot_play_are_told_before_the_deal(stranger):
    answer = stranger.submit("/play/new", {"rules": "costly-threes"})
    assert answer.status_code == 409
    assert "because the computer deals" in answer.text


def test_draw_tapped_twice_draws_two_cards(dealt):
    me = dealt(KINGS)
    page = me.form()
    assert [me.send(page, do="draw").status_code for _ in range(2)] == [303, 303]
    assert len(me.hand) == 13


def test_a_move_from_a_second_tab_that_has_gone_stale_is_not_played(dealt):
    me = dealt(KINGS)
    me.tap("draw")
    stale = me.form()
    me.tap("meld", K=3, Q=3)
    assert "The table had changed" in me.send(stale, do="discard", **{"pick-9": 1}).text
    assert "9D" in me.hand


def test_a_refused_move_says_why_changes_nothing_and_keeps_the_choice(dealt):
    me = dealt(KINGS)
    me.tap("draw")
    before = me.table.moves
    answer = me.tap("meld", K=2)
    assert "A new meld of kings needs at least three cards." in answer.text
    assert re.search(r'data-rank="K"[^>]* data-chosen="2"', answer.text)
    assert me.table.moves == before
    assert me.tap("meld", K=3, Q=3).status_code == 303


@pytest.mark.parametrize(("kings", "open_meld", "kept"), [(8, 0, 1), (10, 3, 0)])
def test_more_than_a_book_holds_starts_a_new_meld_or_stays_in_hand(dealt, kings, open_meld, kept):
    me = dealt("KH " * kings + "9D")
    me.tap("draw")
    me.tap("meld", K=kings)
    assert len(game_at(me.table).position.sides[0].books) == 1
    assert (len(me.melds.get("K", ())), me.hand.count("KH")) == (open_meld, kept)


def test_a_lay_is_taken_back_until_the_foot_is_seen(dealt):
    me = dealt("KH KS KD QH QS QD", stock=("KC",) * 9)
    me.tap("draw")
    me.tap("meld", K=3, Q=3)
    me.tap("take back")
    assert (me.melds, len(me.hand)) == ({}, 8)
    me.tap("meld", K=5, Q=3)
    assert "Take back" not in me.page()
    assert "only until something hidden has been seen" in me.tap("take back").text
    assert len(me.hand) == 13


def test_throwing_away_a_wild_or_a_card_that_melds_asks_first(dealt):
    me = dealt(KINGS + " KC")
    me.tap("draw")
    me.tap("meld", K=3, Q=3)
    assert "A joker is wild. Throw it away?" in me.tap("discard", joker=1).text
    asked = me.tap("discard", K=1).text
    assert "You could meld that king." in asked
    me.send(me.form(), move=html.unescape(re.search(r"name=\"move\" value='(.*?)'", asked)[1]))
    assert game_at(me.table).position.pile[-1] == "KC"


def test_red_threes_laid_together_are_told_once(dealt):
    assert "</b> laid 3 red threes." in dealt("3H 3D 3H 9D").page()


def test_a_hint_gives_its_reason_and_marks_its_cards_without_playing_them(dealt):
    me = dealt("AH AS AD AC 9D 8D")
    me.tap("draw")
    hint = me.tap("hint").text
    assert "Meld 4 aces. These come to 80, and our first meld needs 50." in hint
    assert re.search(r"Next best: Discard [\w ]+\. The first meld could wait a turn\.", hint)
    assert re.search(r'"do":"discard"[^>]*>Play next best</button>', hint)
    assert re.search(r'data-rank="A"[^>]* data-chosen="4"', hint)
    assert me.melds == {}


def test_the_whole_foot_is_not_melded_without_the_books(dealt):
    me = dealt("AH AS AD", stock=("AC",) * 9, foot=("9S", "9H", "9D"))
    me.tap("draw")
    me.tap("meld", A=5)
    assert "one to hold. Going out takes 2 clean" in me.tap("meld", **{"9": 3}).text
    assert me.tap("discard", **{"9": 1}).status_code == 303


def test_going_out_is_asked_each_turn_and_twice_ends_one_round(app, group):
    hand = "KH " * 7 + "QH " * 4 + "joker"
    cards = deal(hand, stock=("QS", "QD", *["3C"] * 6, "9C", "9C", "3C"), foot=("9S",) * 4)
    table = new_table(group, ["easy", "friend", "easy"], short_rules(2), prepared=[cards])
    me, partner = Player(app, table), Player.joining(app, table, 2, "Dorothy")
    me.tap("draw")
    me.tap("meld", K=7)
    me.tap("meld", Q=6, joker=1)
    me.tap("ask")
    assert "asks: “May I go out?”" in partner.page()
    partner.tap("yes")
    assert "You may go out." in me.page()
    me.send(me.form(), move='{"do": "discard", "card": "9S"}')
    partner.tap("draw")
    partner.tap("discard", black3=1)
    me.tap("draw")
    assert "Ask your partner before you go out" in me.tap("meld", **{"9": 5}).text
    me.tap("ask")
    partner.tap("yes")
    last = me.form()
    for _ in range(2):
        me.send(last, do="meld", **{"pick-9": 5})
    assert len(game_at(table).rounds) == 1
    assert "<bdi>You</bdi> went out" in me.page()
    assert "<bdi>Margaret</bdi> went out" in partner.page()
    # The next round's first player is the computer, which waits while both are reading.
    assert game_at(table).position.moves == ()


def test_drawing_the_stock_dry_scores_the_round_as_it_stands(dealt):
    me = dealt(KINGS, stock=("3C",))
    me.tap("draw")
    me.tap("meld", K=3, Q=3)
    me.tap("discard", black3=1)
    me.page()
    assert "The stock ran out." in me.page()
    # 60 on the table, less 90 in hand, 90 in the foot, and a partner's 30 and 90.
    assert me.table.totals[0] == 60 - 90 - 90 - 30 - 90


def test_the_computer_plays_one_turn_a_look_at_its_pace_and_none_unwatched(dealt, monkeypatch):
    began = now()
    monkeypatch.setattr(tables, "now", lambda: began)
    me = dealt(KINGS)
    me.tap("draw")
    me.tap("discard", black3=1)
    assert game_at(me.table).position.turn == 1
    me.browser.submit(f"{me.address}/pace", {"pace": "slow"})
    assert "<bdi>Ruby</bdi></b> drew, then discarded a black three." in me.page()
    me.page()
    assert game_at(me.table).position.turn == 2


def test_the_computer_thinks_without_the_write_lock(dealt, monkeypatch):
    me, held, choose = dealt(KINGS), [], moves.choose

    def watched(*given):
        held.append(bool(db.session.info.get("writing")))
        return choose(*given)

    monkeypatch.setattr(moves, "choose", watched)
    me.tap("draw")
    me.tap("discard", black3=1)
    me.page()
    assert held == [False, False]


@pytest.mark.both_databases
def test_two_processes_that_think_out_one_turn_store_it_once(dealt, monkeypatch):
    me, choose = dealt(KINGS), moves.choose
    me.tap("draw")
    me.tap("discard", black3=1)

    def overtaken(*given):
        monkeypatch.setattr(moves, "choose", choose)
        with monkeypatch.context() as other_process:
            other_process.setattr(moves, "_thinking", threading.Lock())
            other_process.setattr(replays, "_cache", type(replays._cache)())
            me.page()
        return choose(*given)

    monkeypatch.setattr(moves, "choose", overtaken)
    version = me.table.version
    moves.play_if_due(me.table)
    assert me.table.version == version + 1
    assert [move["seat"] for move in game_at(me.table).moves] == [0, 0, 1, 1]


@pytest.mark.own_app
def test_a_poll_is_answered_without_its_view_until_something_is_due(app, dealt):
    entered = []
    app.before_request(lambda: entered.append(1))
    me = dealt(KINGS)

    def poll():
        tag = f'W/"{me.table.invite}-{me.table.version}"'
        entered.clear()
        status = me.browser.get(f"{me.address}/part", headers={"If-None-Match": tag}).status_code
        return status, bool(entered)

    assert poll() == (304, False)
    me.tap("draw")
    me.tap("discard", black3=1)
    assert poll() == (200, True)


@pytest.mark.both_databases
def test_idle_tables_stop_counting_as_open_and_are_never_deleted(group, keeper):
    oldest, *_ = (new_table(group) for _ in range(MAX_OPEN_TABLES))
    with pytest.raises(Refusal, match="40 unfinished games"):
        new_table(group)
    with writing(group.id):
        oldest.moved_at = now() - timedelta(days=IDLE_TABLE_DAYS, hours=1)
    new_table(group)
    assert len(tables.tables_of(group)) == MAX_OPEN_TABLES + 1
    assert oldest.id in keeper.get("/play").text


@pytest.mark.both_databases
def test_a_clock_set_back_does_not_stop_the_computer(app, group, monkeypatch):
    me, began = Player(app, new_table(group, prepared=[deal(KINGS)], pace="slow")), now()
    monkeypatch.setattr(tables, "now", lambda: began)
    me.tap("draw")
    me.tap("discard", black3=1)
    tag = {"If-None-Match": me.browser.get(f"{me.address}/part").headers["ETag"]}
    assert me.browser.get(f"{me.address}/part", headers=tag).status_code == 304
    monkeypatch.setattr(tables, "now", lambda: began - timedelta(hours=1))
    assert me.browser.get(f"{me.address}/part", headers=tag).status_code == 200
    assert game_at(me.table).position.turn == 2


def test_a_second_tap_on_clear_it_away_leads_to_the_list_too(group, keeper):
    address = f"/play/tables/{new_table(group).id}/clear"
    assert [keeper.submit(address).location for _tap in range(2)] == ["/play", "/play"]


def test_a_game_stops_at_the_limit_on_moves(dealt, monkeypatch):
    monkeypatch.setattr(moves, "MAX_TABLE_MOVES", 1)
    me = dealt(KINGS)
    me.tap("draw")
    assert "which is the most" in me.tap("discard", black3=1).text
