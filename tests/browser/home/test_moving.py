"""A phone that uses the server's IP address, and can or can't resolve the server's name."""

import threading

import pytest
from flask import abort, request
from playwright.sync_api import expect
from werkzeug.serving import make_server

from scorekeeper.store import links
from tests.fixtures.browsers import check_page
from tests.fixtures.kept_games import PUT_ON_PHONE, kept_game
from tests.fixtures.playing import all_sent, expect_totals, score_round, stored, type_total
from tests.fixtures.servers import HOST_NAME

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 26_0 like Mac OS X) AppleWebKit/605.1.15"
COUNTS = """Object.keys(localStorage)
  .flatMap((key) => key.match(/change|draft|k000000001/g) ?? []).sort()"""
LOAD_MOVER = "import(document.querySelector('meta[name=move]').content).then(() => {})"
NOTE_FETCHES = """window.fetched = [];
  window.fetch = (address) => new Promise(() => fetched.push(String(address)))"""


@pytest.fixture
def number(app, settings):
    """Serves `app` from this process, so a test can set its name. Yields its URL by IP address."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    app.config["SETTINGS"] = type(settings)(settings.data, port=server.port)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


def at_the_game(open_phone, number, game, **options):
    page = open_phone(f"{number}/j/{links.keeper_link(game.group).token}", **options)
    page.goto(f"{number}/games/{game.id}")
    return page


@pytest.mark.own_app
def test_a_phone_moves_to_the_name_with_its_links_and_counts(app, number, game, open_phone):
    saves_get_through = threading.Event()

    @app.before_request
    def turn_saves_away():
        if request.endpoint == "sync.sync" and not saves_get_through.is_set():
            abort(503)

    page = at_the_game(open_phone, number, game)
    score_round(page, 1695, 250)
    expect_totals(page, "1,695", "250")
    page.locator("#score").tap()
    type_total(page, 70)
    page.evaluate(PUT_ON_PHONE, {"kept.k000000001": kept_game(1, [], "standard")})
    waiting = page.evaluate(COUNTS)
    assert waiting == ["change", "change", "draft", "k000000001"]
    app.config["HOME_NAME"] = HOST_NAME
    name = number.replace("127.0.0.1", HOST_NAME)
    page.goto(f"{number}/games/{game.id}")
    page.wait_for_url(f"{name}/games/{game.id}")
    assert (page.evaluate(COUNTS), stored(game).totals) == (waiting, [0, 0])
    saves_get_through.set()
    all_sent(page)
    assert stored(game).totals == [1695, 250]
    page.goto(name)
    expect(page.get_by_role("heading", name="The Smiths")).to_be_visible()
    page.goto(f"{number}/join")
    assert page.evaluate(COUNTS) == []

    app.config["HOME_ADDRESS"] = number
    page.goto(f"{name}/groups/{game.group_id}/link")
    page.get_by_role("button", name="Leave this group").tap()
    expect(page.get_by_text("has left the group")).to_be_visible()
    assert [page.goto(f"{site}/games/{game.id}").status for site in (name, number)] == [404, 404]


def test_a_phone_that_cannot_resolve_the_name_keeps_the_number(app, number, game, open_phone):
    app.config["HOME_NAME"] = "unresolved.test"
    page = open_phone(f"{number}/j/{links.keeper_link(game.group).token}#stay")
    with page.expect_event("requestfailed", lambda asked: "unresolved.test" in asked.url):
        page.goto(f"{number}/games/{game.id}")
    loaded, asked = page.evaluate("""[performance.getEntriesByType("navigation")[0].loadEventStart,
      performance.getEntriesByType("resource").find((r) => /move.js/.test(r.name)).startTime]""")
    assert asked >= loaded > 0
    score_round(page, 100, 50)
    all_sent(page)
    expect_totals(page, "100", "50")
    assert page.url.startswith(number)


def test_a_phone_that_is_counting_is_left_alone(app, number, game, open_phone):
    app.config["HOME_NAME"] = HOST_NAME
    page = open_phone()
    page.clock.install()
    page.add_init_script(NOTE_FETCHES)
    page.goto(f"{number}/j/{links.keeper_link(game.group).token}#stay")
    with page.expect_request("**/move.js"):
        page.goto(f"{number}/games/{game.id}/rounds/1/sides/0/count")
    page.evaluate(LOAD_MOVER)
    page.clock.run_for(30_000)
    assert not any("/moving" in address for address in page.evaluate("fetched"))

    page.evaluate(f"history.pushState(null, '', '/games/{game.id}')")
    page.clock.run_for(1000)
    assert any("/moving" in address for address in page.evaluate("fetched"))


def test_an_iphone_s_home_screen_app_stays_at_its_address(app, number, game, open_phone):
    app.config["HOME_NAME"] = HOST_NAME
    page = open_phone(f"{number}/j/{links.keeper_link(game.group).token}#stay")
    page.clock.install()
    page.add_init_script(f"navigator.standalone = true; {NOTE_FETCHES}")
    page.goto(f"{number}/games/{game.id}")
    page.evaluate(LOAD_MOVER)
    page.clock.run_for(30_000)
    assert not any("/moving" in address for address in page.evaluate("fetched"))


def test_a_home_screen_app_is_never_led_into_a_pdf(number, game, open_phone):
    page = open_phone(f"{number}/j/{links.keeper_link(game.group).token}", user_agent=IPHONE)
    page.add_init_script("navigator.standalone = true")
    page.goto(came_from := f"{number}/groups/{game.group_id}/link")
    page.get_by_role("link", name="Print it as a card").tap()
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    page.get_by_role("link", name="Back to Scorekeeper").tap()
    page.wait_for_url(came_from)


def test_the_ways_back_in_and_the_computer_s_page_are_accessible(app, number, game, open_phone):
    app.config["COMPUTER_KEY"] = "key"
    page = open_phone()
    pages = {"/": "already has games", "/computer/key": "scan this with a phone"}
    for path, words in (pages | {"/computer/tunnel": "Install Tailscale"}).items():
        page.goto(number + path)
        expect(page.get_by_text(words)).to_be_visible()
        check_page(page)
