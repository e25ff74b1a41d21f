"""A phone's games reach a server that has moved, lost data or changed meanwhile."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scorekeeper.store import links
from scorekeeper.store.database import db
from scorekeeper.store.ending_groups import fold_group
from scorekeeper.store.groups import add_group
from scorekeeper.store.players import players_named
from scorekeeper.store.scoring.amendments import set_deleted
from tests.fixtures.apps import new_game, totals
from tests.fixtures.browsers import check_page
from tests.fixtures.homes import eventually
from tests.fixtures.offline import history, lose_the_server, tap, wait_for_the_app
from tests.fixtures.playing import (
    all_sent,
    as_keeper,
    expect_totals,
    join,
    score_round,
)
from tests.fixtures.servers import QuickServer, Server


def test_a_quick_game_gets_names_later_and_a_doubtful_one_is_asked_about(hosted, open_phone, group):
    players_named(group, ["Dorothy"])
    page = as_keeper(open_phone, hosted, group)
    wait_for_the_app(page, "/offline")
    hosted.kill()
    tap(page, "Start a game", "button")
    tap(page, "Add the players' names")
    tap(page, "Names, seats", "button")
    page.locator("#name_0").fill("Dorthy")
    tap(page, "Save", "button")
    tap(page, "Track books", "button")
    page.locator("#tracker button").first.tap()
    hosted.start()
    tap(page, "Check and add")
    page.get_by_label("Dorothy").check()
    check_page(page)
    tap(page, "Add them", "button")
    all_sent(page)
    [game] = history()
    assert game.names == ["Dorothy & partner", "Them"]
    page.goto(f"{hosted.url}/games/{game.id}")
    expect(page.locator("#tracker b").first).to_have_text("1")


def test_a_page_whose_server_has_a_new_address_takes_its_games_there_as_a_file(
    server, settings, open_phone, group
):
    page = join(open_phone, server, new_game(group, totals(*[(10, 20)] * 3)))
    expect(page.locator("#score")).to_be_visible()
    server.kill()
    score_round(page, 500, 40)
    tap(page, "Rematch", "button")
    expect_totals(page, "0", "0")
    score_round(page, 5, 15)
    tap(page, "Menu")
    tap(page, "Save unsent scores as a file", "button")
    with page.expect_download() as download:
        tap(page, "Save the file", "button")
    with QuickServer(settings) as moved:
        there = as_keeper(open_phone, moved, group, "/bring-home")
        there.locator("#file").set_input_files(download.value.path())
        tap(there, "See what is new", "button")
        tap(there, "Add them", "button")
        expect(there.locator("main")).to_contain_text("Games brought up to date1")
    assert [game.totals for game in history()] == [[530, 100], [5, 15]]


def server_without_upkeep(settings, **environment):
    """Returns a server without the background check that restarts it when its database is lost."""
    script = """import sys
from scorekeeper.cli import main
from scorekeeper.web.home import upkeep
upkeep.FIRST_SECONDS *= 3600
sys.exit(main(sys.argv[1:]))"""
    return Server(settings, [sys.executable, "-c", script], **environment)


@pytest.mark.parametrize("hosted", [server_without_upkeep], indirect=True)
def test_with_the_database_lost_home_says_so_and_keeps_the_game(hosted, open_phone, group):
    page = as_keeper(open_phone, hosted, group)
    wait_for_the_app(page, "/offline")
    file = Path(db.engine.url.database)
    file.rename(file.with_suffix(".moved"))
    page.reload()
    expect(page.locator("#unsent")).to_contain_text("database")
    tap(page, "Start a game", "button")
    score_round(page, 10, 20)
    page.goto(hosted.url)
    expect(page.locator("#unsent")).to_contain_text("1 game on this phone alone")
    expect(page.locator("#on-phone")).to_contain_text("Them20")


def test_a_keeper_is_asked_about_a_deleted_game_that_gets_more_counts(server, open_phone, game):
    page = join(open_phone, server, game)
    server.kill()
    set_deleted(game, True, "A keeper")
    score_round(page, 10, 20)
    server.start()
    tap(page, "Bring this game back", "button")
    all_sent(page)
    assert [(game.deleted, game.totals) for game in history()] == [(False, [10, 20])]


def test_the_home_page_sends_again_what_a_restore_lost(server, open_phone, group):
    page = as_keeper(open_phone, server, group)
    with closing(sqlite3.connect(":memory:")) as copy:
        with closing(sqlite3.connect(db.engine.url.database)) as live:
            live.backup(copy)
        tap(page, "Start a game", "button")
        score_round(page, 10, 20)
        all_sent(page)
        page.goto(f"{server.url}/health")
        server.kill()
        with closing(sqlite3.connect(db.engine.url.database)) as live:
            copy.backup(live)
    assert history() == []
    server.start()
    page.goto(server.url)
    expect(page.locator(".games a")).to_contain_text("20")
    assert [game.totals for game in history()] == [[10, 20]]


def test_a_game_sent_in_mid_play_is_one_game_after_its_group_is_folded(server, open_phone, group):
    other = add_group("Elsewhere")
    page = as_keeper(open_phone, server, other)
    page.goto(f"{server.url}/j/{links.keeper_link(group).token}")
    lose_the_server(server, page)
    tap(page, "Start a game", "button")
    score_round(page, 10, 20)
    server.start()
    page.wait_for_url("**/games/*")
    server.kill()
    db.session.rollback()
    fold_group(group, other)
    score_round(page, 1, 2)
    server.start()
    all_sent(page)
    assert [(game.group, game.totals) for game in history()] == [(other, [11, 22])]


@pytest.mark.parametrize(
    ("words", "slow_address", "heading"),
    [
        ("Carry on", "/games/{}", "Round 2 of 4"),
        ("Start a game", "/api/usual-rules", "Round 1 of 4"),
    ],
)
def test_a_tap_on_the_home_page_is_not_lost_when_unsent_counts_arrive(
    server, open_phone, game, words, slow_address, heading
):
    page, held = join(open_phone, server, game), []
    page.route("**/api/games/sync", lambda route: route.abort())
    score_round(page, 100, 50)
    expect_totals(page, "100", "50")
    home = page.context.new_page()
    # This tab runs no script of the app's, but can see when the counts have gone.
    onlooker = page.context.new_page()
    onlooker.goto(f"{server.url}/health")
    page.close()

    def hold_the_first_two(route):
        if len(held) < 2:
            held.append(route)
        else:
            route.continue_()

    def count_held():
        onlooker.title()  # Playwright calls a route's handler only during another call.
        return len(held)

    for address in ("/api/games/sync", slow_address.format(game.id)):
        home.route(server.url + address, hold_the_first_two)
    home.goto(server.url)
    eventually(lambda: count_held() == 1)
    home.locator(".actions").get_by_text(words).tap(no_wait_after=True)
    eventually(lambda: count_held() == 2)
    held[0].continue_()
    all_sent(onlooker)
    held[1].continue_()
    expect(home.locator("#round")).to_have_text(heading)
