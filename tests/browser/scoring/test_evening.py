"""A weekly game, from the home page to the family's chat."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game.table import Side
from scorekeeper.limits import COPY_DUE_GAMES
from scorekeeper.store.models.groups import Role
from scorekeeper.web.clock import today
from tests.fixtures.apps import new_game, totals
from tests.fixtures.browsers import check_page
from tests.fixtures.offline import wait_for_game_scripts
from tests.fixtures.playing import as_keeper, join, score_round
from tests.fixtures.sharing import SHARE_SHEET, shared

COMEBACK = totals((100, 900), (500, 500), (2000, -45), (300, 300))


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).tap()


def expect_sides(page, *names):
    expect(page.locator("#totals b")).to_have_text(list(names))


def test_someone_new_takes_the_next_free_seat(server, open_phone, group):
    new_game(group, COMEBACK)
    page = as_keeper(open_phone, server, group)
    tap(page, "Choose players and rules", "link")
    tap(page, "Ann")
    tap(page, "Someone new")
    expect(page.get_by_label("Name for seat 2")).to_be_focused()
    page.keyboard.type("Vera")
    tap(page, "Bo")
    tap(page, "Cy")
    expect(page.get_by_role("button", name="Someone new")).to_be_disabled()
    check_page(page)
    tap(page, "Start the game")
    expect_sides(page, "Ann & Bo", "Vera & Cy")


@pytest.mark.journey
def test_home_shows_who_is_ahead_and_changes_partners(server, open_phone, group):
    new_game(group, COMEBACK, played_on=today())
    page = as_keeper(open_phone, server, group)
    expect(page.locator("#ahead")).to_contain_text("1. Ann1 win")
    check_page(page)
    tap(page, "Change partners")
    tap(page, "Ann & Di")
    expect_sides(page, "Ann & Di", "Bo & Cy")


def test_with_no_server_the_same_four_play_and_share_and_are_offered_again(
    server, open_phone, group
):
    new_game(group, COMEBACK, played_on=today())
    page = as_keeper(open_phone, server, group)
    wait_for_game_scripts(page)
    page.evaluate(f"() => {{ {SHARE_SHEET} }}")
    page.context.set_offline(True)
    tap(page, "Change partners")
    tap(page, "Ann & Cy")
    for _ in range(4):
        score_round(page, 1000, 250)
    tap(page, "Share the result")
    sent = shared(page)
    assert sent["text"] == "Hand and Foot: Ann & Cy won by 3,000. Ann & Cy 4,000, Bo & Di 1,000."
    assert "Total 4,000 1,000 Biggest round Ann & Cy scored 1,000" in sent["drawn"]
    tap(page, "Games", "link")
    expect(page.locator("#start")).to_contain_text("Ann & Cy against Bo & Di")


def test_the_picture_has_the_years_wins_only_with_the_group_link(server, open_phone, group):
    game = new_game(group, COMEBACK, played_on=today())
    tally = f"Wins in {today().year} Ann 1 · Bo 1 · Cy 0 · Di 0"
    for role in (Role.KEEPER, Role.WATCHER):
        page = join(open_phone, server, game, role)
        page.evaluate(f"() => {{ {SHARE_SHEET} }}")
        expect(page.locator("#story")).to_contain_text("Comeback")
        tap(page, "Share the result")
        sent = shared(page)
        assert (sent["type"], sent["width"]) == ("image/png", 1080)
        assert "3 2,000 −45" in sent["drawn"]
        assert "Comeback Ann & Bo won from 800 behind after round 2" in sent["drawn"]
        assert (tally in sent["drawn"]) == (role == Role.KEEPER)


def test_without_a_share_sheet_the_picture_is_saved_and_the_words_copied(server, open_phone, group):
    page = join(open_phone, server, new_game(group, COMEBACK))
    tap(page, "Share the result")
    check_page(page)
    with page.expect_download() as saving:
        tap(page, "Save the picture", "link")
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")
    tap(page, "Copy the words")
    tap(page, "Close")
    tap(page, "Date, place and note", "link")
    page.locator("#note").press("Control+V")
    expect(page.locator("#note")).to_have_value(
        "Hand and Foot: Ann & Bo won by 1,245. Ann & Bo 2,900, Cy & Di 1,655."
    )


def test_a_nameless_game_is_named_with_a_tap_for_each_regular(server, open_phone, group):
    new_game(group, COMEBACK)
    page = join(open_phone, server, new_game(group, COMEBACK, [Side(("", "")), Side(("", ""))]))
    page.locator("#afterwards").get_by_role("link", name="Add the players' names").tap()
    # The second tap on Di takes back the first.
    for name in ("Di", "Di", "Cy", "Ann", "Bo", "Di"):
        page.locator(".name-buttons button", has_text=name).tap()
    tap(page, "Save the names")
    expect_sides(page, "Cy & Bo", "Ann & Di")


def test_game_over_offers_a_copy_when_one_is_due(server, open_phone, group):
    page = join(open_phone, server, new_game(group, COMEBACK))
    expect(page.locator("#share")).to_be_visible()
    expect(page.locator("#send-copy")).to_be_hidden()
    *_, last = (new_game(group, COMEBACK) for _ in range(COPY_DUE_GAMES))
    page.goto(f"{server.url}/games/{last.id}")
    with page.expect_download() as saving:
        tap(page, "Send a copy", "link")
    assert saving.value.suggested_filename.endswith(".txt")
    check_page(page)
