"""A count that can't be sent, or is refused, stays on the phone until it is settled."""

import re

import psutil
import pytest
from playwright.sync_api import expect

from scorekeeper.game.presets import preset
from scorekeeper.store import links
from scorekeeper.store.models.groups import Role
from scorekeeper.store.scoring import amendments
from scorekeeper.store.scoring.entries import revisions_of
from tests.fixtures.apps import new_game
from tests.fixtures.playing import (
    all_sent,
    box,
    expect_totals,
    join,
    more,
    save,
    score_round,
    stored,
    type_in,
)


def test_an_open_page_scores_the_rest_of_the_game_without_the_server(server, open_phone, game):
    page = join(open_phone, server, game)
    server.kill()
    for _ in range(4):
        score_round(page, 100, 50)
    page.locator("#rounds a").first.tap()
    page.get_by_role("link", name="Correct this score").tap()
    type_in(page, "total", "110")
    save(page)
    expect(page.locator("#needs")).to_have_text("Won byAnn & Bo")
    expect(page.locator("#notices")).to_contain_text("Not sent yet")
    page.get_by_role("link", name="Menu").tap()
    expect(page.get_by_role("button", name="The full sheet")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="‹ Games").tap()
    page.get_by_role("button", name="OK").tap()
    server.start()
    all_sent(page)
    assert (stored(game).totals, game.finished) == ([410, 200], True)


def test_a_save_whose_answer_is_lost_is_stored_once(ann, game):
    lost = []

    def lose_the_answer(route):
        url = route.request.url.replace("scores.test", "127.0.0.1")
        headers = route.request.all_headers() | {"origin": "http://127.0.0.1"}
        lost.append(route.fetch(url=url, headers=headers).status)
        route.abort()

    ann.route("**/api/games/sync", lose_the_answer, times=1)
    score_round(ann, 100, None)
    all_sent(ann)
    assert (lost, len(revisions_of(stored(game)))) == ([200], 1)


def test_a_hotel_login_page_is_not_taken_for_an_answer(ann, game):
    ann.route("**/api/games/sync", lambda route: route.fulfill(body="<h1>Log in</h1>"), times=2)
    score_round(ann, 100, None)
    all_sent(ann)
    assert stored(game).totals == [100, 0]


def test_an_earlier_game_s_count_goes_from_the_next_game_s_page(server, ann, group, game):
    ann.route("**/api/games/sync", lambda route: route.abort())
    score_round(ann, 100, None)
    ann.goto(f"{server.url}/games/{new_game(group).id}")
    ann.unroute("**/api/games/sync")
    all_sent(ann)
    assert stored(game).totals == [100, 0]


def throw_the_count_away(page):
    page.get_by_role("button", name="Throw the count away").tap()
    page.get_by_role("button", name="Throw it away").tap()
    expect(page.locator("#unsent")).to_be_empty()
    all_sent(page)


def test_a_count_for_a_deleted_game_is_kept_until_it_is_thrown_away(server, ann, game):
    ann.context.set_offline(True)
    score_round(ann, 100, None)
    amendments.set_deleted(game, True, "Bo's phone")
    ann.context.set_offline(False)
    expect(ann.locator("#notices")).to_contain_text("deleted")
    ann.goto(server.url)
    ann.get_by_role("button", name="Throw the count away").tap()
    ann.get_by_role("button", name="Keep it").tap()
    ann.reload()
    expect(ann.locator("#unsent")).to_contain_text("This game was deleted")
    ann.get_by_role("link", name="Ann & Bo against Cy & Di").tap()
    expect_totals(ann, "100", "0")
    ann.get_by_role("link", name="‹ Games").tap()
    throw_the_count_away(ann)


def test_the_home_page_offers_to_throw_a_count_away_after_a_lost_answer(server, ann, game):
    ann.route("**/api/games/sync", lambda route: route.abort())
    score_round(ann, 100, None)
    amendments.set_deleted(game, True, "Bo's phone")
    expect(ann.locator("#notices")).to_contain_text("deleted")
    ann.goto(server.url)
    expect(ann.locator("#unsent")).to_contain_text("not sent yet")
    ann.unroute("**/api/games/sync")
    throw_the_count_away(ann)


def test_a_count_s_notice_goes_even_if_it_was_redrawn_behind_the_question(server, ann, game):
    ann.route("**/api/games/sync", lambda route: route.abort())
    score_round(ann, 100, None)
    amendments.set_deleted(game, True, "Bo's phone")
    expect(ann.locator("#notices")).to_contain_text("deleted")
    ann.goto(server.url)
    expect(ann.locator("#unsent")).to_contain_text("No connection")
    ann.get_by_role("button", name="Throw the count away").tap()
    ann.unroute("**/api/games/sync")
    expect(ann.locator("#unsent")).not_to_contain_text("No connection")
    ann.get_by_role("button", name="Throw it away").tap()
    expect(ann.locator("#unsent")).to_be_empty()


def test_a_count_refused_after_a_change_of_rules_can_be_corrected(cy, game):
    cy.locator("#score").tap()
    more(cy, "lines.wild")
    type_in(cy, "melded.A", "7")
    # If a poll brought the new rules first, the form would follow them and nothing be refused.
    cy.context.set_offline(True)
    amendments.change_rules(game, preset("basic"), "Ann's phone")
    save(cy)
    cy.context.set_offline(False)
    expect(cy.locator("#notices")).to_contain_text("The rules have changed")
    expect(box(cy, "lines.wild")).to_have_count(0)
    cy.get_by_role("link", name="Check it and save again").tap()
    expect(box(cy, "melded.A")).to_have_value("7")
    save(cy)
    all_sent(cy)
    assert stored(game).totals == [140, 0]


def test_a_database_that_cannot_be_written_says_so_and_the_phone_keeps_its_counts(
    server, ann, game
):
    process = psutil.Process(server.process.pid)
    if not hasattr(process, "rlimit"):
        pytest.skip("Only Linux lets a test fill another process's disk.")
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
    score_round(ann, 100, 50)
    expect(ann.locator("#notices")).to_contain_text("can't write to its database")
    ann.reload()
    expect_totals(ann, "100", "50")
    assert stored(game).totals == [0, 0]
    process.rlimit(psutil.RLIMIT_FSIZE, limits)
    all_sent(ann)
    assert stored(game).totals == [100, 50]


def test_a_phone_whose_link_was_replaced_keeps_its_count_until_it_scans_again(server, cy, game):
    token = links.replace_game_link(game, Role.PLAYER).token
    score_round(cy, None, 75)
    expect(cy.locator("#notices")).to_contain_text("Scan the game's new code")
    cy.goto(f"{server.url}/j/{token}")
    all_sent(cy)
    assert stored(game).totals == [0, 75]


def test_an_unsent_save_in_the_first_stored_shape_is_still_sent(server, open_phone, game):
    page = join(open_phone, server, game)
    kept = (
        f'{{"game":"{game.id}","round":1,"side":1,"replaces":null,"tally":{{"total":85}},'
        '"operation":"old","order":1}'
    )
    page.goto(server.url + "/join")
    page.evaluate("(kept) => localStorage.setItem('scorekeeper.unsent.old', kept)", kept)
    page.goto(server.url)
    expect(page.locator(".games")).to_contain_text(re.compile("Cy & Di.?85"))
