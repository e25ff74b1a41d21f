"""Each mishap is named, and none is passed over."""

import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, suppress
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from scorekeeper.app import create_app
from scorekeeper.cli import main
from scorekeeper.home.copier import Copier
from scorekeeper.home.copies import copies_in
from scorekeeper.home.restoring import Lost, what_is_wrong
from scorekeeper.home.second_folder import name_second_folder
from scorekeeper.settings import Settings
from scorekeeper.store import groups, links
from scorekeeper.store.database import db, writing
from scorekeeper.store.database_file import Damaged
from tests.fixtures.apps import new_game, running, totals
from tests.fixtures.homes import eventually
from tests.fixtures.programs import call
from tests.fixtures.servers import Server

PAGE = 4096
SAVE = {"operation": "one", "replaces": None, "tally": {"total": 100}}


def games_in(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT count(*) FROM games").fetchone()[0]


@pytest.fixture
def played(settings):
    """Three games, a copy of them, and a clean stop. It gives the keeper's key."""
    with running(settings) as app:
        group = groups.add_group("The Smiths")
        for _ in range(3):
            new_game(group, totals((5, 10)), note="A long evening. " * 120)
        Copier(app.extensions["database file"], settings.data, app.config["MARK"]).close()
        return links.keeper_link(group).token


def zero_page(file, number):
    with file.open("r+b") as opened:
        opened.seek(number * PAGE)
        opened.write(bytes(PAGE))


MISHAPS = {
    "is empty": lambda file: file.write_bytes(b""),
    "is missing": lambda file: file.unlink(),
    "is damaged": lambda file: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
    "is damaged (": lambda file: zero_page(file, 5),
}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_clean_stop_leaves_a_whole_file_and_a_copy(settings, played, tmp_path, stop):
    # A shell's background job would pass on that it ignores these.
    before = signal.signal(stop, signal.SIG_DFL)
    with Server(settings) as server:
        signal.signal(stop, before)
        game = {"sides": [{"name": "Us"}, {"name": "Them"}]}
        assert call(server.port, "POST", "/api/games", played, game)[0] == 201
        server.process.send_signal(stop)
        assert server.process.wait(60) == 0
    assert games_in(shutil.copy(settings.database_file, tmp_path)) == 4
    assert [copy.games for copy in copies_in(settings.data / "copies")] == [4, 3]
    assert {path.name for path in settings.data.iterdir()} == {"copies", "scorekeeper.sqlite3"}


@pytest.mark.parametrize("state", MISHAPS)
def test_a_lost_database_stops_the_start_and_one_command_restores_it(
    settings, played, capsys, monkeypatch, state
):
    monkeypatch.setattr("scorekeeper.store.database_file._BEING_MADE_SECONDS", 0)
    file = settings.database_file
    MISHAPS[state](file)
    left = file.read_bytes() if file.exists() else None
    assert main(["serve", "--data", str(settings.data), "--host", "127.0.0.1", "--port", "0"]) == 1
    said = capsys.readouterr().err
    assert state in said
    assert "with 3 games" in said
    assert (file.read_bytes() if file.exists() else None) == left
    assert main(said.partition("To go back to it: scorekeeper ")[2].split()) == 0
    assert games_in(file) == 3
    kept = [path.read_bytes() for path in settings.data.glob("set-aside-*/*.sqlite3")]
    assert kept == ([] if left is None else [left])


@pytest.mark.sweep
def test_any_page_zeroed_is_found(settings, played):
    whole = settings.database_file.read_bytes()
    for number in range(len(whole) // PAGE):
        settings.database_file.write_bytes(whole)
        with closing(sqlite3.connect(settings.database_file)) as database, database:
            database.execute("VACUUM")
        if number * PAGE < settings.database_file.stat().st_size:
            zero_page(settings.database_file, number)
            assert "is damaged" in what_is_wrong(settings), number


def test_damage_met_while_serving_is_named_by_every_answer(settings, played, monkeypatch):
    monkeypatch.setattr("scorekeeper.store.database_file.SMALL_BYTES", 0)
    with closing(sqlite3.connect(settings.database_file)) as database:
        [[page]] = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'games'")
        game = database.execute("SELECT id FROM games").fetchone()[0]
    zero_page(settings.database_file, page - 1)
    with running(settings) as app:
        phone = app.test_client()
        polling = {"Authorization": f"Bearer {played}", "If-None-Match": f'W/"{game}-1"'}
        answers = [phone.get(f"/api/games/{game}", headers=polling)]
        answers += [phone.get(path) for path in ("/", f"/j/{played}", "/health")]
    assert {(each.status_code, "is damaged" in each.text) for each in answers} == {(503, True)}
    with pytest.raises(Lost, match="with 3 games"):
        create_app(settings)


def test_a_bad_copy_is_passed_over_and_a_sound_database_is_not_replaced(settings, played, capsys):
    restore = ["restore", "--data", str(settings.data)]
    [good] = copies_in(settings.data / "copies")
    bad = good.path.with_name(good.path.name.replace("-1.sqlite3", "-2.sqlite3"))
    bad.write_bytes(good.path.read_bytes()[: 9 * PAGE])
    assert (main(restore), main([*restore, str(bad)])) == (1, 1)
    assert re.search(r"is sound, with 3 games.*\n.*not a sound copy", capsys.readouterr().err)
    settings.database_file.unlink()
    assert main(restore) == 0
    assert str(good.path) in capsys.readouterr().out


def test_the_second_folder_is_found_when_the_whole_data_folder_is_lost(settings, played, tmp_path):
    name_second_folder(
        settings.data, str(shutil.copytree(settings.data / "copies", tmp_path / "s"))
    )
    shutil.rmtree(settings.data)
    with pytest.raises(Lost, match=r"is missing.*with 3 games"):
        create_app(settings)
    assert main(["restore", str(tmp_path / "s"), "--data", str(tmp_path / "new computer")]) == 0
    assert games_in(tmp_path / "new computer" / "scorekeeper.sqlite3") == 3


def test_a_save_into_a_deleted_folder_is_refused(settings, keeper, game):
    address, group = f"/api/games/{game.id}/rounds/1/sides/0", game.group
    with pytest.raises(Damaged), writing(group.id):  # noqa: PT012
        group.name = "Lost"
        shutil.rmtree(settings.data)
    answer = keeper.put(address, json=SAVE, headers={"X-Requested-With": "page"})
    assert (answer.status_code, keeper.get("/health").status_code) == (503, 503)
    assert "Phones keep their counts" in answer.json["error"]
    db.session.rollback()
    assert not settings.data.exists()


def test_unattended_it_saves_a_deleted_database_and_offers_it_on_a_page(settings, played):
    server = Server(settings)
    server.command.append("--unattended")
    browser = build_opener(ProxyHandler({}))

    def answer_to(*request):
        """Returns None if the server drops the request, as it may while it restarts."""
        with suppress(OSError):
            return call(*request)

    def health():
        return answer_to(server.port, "GET", "/health")

    with server:
        key = json.loads((settings.data / f"running-{server.port}.json").read_text())["key"]
        page = f"http://127.0.0.1:{server.port}/computer/{key}"
        game = {"sides": [{"name": "Us"}, {"name": "Them"}]}
        made = call(server.port, "POST", "/api/games", played, game)[1]["id"]
        shutil.rmtree(settings.data)
        save = (server.port, "PUT", f"/api/games/{made}/rounds/1/sides/0", played, SAVE)
        assert eventually(lambda: answer_to(*save))[0] == 503
        eventually(lambda: "Open it on its computer" in str(health()))
        assert call(*save)[0] == call(server.port, "POST", "/computer/guess")[0] == 503
        assert "<b>4 games</b>" in browser.open(page).read().decode()
        assert "The games are back" in browser.open(page, b"").read().decode()
        eventually(lambda: health() == (200, {"status": "ok"}))
        assert call(*save)[0] == 200
        assert call(server.port, "GET", f"/computer/{key}")[0] == 303
    assert "Traceback" not in server.output()
    assert "/j/" not in server.output()


def test_after_damage_while_serving_a_second_start_opens_the_page_that_offers_a_copy(
    settings, played
):
    with Server(settings, BROWSER="true") as server:
        settings.database_file.unlink()
        eventually(lambda: "Or do it on this page" in server.output())
        again = subprocess.run(server.command, env=server.environment, capture_output=True)
        assert (again.returncode, again.stderr) == (0, b"")
        page = again.stdout.decode().split()[-1]
        assert f"Or do it on this page: {page}" in server.output()
        assert "<b>3 games</b>" in call(server.port, "GET", urlsplit(page).path)[1]
    assert "Traceback" not in server.output()


def test_a_running_server_prints_the_restored_group_s_link(settings, played, tmp_path):
    empty = Settings(tmp_path / "new computer")
    with Server(empty) as server:
        assert main(["restore", str(settings.data / "copies"), "--data", str(empty.data)]) == 0
        eventually(lambda: f"/j/{played}" in server.output())
        assert call(server.port, "GET", f"/j/{played}")[0] == 303


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away.")
def test_root_leaves_the_database_to_the_user_that_the_service_runs_as(played, settings):
    def owners():
        return {path.stat().st_uid for path in settings.data.rglob("*")}

    settings.database_file.write_text("Not a database at all, but a long letter.")
    for path in (settings.data, *settings.data.rglob("*")):
        os.chown(path, 61234, 61234)
    assert main(["restore", "--data", str(settings.data)]) == 0
    assert (owners(), games_in(settings.database_file)) == ({61234}, 3)
    shutil.rmtree(settings.data / "copies")
    settings.database_file.unlink()
    assert main(["groups", "add", "Club", "--data", str(settings.data)]) == 0
    assert owners() == {61234}
