"""The data folder may have any name, and what is written to it reaches the disk."""

import os
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from sqlalchemy import text

from scorekeeper.cli import main
from scorekeeper.home.copies import copies_in
from scorekeeper.settings import Settings
from scorekeeper.store import drafts
from scorekeeper.store.database import db
from scorekeeper.store.database_file import connect
from scorekeeper.store.migrate import copy_sqlite
from tests.fixtures.homes import eventually
from tests.fixtures.servers import Server


@pytest.mark.parametrize("name", ["who won?", "My%20Scores", "No. #1: a&b=c [é] 100%"])
def test_the_database_is_inside_a_folder_of_any_name(name, tmp_path, capsys):
    data = ["--data", str(folder := tmp_path / "games" / name)]
    assert main(["groups", "add", "The Smiths", *data]) == 0
    assert main(["backup", str(folder / "copy"), *data]) == 0
    assert main(["restore", str(folder / "copy"), *data]) == 0
    capsys.readouterr()
    assert main(["groups", *data]) == 0
    assert "The Smiths" in capsys.readouterr().out
    assert list(folder.parent.iterdir()) == [folder]


def test_a_sqlite_address_names_the_file_that_is_opened(tmp_path):
    settings = Settings(tmp_path, f"sqlite:///{tmp_path}/My%20Scores.db?timeout=5")
    assert settings.database_file == tmp_path / "My Scores.db"


def test_a_copy_that_is_cut_short_never_has_its_name(settings, monkeypatch):
    seen = []

    class Interrupted(sqlite3.Connection):
        def backup(self, _):
            seen.extend(settings.data.glob("copy*"))
            raise KeyboardInterrupt

    monkeypatch.setattr(sqlite3, "connect", Interrupted)
    with pytest.raises(KeyboardInterrupt):
        copy_sqlite(settings.database_file, settings.data / "copy.sqlite3")
    assert (seen, list(settings.data.iterdir())) == ([], [settings.database_file])


def test_every_connection_asks_macos_to_reach_the_disk(app, settings):
    with closing(connect(settings.database_file)) as other:
        assert other.execute("PRAGMA fullfsync").fetchone() == (1,)
    assert db.session.scalar(text("PRAGMA fullfsync")) == 1


def test_on_macos_a_copy_is_forced_to_the_disk_before_it_is_named(tmp_path, monkeypatch):
    target, forced = tmp_path / "copy", []

    def fcntl(handle, request):
        forced.append((os.fstat(handle).st_ino, request, target.exists()))

    monkeypatch.setattr(drafts, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
    with drafts.draft_in(tmp_path) as draft:
        drafts.publish(draft, target)
    assert forced == [(target.stat().st_ino, 51, False), (tmp_path.stat().st_ino, 51, True)]


def test_it_starts_with_the_second_folder_unplugged_and_uses_it_later(settings, tmp_path):
    server, stick = Server(settings), tmp_path / "USB stick"
    server.command += ["--second-folder", str(stick)]
    with server:
        assert f"Can't write to the second folder, {stick}" in server.output()
        stick.mkdir()
        server.process.terminate()
        eventually(lambda: copies_in(stick))
