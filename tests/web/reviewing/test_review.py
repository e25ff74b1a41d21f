"""The summary of a finished round, and its turns one by one."""

from random import Random

import pytest
from bs4 import BeautifulSoup

from scorekeeper import jobs
from scorekeeper.game.computer.levels import LEVELS
from scorekeeper.game.computer.plan import Choice
from scorekeeper.game.playing.deck import Deal
from scorekeeper.game.reviewing.turns import alone, turns_in
from scorekeeper.game.words import counted, figure
from scorekeeper.jobs import JobFailed
from scorekeeper.store.database import writing
from scorekeeper.store.playing.replays import as_lines, game_at
from scorekeeper.store.reviewing import rounds
from scorekeeper.waiting import WaitingRoom
from tests.fixtures.forms import words_of
from tests.fixtures.reviewing import play_until, review_of
from tests.fixtures.tables import Player, new_table, short_rules
from tests.game.playing.tables import random_rules


@pytest.fixture
def me(app, group):
    return Player(app, play_until(new_table(group, rules=short_rules(2)), 1))


def test_a_round_s_end_and_a_past_round_lead_to_the_review(me):
    for address in (me.address, f"{me.address}/rounds/1"):
        assert f'href="{review_of(me.table)}">Go over the round' in me.browser.get(address).text


@pytest.mark.parametrize("guided", [True, False])
def test_only_the_guided_round_s_summary_explains_the_guide_s_moves(app, group, guided):
    table = play_until(new_table(group, rules=short_rules(2)), 1)
    with writing(group.id):
        table.guided = guided
    page = Player(app, table).browser.get(review_of(table)).text
    assert "Turns worth another look" in page
    assert ("The guide chose its moves" in page) == guided


def test_one_turn_is_singular():
    assert [counted(count, "turns") for count in (1, 2)] == ["1 turn", "2 turns"]


def test_the_summary_leads_with_at_most_three_turns_and_compares_scores(me):
    page = BeautifulSoup(me.browser.get(review_of(me.table)).text, "html.parser")
    marks = page.select(".mark")
    assert 1 <= len(marks) <= 3
    for mark in marks:
        turn = BeautifulSoup(me.browser.get(mark.a["href"]).text, "html.parser")
        assert "Expert would have" in mark.text
        assert turn.select_one(".instead").text == mark.select_one(".instead").text
    mine, experts = (row.text for row in page.select(".compared tbody tr"))
    assert mine == "You" + "".join(map(figure, me.table.totals))
    assert experts.startswith("Expert in your seat")


def test_a_turn_shows_every_hand_and_a_reason_for_each_of_the_computer_s_moves(me):
    first, second = (me.browser.get(f"{review_of(me.table)}/turns?turn={n}") for n in (1, 2))
    page = BeautifulSoup(first.text, "html.parser")
    assert [len(hand.select("svg")) for hand in page.select(".holding > .overlapping")] == [11] * 4
    assert [len(foot.select("i")) for foot in page.select(".unplayed")] == [4] * 4
    assert not page.select("#why")
    reasons = BeautifulSoup(second.text, "html.parser").select("#why li")
    assert len(reasons) >= 2
    assert all(each.q.text for each in reasons)


@pytest.mark.parametrize(
    ("turn", "shown"), [("-4", "Turn 1 "), ("x", "Turn 1 "), ("999", "end of")]
)
def test_a_turn_that_there_is_not_gives_the_nearest(me, turn, shown):
    assert shown in words_of(me.browser.get(f"{review_of(me.table)}/turns?turn={turn}"))


def test_what_followed_a_discard_is_told(app, group, monkeypatch):
    def throws_threes(view, _):
        move = {"do": "draw"} if view["phase"] == "draw" else {"do": "discard", "card": "3S"}
        return Choice(move, "A three is safe.")

    monkeypatch.setitem(LEVELS, "expert", throws_threes)
    monkeypatch.setattr(jobs, "INLINE", True)
    foot, junk = ("9S",) * 13, ("4C", "5C", "6C", "7C", "8C")
    hands = (("QS", "QH", "3S", "3C"), ("QD", "QC", "AS", "AH", "joker", "2S", "4C"), junk, junk)
    deal = Deal(tuple((hand, foot) for hand in hands), "8S", ("3C", "3S"))
    table = new_table(group, prepared=[deal])
    lays = [{"rank": "Q", "cards": ["QD", "QC"]}, {"rank": "A", "cards": ["AS", "AH", "2S"]}]
    moves = [
        {"seat": 0, "do": "draw"},
        {"seat": 0, "do": "discard", "card": "QS"},
        {"seat": 1, "do": "take", "melds": lays},
        {"seat": 1, "do": "discard", "card": "joker"},
        {"seat": 2, "do": "draw"},
    ]
    with writing(group.id):
        table.moves = as_lines(moves)
    browser = Player(app, table).browser
    assert (
        "Expert would have discarded a black three. A three is safe. "
        "What followed: Ruby took 2 cards off this queen."
    ) in words_of(browser.get(review_of(table)))
    # The Standard player wouldn't throw a joker away.
    said = words_of(browser.get(f"{review_of(table)}/turns?turn=2"))
    assert "Ruby discarded a joker. No reason is known" in said


def test_a_watcher_steps_through_the_round_but_has_no_turns_of_their_own(me, stranger):
    stranger.get(f"/play/j/{me.table.invite}")
    assert "Step through the round" in (page := stranger.get(review_of(me.table)).text)
    assert "Expert" not in page
    assert "Try again" not in stranger.get(f"{review_of(me.table)}/turns").text
    assert stranger.submit(f"{me.address}/rounds/1/practice").status_code == 403


def test_a_review_is_worked_out_once_and_waits_in_a_room_of_its_own(me, monkeypatch):
    rounds._reviewed.cache_clear()
    monkeypatch.setattr(rounds, "_waiting_room", WaitingRoom(0))
    assert me.browser.get(review_of(me.table)).status_code == 503
    assert me.browser.get(me.address).status_code == 200
    monkeypatch.undo()
    assert me.browser.get(review_of(me.table)).status_code == 200
    monkeypatch.setattr(rounds, "_waiting_room", WaitingRoom(0))
    assert me.browser.get(f"{review_of(me.table)}/turns").status_code == 200


def test_a_worker_that_dies_gives_a_page_that_says_so(me, monkeypatch):
    def die(*_):
        raise JobFailed

    rounds._reviewed.cache_clear()
    monkeypatch.setattr(rounds._workers, "run", die)
    assert "reload this page" in me.browser.get(review_of(me.table)).text


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(5))
def test_every_turn_of_a_round_by_odd_rules_is_told(app, group, seed):
    chance = Random(seed)
    seats, sides = chance.choice([(2, 2), (3, 3), (4, 2), (6, 3), (6, 2)])
    others = chance.choices([*LEVELS], k=seats - 1)
    me = Player(app, play_until(new_table(group, others, random_rules(chance), sides), 1))
    assert me.browser.get(review_of(me.table)).status_code == 200
    turns = turns_in(alone(game := game_at(me.table), 1), game.rounds[0].moves)
    for turn in range(1, len(turns) + 2):
        assert me.browser.get(f"{review_of(me.table)}/turns?turn={turn}&part").status_code == 200
