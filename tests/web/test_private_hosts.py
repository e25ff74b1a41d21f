"""Who may start a group: on a new host, on one that was upgraded, and through a tunnel."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest

import scorekeeper.web
from scorekeeper.game.files.rules_file import write_rules
from scorekeeper.game.presets import preset
from scorekeeper.refusal import Refusal
from scorekeeper.settings import Settings, name_tunnel, read_settings
from scorekeeper.store import groups, links
from scorekeeper.store.models.groups import Role
from scorekeeper.store.scoring.descriptions import describe
from scorekeeper.web import privacy
from tests.fixtures.apps import running
from tests.fixtures.everything import addresses, furnish
from tests.fixtures.forms import forms_in
from tests.fixtures.servers import Server

SITE = "http://localhost"
PRIVATE = {
    "a new host": ({"public_url": SITE}, {}),
    "a container": ({"access": "private"}, {}),
    "a home computer with a tunnel": ({"tunnel": "https://den.tail1234.ts.net"}, {}),
    "a tunnel that is not named yet": ({}, {"HTTP_X_FORWARDED_FOR": "203.0.113.9"}),
}


def configure(app, **changes):
    app.config["SETTINGS"] = replace(app.config["SETTINGS"], **changes)


def starts_a_group(browser):
    before = len(groups.all_groups())
    browser.submit("/groups", {"name": "Mine"})
    return len(groups.all_groups()) > before


def every_post(app, keeper, things):
    """Returns each public route's address, with all that any of them needs to make a group."""
    backup = keeper.get(f"/groups/{things['group_id']}/export/backup.json").data
    editor = forms_in(keeper, keeper.get(app.url_map.bind("").build("house_rules.first_set")))
    typed = {"name": "Mine", "rules": "standard", "do": "save", "seating": "2x2"}
    del editor[0].values["csrf_token"]
    bodies = [typed, editor[0].values | {"name": "Mine", "do": "save"}]
    files = [(backup, "all.json"), (write_rules(preset("basic")).encode(), "ours.toml")]
    posts = []
    for rule, address in addresses(app, things):
        if app.view_functions[rule.endpoint].role is None and "POST" in rule.methods:
            posts += [(rule.endpoint, address, lambda body=body: body) for body in bodies]
            posts += [
                (rule.endpoint, address, lambda file=file: {"file": (BytesIO(file[0]), file[1])})
                for file in files
            ]
    return posts


def routes_that_made_a_group(app, posts, things, new_browser):
    made = set()

    def attempt(endpoint, send):
        before = {group.id for group in groups.all_groups()}
        assert send(new_browser()).status_code < 500, endpoint
        if {group.id for group in groups.all_groups()} - before:
            made.add(endpoint)

    for rule, address in addresses(app, things):
        if "GET" in rule.methods and not address.endswith(".pdf"):
            attempt(rule.endpoint, lambda browser, address=address: browser.get(address))
    for endpoint, address, body in posts:
        attempt(endpoint, lambda browser, to=address, body=body: browser.submit(to, body()))
    game = describe(things["game"]).as_data() | {"uid": "new"}
    first_game = {"games": [{"uid": "new", "group": "own", "game": game}]}
    sending = {"json": first_game, "headers": {"X-Requested-With": "page"}}
    attempt("sync", lambda browser: browser.post("/api/games/sync", **sending))
    return made


@pytest.mark.sweep
def test_no_route_gives_a_stranger_or_a_guest_a_group(app, group, keeper):
    things = furnish(group)
    posts = every_post(app, keeper, things)
    # On an open server these requests do make groups, so the walk is able to fail.
    assert routes_that_made_a_group(app, posts, things, app.test_client) >= {
        *("start.quick_game", "start.new_game", "group.mine", "exports.restore"),
        *("house_rules.first_set", "house_rules.first_upload", "lobby.new", "copies.start"),
        "sync",
    }
    configure(app, public_url=SITE)
    assert routes_that_made_a_group(app, posts, things, app.test_client) == set()
    guest = app.test_client().follow(links.game_link(things["game"], Role.PLAYER))
    assert routes_that_made_a_group(app, posts, things, lambda: guest) == set()


def test_every_module_that_makes_a_group_for_a_visitor_asks_first():
    sources = [path.read_text("utf-8") for path in Path(scorekeeper.web.__path__[0]).rglob("*.py")]
    making = [text for text in sources if re.search(r"\b(add_group|restore_backup)\(", text)]
    assert making
    assert all("admit_new_group()" in text for text in making)


@pytest.mark.parametrize("kind", PRIVATE)
def test_only_a_phone_with_a_group_link_starts_another_group(app, keeper, stranger, kind):
    changes, headers = PRIVATE[kind]
    configure(app, **changes)
    for browser in (keeper, stranger):
        browser.environ_base.update(headers)
    assert "This Scorekeeper is private" in stranger.get("/").text
    assert re.search(r'<form id="start"[^>]* hidden>', stranger.get("/").text)
    assert stranger.submit("/games").status_code == 403
    assert (starts_a_group(stranger), starts_a_group(keeper)) == (False, True)


def test_the_owner_can_open_a_host(app, stranger):
    configure(app, public_url=SITE, access="open")
    assert (privacy.first_token(), starts_a_group(stranger)) == ("", True)


@pytest.mark.both_databases
def test_the_first_link_works_until_there_is_a_group(app, stranger, monkeypatch):
    configure(app, public_url=SITE)
    groups.add_group("Demo", made_up=True)
    link = f"/first/{privacy.first_token()}"
    assert stranger.get("/first/é").status_code == 404
    preview, owner = app.test_client(), app.test_client()
    assert (preview.get(link).status_code, owner.get(link).location) == (303, "/groups")
    assert (starts_a_group(stranger), starts_a_group(owner)) == (False, True)
    later = privacy.now() + 2 * privacy._SECOND_TAP
    monkeypatch.setattr(privacy, "now", lambda: later)
    assert (stranger.get(link).status_code, starts_a_group(preview)) == (404, False)


@pytest.fixture
def released(tmp_path):
    """A data folder as the last release left it."""
    (folder := tmp_path / "released").mkdir()
    script = Path(__file__).parents[1] / "released/e9ad34e/database.sql"
    with closing(sqlite3.connect(folder / "scorekeeper.sqlite3")) as database:
        database.executescript(script.read_text(encoding="utf-8"))
    return folder


def is_open_as_a_host(folder, **more):
    with running(Settings(folder, public_url=SITE, **more)) as app:
        return starts_a_group(app.test_client())


def test_a_public_host_that_ran_before_stays_open_until_it_is_closed(released):
    assert is_open_as_a_host(released)
    assert not is_open_as_a_host(released, access="private")


def test_an_upgraded_home_computer_s_games_move_to_a_private_host(released):
    Server(Settings(released)).start().kill()
    assert not is_open_as_a_host(released)


def test_a_misspelt_access_is_refused(monkeypatch):
    monkeypatch.setenv("SCOREKEEPER_ACCESS", "privat")
    with pytest.raises(Refusal, match='Did you mean "private"'):
        read_settings()


def test_a_home_folder_s_tunnel_is_left_behind_on_a_host(tmp_path, monkeypatch):
    name_tunnel(tmp_path, "Den.tail1234.ts.net/")
    assert read_settings(tmp_path).outside_url == "https://den.tail1234.ts.net"
    monkeypatch.setenv("SCOREKEEPER_PUBLIC_URL", "https://scores.example.org")
    assert (read_settings(tmp_path).tunnel, read_settings(tmp_path).is_host) == ("", True)
