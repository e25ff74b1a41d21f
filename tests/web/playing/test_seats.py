"""Names, changing seats before the deal, and getting a seat back in a new browser."""

import re

import pytest

from scorekeeper.store.playing.replays import game_at
from tests.fixtures.forms import forms_in, words_of
from tests.fixtures.tables import Player, new_table, seat_link, sit, watching


def names(table):
    return [seat["name"] for seat in table.seats]


@pytest.mark.parametrize("name", ["Ruby", "otto", "Hazel"])
def test_a_friend_may_have_the_name_of_a_computer_or_of_an_empty_seat(app, group, name):
    table = new_table(group, ["friend", "easy", "friend"])
    Player.joining(app, table, 1, name)
    assert names(table)[1] == name
    assert len({each.lower() for each in names(table)}) == 4


def test_eight_friends_may_have_all_eight_computer_names(app, group):
    called = ["Ace", "Otto", "Hazel", "Felix", "Pearl", "Gus", "Iris", "Ruby"]
    table = new_table(group, ["friend"] * 7, name=called[0])
    for seat in range(1, 8):
        Player.joining(app, table, seat, called[seat])
    assert names(table) == called


@pytest.mark.parametrize(("name", "cause"), [("host", "Add an initial"), ("You", "Give your name")])
def test_a_friend_cannot_have_a_name_that_stands_for_someone_else(app, group, keeper, name, cause):
    table = new_table(group, name="")
    address = f"/play/tables/{table.id}"
    keeper.submit(f"{address}/hand-over", {"seat": 1, "to": "anyone"})
    assert cause in watching(app, table).submit(f"{address}/sit", {"name": name, "seat": 1}).text


def test_no_page_names_an_empty_seat_before_the_deal(group, keeper):
    table = new_table(group, ["friend"] * 3)
    address = f"/play/tables/{table.id}"
    for page in ("/play", address, f"{address}/menu", f"{address}/seats", f"{address}/sit"):
        assert "Hazel" not in words_of(keeper.get(page)), page


def arranged(keeper, table, *wanted):
    sent = {f"seat_{number}": each for number, each in enumerate(wanted)}
    return keeper.submit(f"/play/tables/{table.id}/seats", sent)


def test_the_host_changes_the_seats_and_each_player_gets_the_new_seat_s_cards(app, group, keeper):
    table = new_table(group, ["friend", "easy", "friend"])
    dorothy = Player.joining(app, table, 1, "Dorothy")
    arranged(keeper, table, "person Margaret", "friend", "person Dorothy", "expert")
    assert not table.started
    for _tap in range(2):
        answer = arranged(keeper, table, "person Margaret", "easy", "person Dorothy", "expert")
        assert answer.status_code == 303
    assert table.started
    assert [seat["level"] for seat in table.seats] == ["", "easy", "", "expert"]
    seen = dorothy.browser.get(f"/api/tables/{table.id}").json["view"]
    assert seen == game_at(table).view(2)


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        (["friend", "friend", "person Margaret", "easy"], "Dorothy has no seat."),
        (["person Dorothy"] * 2 + ["person Margaret", "easy"], "Dorothy has more than one seat."),
    ],
)
def test_seats_that_leave_someone_out_or_seat_them_twice_are_refused(
    app, group, keeper, wanted, cause
):
    table = new_table(group, ["friend"] * 3)
    Player.joining(app, table, 1, "Dorothy")
    before = table.seats
    assert cause in arranged(keeper, table, *wanted).text
    assert table.seats == before


def test_a_friend_moves_to_an_empty_seat_and_to_no_other(app, group):
    table = new_table(group, ["friend", "friend", "easy"])
    dorothy = Player.joining(app, table, 1, "Dorothy")
    move = f"{dorothy.address}/sit-here"
    assert [dorothy.browser.submit(move, {"seat": 2}).status_code for _ in range(2)] == [303, 303]
    for taken in (0, 3, 9):
        assert "taken that seat" in dorothy.browser.submit(move, {"seat": taken}).text
    assert (names(table)[2], table.seats[1]["open"]) == ("Dorothy", True)
    assert arranged(dorothy.browser, table).status_code == 403


def test_nobody_changes_seats_after_the_deal(app, group, keeper):
    table = new_table(group, ["friend", "easy", "easy"])
    dorothy = Player.joining(app, table, 1, "Dorothy")
    keeper.submit(f"{dorothy.address}/hand-over", {"seat": 2, "to": "anyone"})
    late = arranged(keeper, table, "person Dorothy", "person Margaret", "easy", "easy")
    assert "have been dealt" in late.text
    assert (
        "have been dealt" in dorothy.browser.submit(f"{dorothy.address}/sit-here", {"seat": 2}).text
    )
    assert names(table)[:2] == ["Margaret", "Dorothy"]


def test_start_now_gives_the_computer_the_seat_of_a_friend_who_left(app, group, keeper):
    table = new_table(group, ["friend"] * 3)
    gone = Player.joining(app, table, 1, "Dorothy")
    keeper.submit(f"{gone.address}/hand-over", {"seat": 1, "to": "anyone"})
    keeper.submit(f"{gone.address}/start")
    assert table.seats[1]["level"] == "standard"


def test_the_cards_are_dealt_when_the_last_open_seat_goes_back_to_its_player(app, group, keeper):
    table = new_table(group, ["friend"] * 2, sides=3)
    dorothy = Player.joining(app, table, 1, "Dorothy")
    keeper.submit(f"{dorothy.address}/hand-over", {"seat": 1, "to": "anyone"})
    Player.joining(app, table, 2, "Walter")
    assert not table.started
    keeper.submit(f"{dorothy.address}/hand-over", {"seat": 1, "to": "person"})
    assert table.started


@pytest.fixture
def three(app, group, keeper):
    """Margaret, who is the host, Dorothy and Walter, with their cards dealt."""
    table = new_table(group, ["friend"] * 2, sides=3)
    host = Player(app, table, browser=sit(keeper, table))
    return host, Player.joining(app, table, 1, "Dorothy"), Player.joining(app, table, 2, "Walter")


def asking(app, table, name, browser=None):
    """Returns a new browser that has opened the table's link and tapped “I am” this name."""
    browser = browser or app.test_client()
    page = browser.get(f"/play/j/{table.invite}", follow_redirects=True)
    assert f"I am {name}" in words_of(page)
    browser.submit(f"/play/tables/{table.id}/seat-request", {"player": name})
    return browser


def answers(player):
    """Returns the Yes and No forms that a player's page has for a seat."""
    forms = forms_in(player.browser, player.browser.get(player.address))
    return [form for form in forms if form.action.endswith("/seat-request/answer")]


def shows_cards(browser, player):
    return bool(browser.get(f"/api/tables/{player.table.id}").json["view"]["hand"])


@pytest.mark.both_databases
def test_a_player_in_a_new_browser_gets_the_seat_back_when_the_host_agrees(app, three):
    host, dorothy, walter = three
    host.browser.submit(f"{host.address}/hand-over", {"seat": 1, "to": "computer"})
    old_link, new = seat_link(host.table, 1), asking(app, host.table, "Dorothy")
    number = re.search(r"your number: (\d{4})", new.get(host.address).text)[1]
    assert f"the number {number}?" in host.page()
    assert f"number {number}" not in walter.page()
    assert not shows_cards(new, host)

    yes, _ = answers(host)
    assert [yes.send().status_code for _tap in range(2)] == [303, 303]
    assert new.get(f"/api/tables/{host.table.id}").json["view"] == game_at(host.table).view(1)
    assert host.table.seats[1]["level"] == ""
    assert not shows_cards(dorothy.browser, host)
    assert dorothy.browser.get(old_link).status_code == 404


def test_a_yes_goes_to_nobody_if_someone_else_has_asked_since(app, three):
    host, dorothy, _ = three
    real = asking(app, host.table, "Dorothy")
    yes, _ = answers(host)
    other = asking(app, host.table, "Dorothy")
    yes.send()
    assert [shows_cards(each, host) for each in (real, other, dorothy.browser)] == [
        False,
        False,
        True,
    ]


def test_only_the_host_and_the_seat_s_own_phone_may_answer(app, three):
    host, dorothy, walter = three
    new = asking(app, host.table, "Dorothy")
    yes, _ = answers(dorothy)
    assert answers(walter) == []
    for browser in (walter.browser, new):
        sent = {name: yes.values[name] for name in ("seat", "number", "answer")}
        assert browser.submit(yes.action, sent).status_code == 403
    yes.send()
    assert shows_cards(new, host)


@pytest.mark.parametrize("ended_by", ["no", "cancel", "a new link"])
def test_a_request_that_has_ended_moves_no_seat(app, three, ended_by):
    host, dorothy, _ = three
    new = asking(app, host.table, "Dorothy")
    yes, no = answers(host)
    if ended_by == "no":
        no.send()
    elif ended_by == "cancel":
        new.submit(f"{host.address}/seat-request")
    else:
        host.browser.submit(f"{host.address}/invitation", {"old": host.table.invite})
    assert answers(host) == []
    yes.send()
    assert shows_cards(dorothy.browser, host)


def test_a_host_in_a_new_browser_needs_only_the_group_s_link(app, group, keeper):
    table = new_table(group)
    back = Player(app, table, browser=asking(app, table, "Margaret", keeper))
    answers(back)[0].send()
    assert "Your cards" in back.page()


def test_every_page_that_a_returning_player_meets_points_the_way(app, three):
    host, *_ = three
    new = app.test_client()
    assert "to get your seat back" in new.get(host.address).text
    new.get(f"/play/j/{host.table.invite}")
    assert f'href="{host.address}/sit#returning"' in new.get(host.address).text
