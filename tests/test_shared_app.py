"""Nothing that one test does to the shared app reaches the next test."""

import sqlite3
from contextlib import closing

import pytest

from scorekeeper import limits
from scorekeeper.home.places import notes_folder
from scorekeeper.home.second_folder import name_second_folder, named_second_folder
from scorekeeper.store import groups
from scorekeeper.store.database import db
from scorekeeper.web.throttle import throttle


def test_rows_files_configuration_and_rate_limits_are_reset(shared_app, monkeypatch):
    monkeypatch.setitem(limits.RATES, "groups", "1 per hour")
    apps = set()
    for _ in range(2):
        shared_app.reset()
        app, data = shared_app.app, shared_app.settings.data
        assert [path.name for path in data.iterdir()] == ["scorekeeper.sqlite3"]
        assert "HOME_NAME" not in app.config
        with app.test_request_context():
            assert groups.all_groups() == []
            throttle("groups")
            groups.add_group("The Smiths")
            db.session.remove()
            db.engine.dispose()
        (data / "copies").mkdir()
        app.config["HOME_NAME"] = "den.local"
        apps.add(app)
    assert len(apps) == 1


def test_a_second_folder_is_noted_in_the_test_s_own_home(shared_app, tmp_path, tmp_path_factory):
    assert notes_folder().is_relative_to(tmp_path_factory.getbasetemp())
    assert named_second_folder(shared_app.settings.data) is None
    name_second_folder(shared_app.settings.data, str(tmp_path))
    assert [note.read_text() for note in notes_folder().iterdir()] == [str(tmp_path)]


@pytest.mark.parametrize("mishap", ["deleted", "overwritten"])
def test_a_ruined_database_gets_a_new_app(shared_app, mishap):
    shared_app.reset()
    file = shared_app.settings.database_file
    if mishap == "deleted":
        file.unlink()
    else:
        file.write_text("Not a database at all, but a long letter.")
    shared_app.reset()
    assert shared_app.app.test_client().get("/health").status_code == 200


def test_a_database_that_was_left_open_is_not_used_again(shared_app):
    shared_app.reset()
    file = shared_app.settings.database_file
    with closing(sqlite3.connect(file)) as left_open:
        left_open.execute("SELECT * FROM games")
        shared_app.reset()
    assert shared_app.settings.database_file != file
