import json

import pytest

from scorekeeper.cli import main
from scorekeeper.exchange.exporting import games_of
from scorekeeper.store import groups
from scorekeeper.store.database import db

SHEET = (
    "3/4/2023,Pat & Lou,The Aces,Minutes\n"
    "Round 1,1200,(50),25\nRound 2,1100,1800,15\nTotal,2300,1570,"
)


@pytest.fixture
def run(settings, tmp_path, capsys):
    def run(*options, sheet=SHEET):
        (file := tmp_path / "scores.csv").write_text(sheet)
        code = main(["import", str(file), "--data", str(settings.data), *options])
        printed = capsys.readouterr()
        return printed.err if code else printed.out

    return run


def stored(group):
    db.session.rollback()
    return [(game.names, game.totals, game.rules) for game in games_of(group)]


def test_a_dry_run_prints_the_games_and_needs_no_database(run, tmp_path):
    unused = tmp_path / "unused"
    report = json.loads(run("--dry-run", "--json", "--dates", "day-first", "--data", str(unused)))
    assert report["games"] == [
        {
            "date": "2023-04-03",
            "sides": [{"players": ["Pat", "Lou"]}, {"name": "The Aces", "players": []}],
            "totals": [2300, 1750],
            "rounds": [[{"total": 1200}, {"total": -50}], [{"total": 1100}, {"total": 1800}]],
        }
    ]
    assert report["ignored_columns"] == ["Minutes"]
    assert "is 1,570, but the points add up to 1,750" in report["warnings"][0]
    assert not unused.exists()


def test_a_question_names_the_options_that_answer_it(run):
    message = run("--dry-run")
    assert "--dates day-first   3 April 2023" in message
    assert "--dates month-first   4 March 2023" in message


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--column", "D=pionts"], 'Did you mean "points"?'),
        (["--column", "Z=points"], 'This file has no "Z"'),
        (["--column", "D=points:x"], "the number of a side"),
        (["--column", "D"], 'needs an "="'),
        (["--skip-tab", "Old"], 'This file has no "Old"'),
        (["--group", "Nobody"], "No group has that id or name"),
        (["--player", "Pat=Nobody"], "no player called “Nobody”"),
        (["--mark", "40=skip"], 'This file has no "40"'),
        (["--mark", "2=totl"], 'Did you mean "total"?'),
        (["--cell", "two=5"], "is not a cell"),
        (["--year", "23"], "--year: 23 is not between"),
        (["--undo"], "has no import from"),
    ],
)
def test_an_option_that_fits_nothing_is_refused(run, group, options, message):
    assert message in run("--dates", "day-first", *options)
    assert stored(group) == []


def test_an_import_is_stored_once_and_can_be_undone(run, group, game):
    options = ("--dates", "day-first", "--player", "Lou=Bo", "--rules", "progressive")
    assert "Would add 1 game to The Smiths" in run(*options, "--dry-run", "--group", group.id)
    assert len(stored(group)) == 1
    assert "Added 1 game to The Smiths" in run(*options)
    assert "Added 0 games" in run(*options)
    assert stored(group)[0] == (["Pat & Bo", "The Aces"], [2300, 1750], "Progressive")
    assert "Removed 1 game" in run("--undo")
    assert len(stored(group)) == 1


def test_with_several_groups_one_must_be_named(run, group):
    other = groups.add_group("The Joneses")
    assert other.id in run("--dates", "day-first")
    run("--dates", "day-first", "--group", "the joneses")
    assert (len(stored(group)), len(stored(other))) == (0, 1)


def test_a_layout_is_stated_by_options_and_remembered_by_the_group(run, group, game):
    sheet = "Round,Annie,Kim\n1,700,650\n2,1500,500\n3,1400,1200\n4,2300,1750\n"
    question = run(sheet=sheet)
    assert "--figures running" in question
    assert "A game is then: Annie 2,300, Kim 1,750" in question
    run("--figures", "running", "--player", "Annie=Ann", sheet=sheet)
    assert "Added 1 game" in run(sheet=sheet + "1,100,200\n2,300,250\n")
    assert stored(group)[1][:2] == (["Ann", "Kim"], [300, 250])
    assert "--figures running" in run("--afresh", sheet=sheet)
    stated = ["--headings", "0", "--last-row", "1", "--column", "B=points:2", "--column=D=points:1"]
    assert "Pat 90, Kim 70" in run("--dry-run", *stated, sheet="Pat,70,Kim,90\nodds,1,ends,2")


def test_the_lowest_total_can_be_made_the_winner(run):
    report = json.loads(run("--dry-run", "--json", "--wins", "lowest", sheet="Pat,Kim\n30,75\n"))
    assert report["games"][0]["totals"] == [-30, -75]


@pytest.mark.parametrize("dry_run", [[], ["--dry-run"]])
def test_a_guess_is_printed_with_options_that_work_and_is_not_stored(run, group, dry_run):
    sheet = "Pat,Kim,Pies\n" + "".join(
        f"{n * 7 % 9}05,{n * 4 % 7}10,{n % 3}\n" for n in range(2, 10)
    )
    message = run(*dry_run, sheet=sheet)
    assert message.startswith("scorekeeper: Nothing was stored")
    assert "The best reading has 2 games" in message
    assert stored(group) == []
    options = ["--column C=ignore", "--rounds-a-game 4"]
    assert all(option in message for option in options)
    assert "Added 2 games" in run(*" ".join(options).split(), sheet=sheet)


def test_a_fully_stated_reading_is_stored_whatever_its_figures(run, group):
    sheet = "2023-03-18,Pat,Kim,31,74\n"
    columns = ("A=date", "B=players:1", "C=players:2", "D=points:1", "E=points:2")
    assert "not sure" in run("--headings", "0", sheet=sheet)
    stated = ["--headings=0", "--rows=games", *(f"--column={each}" for each in columns)]
    assert "Added 1 game" in run(*stated, sheet=sheet)


def test_a_mended_figure_is_offered_as_a_correction(run, group):
    run(sheet="Game,Pat,Kim\n1,2300,1570\n")
    message = run(sheet=(mended := "Game,Pat,Kim\n1,2300,1750\n"))
    assert "Stored:  No date     Pat 2,300, Kim 1,570" in message
    assert "Corrected 1 game" in run("--corrections", "replace", sheet=mended)
    assert [game[1] for game in stored(group)] == [[2300, 1750]]
