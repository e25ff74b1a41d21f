"""Scoring, a restart and a copy each way, in the engines of an iPhone and of Firefox."""

import pytest

from scorekeeper.store import groups, links
from scorekeeper.store.database import db
from tests.fixtures.apps import new_game, totals
from tests.fixtures.copies import add_copy, copy_of, games_of
from tests.fixtures.engines import engine_phone

pytestmark = pytest.mark.sweep

# Linux has no share sheet. This stands in for an iPhone's, and keeps what it is given.
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files }) => { window.shared = await files[0].text() };"""
TOTALS = "return [...document.querySelectorAll('#totals li > span')].map((each) => each.innerText)"
ALL_SENT = "return !Object.keys(localStorage).some((key) => /change/.test(key))"


@pytest.fixture(params=["webkit", "firefox"])
def phone(request, server, tmp_path):
    with engine_phone(request.param, tmp_path / "home", server.port) as phone:
        yield phone
        assert phone.errors() == ""


def see_totals(phone, *shown):
    phone.until(lambda: phone.run(TOTALS) == list(shown), f"totals of {shown}")
    assert phone.run("return document.documentElement.scrollWidth <= innerWidth")


def all_sent(phone):
    phone.until(lambda: phone.run(ALL_SENT), "end to the sending")


def python_is_ready(phone):
    phone.until(lambda: phone.run("return top.pocket.status.phase == 'ready'"), "Python")
    all_sent(phone)


def type_total(phone, side, total):
    phone.tap(selector=f"#count nav a:nth-of-type({side + 1})")
    phone.choose("#count [name=way]", "total")
    phone.type("#count [name=total]", total)


def score_totals(phone, ours, theirs):
    phone.tap(selector="#score")
    type_total(phone, 0, ours)
    type_total(phone, 1, theirs)
    phone.tap("Save", "#count .bar .main")


def score_first_round(phone):
    """Two clean books and a dirty one on the pad, 1,300, against a typed total."""
    phone.tap("Start a game")
    phone.tap(selector="#score")
    for row, key in (("clean", "2"), ("dirty", "1")):
        phone.see(f".asked [name='lines.{row}']")
        phone.tap(selector=f"#pad:not([aria-busy]) [value='{key}']")
    phone.see("#typed", "1,300")
    type_total(phone, 1, 345)
    phone.tap("Save", "#count .bar .main")
    phone.tap("Save as it is")
    see_totals(phone, "1,300", "345")


def send_a_copy(phone):
    """Returns the file: through the share sheet in WebKit, and as a download in Firefox."""
    phone.tap("Games")
    phone.tap("club nights and settings")
    phone.see("[data-send-copy]")
    phone.until(lambda: phone.run("return document.readyState == 'complete'"), "whole page")
    if phone.engine == "webkit":
        phone.run(SHARE_SHEET)
        phone.tap("Send a copy")
        return phone.until(lambda: phone.run("return window.shared"), "shared file").encode()

    def downloaded():
        files = list(phone.downloads.glob("*"))
        return [file.suffix for file in files] == [".txt"] and files[0].read_bytes()

    phone.tap("Send a copy")
    return phone.until(downloaded, "download")


def exchange_copies(phone, tmp_path, expected):
    """The phone's copy opens in another group, and that group's copy opens on the phone."""
    db.session.rollback()
    friends = groups.add_group("Friends")
    add_copy(friends, send_a_copy(phone))
    assert [game.totals for game in games_of(friends)] == [expected]

    new_game(friends, totals((4321, 765)))
    (file := tmp_path / "copy.txt").write_bytes(copy_of(friends))
    phone.tap("Settings")
    phone.tap("Add games from a copy")
    phone.type("input[type=file]", file)
    phone.tap("See what is new")
    phone.tap("Add them")
    phone.tap("All games")
    history = phone.see("main", "4,321")
    assert (history.count("4,321"), history.count("1,400")) == (1, 1)


def test_the_served_app_on_plain_http(phone, server, group, tmp_path):
    phone.open(f"{server.url}/j/{links.keeper_link(group).token}")
    assert not phone.run("return isSecureContext")
    score_first_round(phone)
    all_sent(phone)

    server.kill()
    score_totals(phone, 100, -50)
    see_totals(phone, "1,400", "295")
    server.start()
    phone.open(server.url)
    phone.tap("Carry on")
    see_totals(phone, "1,400", "295")
    all_sent(phone)
    exchange_copies(phone, tmp_path, [1400, 295])


def test_the_served_app_opens_again_with_its_server_stopped(phone, server, group):
    # A browser trusts this address as it does HTTPS.
    site = f"http://127.0.0.1:{server.port}"
    phone.open(f"{site}/j/{links.keeper_link(group).token}")
    score_first_round(phone)
    all_sent(phone)
    phone.run("return navigator.serviceWorker.ready.then(() => true)")

    server.kill()
    phone.open(site)
    phone.tap("1,300")
    score_totals(phone, 100, -50)
    see_totals(phone, "1,400", "295")
    server.start()
    all_sent(phone)
    db.session.rollback()
    assert [game.totals for game in games_of(group)] == [[1400, 295]]


def test_the_pocket_edition(phone, static_host, tmp_path):
    phone.open(static_host.url)
    score_first_round(phone)
    python_is_ready(phone)

    static_host.stop()
    # What is found afterwards must have come from the database.
    phone.run("localStorage.clear()")
    phone.open(static_host.url)
    phone.see("#pocket-state", "Ready with no connection")
    python_is_ready(phone)
    phone.tap("Carry on")
    score_totals(phone, 100, -50)
    see_totals(phone, "1,400", "295")
    all_sent(phone)
    exchange_copies(phone, tmp_path, [1400, 295])
