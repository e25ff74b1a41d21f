"""Phones that join a game by its code, and the display that shows it to the room."""

import time

import pytest
from playwright.sync_api import expect

from scorekeeper.game.table import Side
from scorekeeper.store import links
from scorekeeper.store.database import db
from scorekeeper.store.models.groups import Role
from tests.fixtures.apps import new_game, totals
from tests.fixtures.playing import (
    all_sent,
    expect_totals,
    join,
    score_round,
    stored,
)


def test_a_short_code_on_the_scoreboard_joins_a_game(server, open_phone, game):
    keeper = join(open_phone, server, game)
    keeper.locator(".codes").scroll_into_view_if_needed()
    guest = open_phone(server.url)
    guest.get_by_text("Join a game with a code").tap()
    guest.fill("#code", keeper.locator(".codes figure b").first.text_content())
    guest.get_by_role("button", name="Join").tap()
    score_round(guest, 80, None)
    all_sent(guest)
    assert stored(game).totals == [80, 0]


def test_the_scoreboard_keeps_its_codes_good_while_they_are_in_sight(server, open_phone, game):
    page = join(open_phone, server, game)
    page.locator(".codes").scroll_into_view_if_needed()
    shown = page.locator(".codes figure b").first
    before = shown.text_content()
    links.replace_game_link(game, Role.PLAYER)
    page.clock.set_fixed_time(time.time() + 120)
    expect(shown).not_to_have_text(before)
    db.session.rollback()
    assert links.find_code(shown.text_content().replace(" ", "")).role == Role.PLAYER


@pytest.mark.parametrize("sides", [2, 3, 4, 6])
def test_the_display_fits_its_screen_and_shows_large_figures(server, open_phone, group, sides):
    names = [Side((f"Wolfeschlegelstein the {n}th",)) for n in range(sides)]
    page = join(open_phone, server, new_game(group, totals([12345] * sides), names), Role.WATCHER)
    page.goto(page.url + "/display")
    for width, height in ((1024, 768), (768, 1024), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollHeight") == height
        size = "(figure) => parseFloat(getComputedStyle(figure).fontSize)"
        assert page.locator("#totals li > span").last.evaluate(size) >= 70


def test_joined_phones_and_the_display_follow_a_rematch(server, open_phone, group):
    game = new_game(group, totals((1, 0), (1, 0), (1, 0), (1, 0)))
    keeper, player, display = (join(open_phone, server, game, role) for role in reversed(Role))
    display.goto(display.url + "/display")
    keeper.get_by_role("button", name="Rematch").tap()
    expect(player.locator("#round")).to_have_text("Round 1 of 4")
    score_round(player, 500, 0)
    expect_totals(display, "500", "0")
    expect(display).to_have_url(keeper.url + "/display")
