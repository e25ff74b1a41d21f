"""The script draws a game from its description and its rule kit, with or without the server."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game.presets import preset
from scorekeeper.game.table import Side
from scorekeeper.game.tally import Tally
from scorekeeper.store.scoring import amendments
from scorekeeper.store.scoring.entries import Save, save_count
from scorekeeper.store.scoring.games import start_rematch
from tests.fixtures.apps import new_game, totals
from tests.fixtures.playing import all_sent, box, choose_way, expect_totals, join, save, stored

# Notes the totals whenever the document changes, which is more often than it is painted.
NOTE_TOTALS = """window.totalsSeen = new Set();
  new MutationObserver(() => {
    const totals = [...document.querySelectorAll("#totals li > span")];
    if (totals.length) totalsSeen.add(totals.map((total) => total.textContent).join(" "));
  }).observe(document, { childList: true, characterData: true, subtree: true })"""


def test_the_first_totals_drawn_include_counts_that_are_not_sent(server, open_phone, group):
    page = join(open_phone, server, new_game(group, totals((100, 50))))
    page.route("**/api/**", lambda route: route.abort())
    page.locator("#score").tap()
    choose_way(page, "total")
    box(page, "total").fill("700")
    save(page)
    page.add_init_script(NOTE_TOTALS)
    page.on("dialog", lambda leaving: leaving.accept())
    page.reload()
    expect_totals(page, "800", "50")
    assert page.evaluate("[...totalsSeen]") == ["800 50"]


def test_the_rules_fill_the_width_with_no_connection(server, open_phone, game):
    page = join(open_phone, server, game)
    page.context.set_offline(True)
    expect(page.locator("#notices")).to_contain_text("No connection")
    page.get_by_role("link", name="Rules for going out").tap()
    expect(page.locator("#going-out h2")).to_be_in_viewport()
    assert min(part.bounding_box()["width"] for part in page.locator(".chapter").all()) > 300


def test_a_game_is_ended_early_only_before_its_last_round(server, open_phone, group):
    level = [(5, 5)]
    headings = {
        "Game over": [level * 4, level * 5, [*level * 3, (9, 5), (1, 5)]],
        "Ended early": [level * 3, [*level * 3, (5, None)]],
    }
    page = join(open_phone, server, new_game(group))
    for heading, games in headings.items():
        for rounds in games:
            page.goto(f"{server.url}/games/{new_game(group, totals(*rounds), ended=True).id}")
            expect(page.locator("#round")).to_have_text(heading)
    for needless in ("Rules for going out", "Add a phone"):
        expect(page.get_by_text(needless)).to_be_hidden()


@pytest.mark.parametrize("screen", ["", "/display"])
def test_every_scoreboard_names_its_rules(server, open_phone, group, screen):
    game = new_game(group, rules=preset("basic"))
    page = join(open_phone, server, game)
    page.goto(f"{server.url}/games/{game.id}{screen}")
    expect(page.get_by_text("Rules: Basic")).to_be_visible()


def test_the_table_display_never_shows_the_way_to_score(server, open_phone, game):
    page = join(open_phone, server, game, viewport={"width": 1280, "height": 720})
    page.goto(f"{server.url}/games/{game.id}/display")
    expect(page.locator(".codes")).to_contain_text("Scan to watch")
    expect(page.locator(".codes")).not_to_contain_text("Scan to score")


def test_a_side_leaving_is_drawn_without_a_reload(server, open_phone, group):
    game = new_game(group, totals((100, 50)))
    page = join(open_phone, server, game)
    page.evaluate("window.sameDocument = true")
    amendments.set_left(game, 1, True, "Keeper")
    expect(page.locator("#totals")).to_contain_text("Left the game")
    assert page.evaluate("window.sameDocument")


def test_the_deal_passes_over_a_side_that_left(server, open_phone, group):
    game = new_game(group, totals((1, 2, 3)), [Side((name,)) for name in ("Ann", "Bo", "Cy")])
    amendments.set_left(game, 1, True, "Keeper")
    dealing = join(open_phone, server, game).locator("#totals li", has_text="Deals this round")
    expect(dealing.locator("b")).to_have_text(["Cy"])


def test_a_series_counts_the_game_just_won(server, open_phone, group):
    rematch = start_rematch(new_game(group, totals((2, 1)), ended=True), "Keeper")
    save_count(rematch, Save(1, 0, "won", None, Tally(total=5)), "Keeper")
    amendments.set_ended(rematch, True, "Keeper")
    series = join(open_phone, server, rematch).locator("#totals small", has_text="Series")
    expect(series).to_have_text(["Series: 2 won", "Series: 0 won"])


def test_a_mix_of_typed_parts_that_is_not_offered_can_be_corrected(server, open_phone, group):
    game = new_game(group, [[Tally(lines=300, melded={"K": 7}), Tally(total=370)]])
    page = join(open_phone, server, game)
    page.goto(f"{server.url}/games/{game.id}/rounds/1/sides/0/count")
    expect(page.locator("#after")).to_have_text("After Save: 370 · tied")
    box(page, "lines").fill("500")
    expect(page.locator("#after")).to_have_text("After Save: 570 · ahead by 200")
    choose_way(page, "total")
    expect(box(page, "total")).to_have_value("570")
    save(page)
    all_sent(page)
    assert stored(game).totals == [570, 370]


def test_a_name_does_not_run_into_the_remark_beside_it(server, open_phone, game):
    page = join(open_phone, server, game)
    page.locator("#score").tap()
    last = page.locator("#after-all th").last
    expect(last).to_have_text("Cy & Di still to count", use_inner_text=True)
