import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from scorekeeper.home import copier as copying
from scorekeeper.home import copies
from scorekeeper.home.copier import Copier
from scorekeeper.home.copies import Copy, copies_in, worth_keeping
from scorekeeper.home.second_folder import name_second_folder
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db
from scorekeeper.store.ending_groups import delete_group
from scorekeeper.store.groups import add_group
from tests.fixtures.apps import new_game, totals


@pytest.fixture
def copier(app, settings):
    made = Copier(app.extensions["database file"], settings.data, app.config["MARK"])
    app.extensions["copier"] = made
    yield made
    made.close()


@pytest.fixture
def stick(tmp_path, settings):
    (folder := tmp_path / "USB stick").mkdir()
    name_second_folder(settings.data, f' "{folder}" ')
    return folder


def games_copied(folder):
    return [copy.games for copy in copies_in(folder)]


def test_a_copy_follows_play_once_it_is_quiet(copier, settings, group, stick, monkeypatch):
    new_game(group, totals((5, 10)))
    copier.copy_if_due()
    assert copier.last() is None
    monkeypatch.setattr(copying, "QUIET_SECONDS", 0)
    copier.copy_if_due()
    for folder in (settings.data / "copies", stick):
        [file] = folder.iterdir()
        with closing(sqlite3.connect(file)) as copy:
            assert copy.execute("SELECT totals FROM games").fetchall() == [("[5, 10]",)]
        assert file.stat().st_mode & 0o077 == 0


def test_nothing_is_copied_again_unless_it_changed(app, copier, settings, group):
    new_game(group)
    copier.copy_now()
    Copier(app.extensions["database file"], settings.data, app.config["MARK"]).close()
    assert games_copied(settings.data / "copies") == [1]
    new_game(group)
    copier.copy_now()
    assert games_copied(settings.data / "copies") == [2, 1]


def test_a_save_does_not_wait_for_a_copy(copier, group, monkeypatch):
    half_way, saved = threading.Event(), threading.Event()

    def slow_copy(source, draft):
        def stall(*_):
            half_way.set()
            assert saved.wait(60)

        with closing(sqlite3.connect(draft)) as copy:
            source.execute("BEGIN").execute("SELECT * FROM games").fetchall()
            source.backup(copy, pages=1, progress=stall)
            source.rollback()

    monkeypatch.setattr(copies, "copy_and_check", slow_copy)
    (thread := threading.Thread(target=copier.copy_now)).start()
    assert half_way.wait(60)
    new_game(group)
    saved.set()
    thread.join()
    assert copier.last().games == 0
    copier.copy_now()
    assert copier.last().games == 1


@pytest.mark.sweep
def test_ten_years_of_evenings_thin_to_days_months_and_years():
    kept, day = [], datetime(2020, 1, 1, 20)  # noqa: DTZ001
    for number in range(1, 7305):  # Two a day, to the end of 2029.
        made = day + timedelta(days=(number - 1) // 2, hours=1 - number % 2)
        kept = [Copy(Path(), made, number, "a", number), *kept]
        kept = sorted(worth_keeping(kept), key=lambda copy: -copy.number)
    days = [f"{copy.made:%F}" for copy in kept]
    assert days[:4] == ["2029-12-30", "2029-12-30", "2029-12-29", "2029-12-28"]
    assert days[14:17] == ["2029-12-17", "2029-11-30", "2029-10-31"]
    assert days[25:] == ["2029-01-31", *(f"{year}-12-31" for year in range(2028, 2019, -1))]


def test_an_emptied_database_never_pushes_out_the_last_good_copy(copier, settings, group, stick):
    new_game(group)
    copier.copy_now()
    delete_group(group)
    for _ in range(5):
        add_group()
        copier.copy_now()
    assert games_copied(settings.data / "copies") == games_copied(stick) == [0, 0, 0, 1]


def test_a_damaged_database_is_never_copied(copier, settings, group, monkeypatch):
    new_game(group)
    copier.copy_now()
    new_game(group)
    # As if it were too large to be checked, other than by its copy.
    monkeypatch.setattr("scorekeeper.store.database_file.SMALL_BYTES", 0)
    with closing(sqlite3.connect(settings.database_file)) as database, database:
        database.execute("UPDATE games SET rules_text = zeroblob(9)")
    copier.copy_now()
    assert [path.name for path in (settings.data / "copies").iterdir()] == [copier.last().path.name]
    assert (copier.last().games, copier.copy_if_due()) == (1, False)


def test_other_files_in_the_second_folder_are_left_alone(copier, group, stick):
    theirs = [f"scorekeeper-2001-01-01-120{n}-3-games-0123abcd-{n}.sqlite3" for n in range(6)]
    for name in (*theirs, "letter.txt"):
        (stick / name).write_text("Not ours")
    copier.copy_now()
    assert len(list(stick.iterdir())) == 8


def test_the_group_s_page_says_when_and_warns_until_copies_work(copier, keeper, group, stick):
    def page():
        db.session.rollback()
        return "".join(keeper.get(f"/groups/{group.id}{page}").text for page in ("", "/settings"))

    assert "first copy" in page()
    stick.rmdir()
    copier.copy_now()
    assert (copier.last().when in page(), "reaching the second folder" in page()) == (True, True)
    assert not stick.exists()
    stick.mkdir()
    copier.copy_now()
    assert ('role="alert"' in page(), games_copied(stick)) == (False, [0])
    shutil.rmtree(folder := copier.last().folder)
    folder.write_text("In the way")
    new_game(group)
    copier.copy_now()
    assert "Copies are failing" in page()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("/no/such/stick", "no such folder"), ("copies", "whole path"), ("{data}", "outside")],
)
def test_a_second_folder_that_cannot_work_is_refused(settings, typed, cause):
    with pytest.raises(Refusal, match=cause):
        name_second_folder(settings.data, typed.format(data=settings.data))
