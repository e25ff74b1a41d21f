"""The habits of sheets that people really keep, and layouts stated outright."""

import pytest

from tests.exchange.layouts import NIGHTS, ONE, SOLO
from tests.exchange.readings import read, told

MATCHES = ["Al 500, Bo 300", "Cy 600, Di 200", "Al 700, Cy 100", "Bo 900, Di 50"]
SHEETS = {
    "a club's matches under rounds": (
        "Round,Team,Score,Team,Score | 1,Al,500,Bo,300 | 1,Cy,600,Di,200 | 2,Al,700,Cy,100"
        " | 2,Bo,900,Di,50",
        MATCHES,
    ),
    "a tournament with a final": (
        "Round,Winner,Points,Loser,Points | Heat,Al,500,Bo,300 | Heat,Cy,600,Di,200"
        " | Final,Al,700,Cy,100 | Plate,Bo,900,Di,50",
        MATCHES,
    ),
    "a club's tables, a row for each player": (
        "Round,Table,Player,Score | 1,1,Al,500 | 1,1,Bo,300 | 1,2,Cy,600 | 1,2,Di,200 | 2,1,Al,700"
        " | 2,1,Cy,100 | 2,2,Bo,900 | 2,2,Di,50",
        MATCHES,
    ),
    "games side by side under their dates": (
        ",3/18/2023,,3/25/2023, | Round,Pat,Kim,Pat,Kim | 1,1200,-50,500,900 | 2,1100,1800,400,200",
        NIGHTS,
    ),
    "teams named above the table": (
        "Team 1:,Pat & Lou | Team 2:,Kim & Jo | Round,Team 1,Team 2 | 1,1200,-50 | 2,1100,1800",
        ONE,
    ),
    "a card for each player": (
        "Member,Partner,Opponent 1,Opponent 2,Game,Deal 1,Deal 2 | Pat,Lou,Kim,Jo,1,1200,1100"
        " | Lou,Pat,Jo,Kim,1,1200,1100 | Kim,Jo,Pat,Lou,1,-50,1800 | Jo,Kim,Lou,Pat,1,-50,1800",
        ONE,
    ),
    "a column of words that are also ours": (
        "Game,Player,Card backs,Points | 1,Pat,Red,2300 | 1,Kim,Black,1750",
        SOLO,
    ),
    "parts that only an unheaded total explains": (
        "Game,Player,Sevens,Wilds, | 1,Pat,2000,300,2300 | 1,Kim,1500,250,1750",
        SOLO,
    ),
    "seats": ("East,West,West score,East score | Pat,Kim,1750,2300", SOLO),
    "numbered seats": ("Seat 1,Seat 2,Seat 1 points,Seat 2 points | Pat,Kim,2300,1750", SOLO),
    "a heading that only mentions rounds": (
        "Game,Player,Score,Last round,Rounds won | 1,Pat,2300,4,3 | 1,Kim,1750,4,1",
        SOLO,
    ),
    "numbered extras": (
        "Game,Player,Base,Prize 1 name,Prize 2 name,Prize 1 points,Prize 2 points,Total"
        " | 1,Pat,2200,Quick,Tidy,100,,2300 | 1,Kim,1700,Quick,Tidy,,50,1750",
        SOLO,
    ),
    "a database's empty cells": ("Name,Books,Bonus | Pat,2200,100 | Kim,1750,NULL", SOLO),
    "a player called Nan": ("Game,Nan,Kim | 1,2300,1750", ["Nan 2300, Kim 1750"]),
    "a time stamp on each row": (
        "Sent,Game,Name,Score | 1679167800,1,Pat,2300 | 1679167809,1,Kim,1750",
        NIGHTS[:1],
    ),
}


@pytest.mark.parametrize(("sheet", "games"), SHEETS.values(), ids=SHEETS)
def test_a_habit_gives_its_games_with_no_question(sheet, games):
    reading = read(sheet)
    assert (told(reading), reading.warnings) == (games, [])


@pytest.mark.parametrize("sheet", ["Running totals | {}", "{} | Total,2300,1750"])
def test_a_title_or_a_total_shows_running_totals(sheet):
    running = "Round,Pat,Kim | 1,700,650 | 2,1500,500 | 3,1400,1200 | 4,2300,1750"
    assert told(read(sheet.format(running))) == SOLO


def test_where_the_table_is_and_whose_each_column_is_can_be_stated():
    sheet = "Pot,20,Kitty,40 | Foo,Bar,Baz,Qux | 1750,Pat,Kim,2300 | 99,odds,ends,99"
    columns = {"A": "points:2", "Bar": "players:1", "C": "players:2", "D": "points:1"}
    assert told(read(sheet, headings=2, last_row=3, rows="games", columns=columns)) == SOLO


def test_totals_that_run_from_game_to_game_can_be_stated():
    sheet = "Date,Pat,Kim | 2023-03-18,2300,1750 | 2023-03-25,3200,2850"
    assert told(read(sheet, figures="running")) == NIGHTS


def test_standings_are_not_a_game_unless_that_is_said():
    sheet = "Player,Games,Wins,Points | Pat,12,8,2300 | Kim,12,4,1750"
    assert "standings, not games" in str(read(sheet).problem)
    assert told(read(sheet, rows="games")) == SOLO


def test_dates_over_columns_are_not_players():
    assert "says who played" in str(read("2024-01-05,2024-01-12 | 310,280 | 255,340").problem)


def test_a_change_of_partners_begins_another_game():
    sheet = "Team,Score | Pat & Lou,2300 | Kim & Jo,1750 | Pat & Kim,900 | Lou & Jo,1100"
    assert told(read(sheet)) == [*ONE, "Pat & Kim 900, Lou & Jo 1100"]


def test_a_game_with_only_its_totals_filled_in_is_read_from_them():
    sheet = "Game,Player,R1,R2,Total | 1,Pat,1200,1100,2300 | 1,Kim,-50,1800,1750"
    assert told(read(f"{sheet} | 2,Pat,,,900 | 2,Kim,,,1100")) == [*SOLO, "Pat 900, Kim 1100"]


def test_invisible_marks_are_dropped_from_names():
    assert told(read("Game,Pat\u200b,\ufeffKim | 1,2300,1750")) == SOLO


def test_a_year_and_an_occasion_are_kept_in_the_note():
    reading = read("Year,Occasion,Pat,Kim | 2019,Easter,2300,1750 | 2019,Christmas,900,1100")
    assert told(reading) == [*SOLO, "Pat 900, Kim 1100"]
    assert [game.note for game in reading.games] == ["2019\nEaster", "2019\nChristmas"]


@pytest.mark.parametrize("days", [("3/18", "3/25"), ("18 March", "Mar 25"), ("18.3.", "25.3.")])
def test_a_missing_year_can_be_given(days):
    sheet = "Date,Pat,Kim | {},2300,1750 | {},900,1100".format(*days)
    assert told(read(sheet, year=2023)) == NIGHTS


def test_many_warnings_of_one_kind_are_counted_not_listed():
    rows = (f"{game},1,{game * 100}, | {game},2,50,{game * 5}" for game in range(1, 41))
    warnings = read(" | ".join(["Game,Round,Pat,Kim", *rows])).warnings
    assert len(warnings) == 3
    assert warnings[-1].endswith("37 more like this.")
