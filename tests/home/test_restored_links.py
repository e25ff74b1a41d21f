"""Going back to a copy changes nobody's access, wherever the newer links can still be read."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from scorekeeper.cli import main
from scorekeeper.home.copier import Copier
from scorekeeper.store import groups, links
from scorekeeper.store.club import nights
from scorekeeper.store.database import db, writing
from scorekeeper.store.ending_groups import delete_group
from scorekeeper.store.models.groups import Role
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing import tables
from scorekeeper.store.playing.arranging import arrange
from scorekeeper.store.playing.seating import seats_of
from scorekeeper.web.home.rescue import rescue_app
from tests.fixtures.apps import new_game, running
from tests.fixtures.nights import new_night
from tests.fixtures.tables import new_table


def make_copy(app, settings):
    db.session.rollback()
    copier = Copier(app.extensions["database file"], settings.data, app.config["MARK"])
    copier.close()
    return copier.last().path


class Story:
    """A copy is made, and then the keeper's link and a game's link are replaced."""

    def __init__(self, settings):
        self.settings = settings
        with running(settings) as app:
            group = groups.add_group("The Smiths")
            game = new_game(group)
            self.game_id = game.id
            self.old = [links.keeper_link(group).token, links.game_link(game, Role.PLAYER).token]
            self.copy = make_copy(app, settings)
            replaced = links.replace_keeper_link(group), links.replace_game_link(game, Role.PLAYER)
            self.new = [link.token for link in replaced]
            links.game_link(new_game(group), Role.PLAYER)

    def restore(self, *words):
        assert main(["restore", *map(str, words), "--data", str(self.settings.data)]) == 0

    def who_gets_in(self):
        with running(self.settings):
            assert not db.session.connection().exec_driver_sql("PRAGMA foreign_key_check").all()
            return [
                token for token in self.old + self.new if links.open_game([token], self.game_id)
            ]

    def damage(self, table):
        with closing(sqlite3.connect(self.settings.database_file)) as database:
            [[page]] = database.execute(
                "SELECT rootpage FROM sqlite_master WHERE name = ?", [table]
            )
            [[size]] = database.execute("PRAGMA page_size")
        with self.settings.database_file.open("r+b") as file:
            file.seek((page - 1) * size)
            file.write(bytes(size))

    def rescue_page(self):
        return rescue_app(self.settings, "is damaged", "key").test_client()


@pytest.fixture
def story(settings):
    return Story(settings)


def test_a_sound_database_keeps_its_links(story, capsys):
    story.restore(story.copy)
    assert story.who_gets_in() == story.new
    assert "Restored 1 game" in (said := capsys.readouterr().out)
    assert "Links are as they were" in said


def test_a_file_from_the_backup_command_changes_no_links(story, settings, tmp_path):
    assert main(["backup", str(tmp_path / "b.sqlite3"), "--data", str(settings.data)]) == 0
    with running(settings):
        newest = links.replace_keeper_link(groups.usual_group()).token
    story.restore(tmp_path / "b.sqlite3")
    story.old.append(story.new[0])
    story.new[0] = newest
    assert story.who_gets_in() == story.new


@pytest.mark.parametrize("by", ["command", "page"])
def test_a_damaged_database_keeps_the_links_that_can_be_read(story, by):
    story.damage("games")
    if by == "command":
        story.restore()
    else:
        assert "new links" not in story.rescue_page().get("/computer/key").text
        story.rescue_page().post("/computer/key")
    assert story.who_gets_in() == story.new


def test_a_newer_copy_has_the_links_of_a_database_that_is_gone(story, settings):
    with running(settings) as app:
        make_copy(app, settings)
    settings.database_file.unlink()
    story.restore(story.copy)
    assert story.who_gets_in() == story.new


def test_a_copy_that_is_newer_than_the_database_keeps_its_own_links(story, settings, tmp_path):
    newer = shutil.move(settings.database_file, tmp_path / "from the other computer.sqlite3")
    story.restore(story.copy)
    story.restore(newer)
    assert story.who_gets_in() == story.new


def test_a_deleted_group_comes_back_with_its_last_links(story, settings):
    with running(settings) as app:
        make_copy(app, settings)
        delete_group(groups.usual_group())
    story.restore(story.copy)
    assert story.who_gets_in() == story.new


def test_the_command_says_when_links_are_lost_and_offers_new_ones(story, capsys):
    story.damage("links")
    story.restore()
    assert story.who_gets_in() == story.old
    offer = capsys.readouterr().out.partition("new links: scorekeeper ")[2].partition("\n")[0]
    assert main(offer.split()) == 0
    assert story.who_gets_in() == []
    story.restore(story.copy)
    assert story.who_gets_in() == []


@pytest.mark.parametrize("answer", [{}, {"new_links": "on"}])
def test_the_page_says_when_links_are_lost_and_offers_new_ones(story, settings, answer):
    settings.database_file.unlink()
    page = story.rescue_page()
    assert "the old one will work again" in page.get("/computer/key").text
    assert "The games are back" in page.post("/computer/key", data=answer).text
    assert story.who_gets_in() == ([] if answer else story.old)


def test_players_who_changed_seats_since_the_copy_are_each_seated_once(story, settings):
    with running(settings) as app:
        table = new_table(groups.usual_group(), ["friend"] * 3)
        tables.take_seat(table, 1, "Dorothy", "her phone")
        copy = make_copy(app, settings)
        arrange(table, ["friend", "person Margaret", "person Dorothy", "friend"])
        moved = seats_of(table)
    story.restore(copy)
    with running(settings):
        assert seats_of(db.session.scalars(select(PlayingTable)).one()) == moved


def test_a_night_and_a_playable_table_keep_their_new_links(story, settings):
    def secrets():
        [table] = db.session.scalars(select(PlayingTable))
        seat = seats_of(table)[0]
        night = nights.last_night(groups.usual_group())
        return [links.night_link(night).token, table.invite, seat.key, seat.holder]

    with running(settings) as app:
        table, night = new_table(groups.usual_group()), new_night(groups.usual_group())
        with writing():
            table.seats = [table.seats[0] | {"open": True}, *table.seats[1:]]
        old, copy = secrets(), make_copy(app, settings)
        links.replace_night_link(night)
        tables.replace_invite(table, table.invite)
        new = secrets()
    story.restore(copy)
    with running(settings):
        assert secrets() == new
    assert not set(old) & set(new)
