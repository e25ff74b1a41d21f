"""The app inside a phone: scoring before Python, its pages, and files in and out."""

import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

from scorekeeper.cli import main
from scorekeeper.exchange.copies.opening import copies_in
from scorekeeper.game.presets import preset
from scorekeeper.store.players import players_named
from scorekeeper.store.rules.rule_sets import add_rule_set
from tests.fixtures.copies import add_copy, games_of
from tests.fixtures.playing import all_sent, expect_totals, score_round
from tests.fixtures.pocket import START_MS, Pocket, score_a_round, tap

NO_WEB_ASSEMBLY = "delete window.WebAssembly"
CLICK_AS_PYTHON_STARTS = """(link) => {
  link.click();
  parent.pocket.status.phase = "ready";
  parent.dispatchEvent(new Event("pocketstatus"));
  parent.pocket.status.phase = "downloading";
}"""
AN_IPHONE = "Object.defineProperty(navigator, 'standalone', { value: %s })"


@pytest.mark.journey
def test_a_game_scored_during_the_first_download_is_in_the_history_with_no_signal(
    static_host, open_pocket
):
    arrived = threading.Event()
    static_host.before = lambda path: path.endswith(".wasm.bin") and arrived.wait()
    pocket = open_pocket()
    asked = []
    pocket.page.context.on("request", lambda request: asked.append(request.url))
    try:
        expect(pocket.app.locator("#pocket-state")).to_contain_text("Downloading the rest")
        score_a_round(pocket, 1200, 345)
        expect(pocket.app.locator("#notices")).to_be_empty()
        tap(pocket.app, "Games")
        tap(pocket.app, "club nights and settings")
        expect(pocket.app.locator("#progress")).to_contain_text(re.compile(r"\d of 1\d MB"))
    finally:
        arrived.set()
    expect(pocket.app.locator("main")).to_contain_text("House rules", timeout=START_MS)
    assert pocket.totals() == [[1200, 345]]

    static_host.stop()
    pocket.forget_scripts_games()
    pocket = pocket.reopened().ready()
    expect(pocket.app.locator("#pocket-state")).to_contain_text("Ready with no connection")
    tap(pocket.app, "1,200")
    score_round(pocket.app, 100, 5)
    all_sent(pocket.app)
    assert pocket.totals() == [[1300, 350]]
    origin = static_host.url.removesuffix("cards/ours/")
    assert [address for address in asked if not address.startswith(origin)] == []


def test_a_tap_is_not_undone_by_python_starting_just_after_it(static_host, open_pocket):
    arrived = threading.Event()
    static_host.before = lambda path: path.endswith(".wasm.bin") and arrived.wait()
    try:
        pocket = open_pocket()
        tap(pocket.app, "club nights and settings")
        expect(pocket.app.locator("#progress")).to_contain_text("Downloading the rest")
        pocket.app.get_by_role("link", name="Keep score").evaluate(CLICK_AS_PYTHON_STARTS)
        expect(pocket.app.get_by_role("button", name="Start a game")).to_be_visible()
    finally:
        arrived.set()


def test_back_and_reload_keep_the_place_and_files_go_out_and_in(open_pocket, tmp_path):
    pocket = open_pocket().ready()
    page = pocket.page
    score_a_round(pocket, 700, 80)
    all_sent(pocket.app)
    game = pocket.page.url
    pocket.goto("/")
    tap(pocket.app, "club nights and settings")
    # The home page's link has these words too, so wait until it has gone.
    expect(pocket.app.locator("h1")).to_have_text("More", timeout=START_MS)
    tap(pocket.app, "House rules")
    expect(page).to_have_title("House rules · Scorekeeper")
    page.go_back(wait_until="commit")
    expect(pocket.app.locator("h1")).to_have_text("More")
    expect(page).to_have_title("More · Scorekeeper")
    group = page.url.partition("#")[2]

    page.reload()
    expect(pocket.app.locator("h1")).to_have_text("More", timeout=START_MS)
    page.evaluate("history.back()")
    expect(pocket.app.locator("h1")).to_have_text("Our table")
    pocket.ready().app.wait_for_load_state()
    page.goto(game)
    expect_totals(pocket.app, "700", "80")

    pocket.until("ready").goto("/print.pdf?rules=standard")
    expect(pocket.app.get_by_role("button", name="Print")).to_be_visible()
    # The rows' height comes from a stylesheet that Python serves. Without it a row is about 5 mm.
    row = pocket.app.locator(".grid tbody tr").first
    assert row.evaluate("row => row.offsetHeight") > 7 * 96 / 25.4
    with page.expect_download(timeout=START_MS) as download:
        pocket.app.evaluate(
            "path => location.assign(parent.pocket.addressFor(path))", f"{group}/export/games.xlsx"
        )
    assert download.value.suggested_filename.endswith(".xlsx")
    download.value.save_as(sheet := tmp_path / "games.xlsx")

    other = open_pocket().ready()
    tap(other.app, "club nights and settings")
    other.app.wait_for_url("**/groups/*")
    tap(other.app, "Settings")
    tap(other.app, "Bring in a spreadsheet")
    other.app.wait_for_url("**/import")
    other.app.locator("input[type=file]").set_input_files(sheet)
    other.app.locator("main button.main").tap()
    expect(other.app.locator("main")).to_contain_text("700", timeout=START_MS)
    other.app.locator("main button.main").tap()
    expect(other.app.locator("main")).to_contain_text("1 game", timeout=START_MS)
    assert other.totals() == [[700, 80]]


def test_a_groups_rules_and_players_are_in_the_phone_and_stay_its_usual_rules(
    static_host, open_pocket, group, settings
):
    add_rule_set(group, preset("basic").model_copy(update={"name": "Lake </script> house"}))
    players_named(group, ["Bernadette"])
    write = ["pocket", "-o", str(static_host.folder), "--data", str(settings.data)]
    assert main([*write, "--group", group.id, "--players"]) == 0
    pocket = open_pocket()
    expect(pocket.app.locator("#usual-rules")).to_have_text("Lake </script> house")
    pocket.ready()
    expect(pocket.app.locator("#usual-rules")).to_have_text("Lake </script> house")
    assert "Bernadette" in pocket.get("/games/new")[1]


def test_where_python_cant_start_scoring_goes_on_and_every_game_can_be_got_out(open_pocket, group):
    pocket = open_pocket().ready()
    score_a_round(pocket, 500, 60)
    all_sent(pocket.app)
    pocket.forget_scripts_games()
    pocket.page.context.add_init_script(NO_WEB_ASSEMBLY)
    pocket = pocket.reopened().until("failed")
    expect(pocket.app.locator("#pocket-notice")).to_contain_text("Keeping score still works")
    score_a_round(pocket, 70, 8)
    pocket = pocket.reopened()
    tap(pocket.app, "club nights and settings")
    with pocket.page.expect_download() as download:
        tap(pocket.app, "Save all my games", "button")
    assert "PRIVATE" in download.value.suggested_filename

    rescued = download.value.path().read_bytes()
    [copy] = copies_in(rescued)
    add_copy(group, copy.content)
    assert sorted(game.totals for game in games_of(group)) == [[70, 8], [500, 60]]


def test_a_page_that_python_kills_twice_stops_starting_it(open_phone, static_host):
    page = open_phone()
    page.add_init_script("localStorage['scorekeeper.python starts'] ??= 2")
    pocket = Pocket(page, static_host.url).until("failed")
    assert page.workers == []
    score_a_round(pocket, 30, 20)
    pocket.goto("/")
    tap(pocket.app, "Try again", "button")
    pocket.until("starting")


@pytest.mark.parametrize(("on_home_screen", "notices"), [("false", 1), ("true", 0)])
def test_an_iphone_is_shown_the_way_to_the_home_screen_before_its_first_game(
    static_host, open_phone, on_home_screen, notices
):
    shutil.rmtree(static_host.folder / "python")
    page = open_phone()
    page.add_init_script(AN_IPHONE % on_home_screen)
    app = Pocket(page, static_host.url).app
    expect(app.locator("#pocket-state")).to_contain_text("when there is a connection")
    expect(app.get_by_text("Add to Home Screen")).to_have_count(notices)
