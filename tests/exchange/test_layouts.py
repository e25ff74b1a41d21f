"""What the reader makes of each layout, and what it refuses."""

import pytest

from tests.exchange.layouts import LAYOUTS, NIGHTS, ONE, SOLO
from tests.exchange.readings import read, told


@pytest.mark.parametrize(("sheet", "games"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_layout_gives_its_games_and_no_false_alarm(sheet, games):
    reading = read(sheet)
    assert told(reading) == games
    assert reading.warnings == []


@pytest.mark.parametrize(("sheet", "games"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_title_and_letter_case_change_nothing(sheet, games):
    reading = read(f"Our family's scores | | {sheet.upper()} | ".replace("| |", "|  |"))
    assert [game.upper() for game in told(reading)] == [game.upper() for game in games]


def test_rounds_are_kept_apart_and_final_totals_are_marked():
    [by_round] = read("Round,Pat,Kim | 1,1200,-50 | 2,1100,1800").games
    [final] = read("Team,Score,Team,Score | Pat,2300,Kim,1750").games
    assert (by_round.rounds, by_round.final_only) == (((1200, -50), (1100, 1800)), False)
    assert (final.rounds, final.final_only) == (((2300, 1750),), True)


def test_the_place_and_the_note_come_along():
    [game] = read("Team,Score,Team,Score,Where,Comments | Pat,2300,Kim,1750,Cabin,Snowed in").games
    assert (game.place, game.note) == ("Cabin", "Snowed in")


@pytest.mark.parametrize(
    ("sheet", "games", "warning"),
    [
        (
            "Round,Pat,Kim | 1,1200,-50 | 2,1100,1800 | Total,2300,1570",
            SOLO,
            "Row 4, column C: the sheet’s total for “Kim” is 1,570, but the points add up to 1,750",
        ),
        ("Name,R1,R2,Total | Pat,1200,1100,2300 | Kim,-50,1800,1850", SOLO, "is 1,850, but"),
        ("Round,Pat,Kim | 1,1200,-50 | 2,1100,1800 | Total,2300,1800", SOLO, "is 1,800, but"),
        ("Round,Pat,Kim | 1,1200, | 2,1100,1750", SOLO, "no points for “Kim” in round 1"),
        ("Game,Pat,Kim,Lou,Jo | 1,2300,1750,2300,1750", ONE, "taken as partners"),
        ("Game,Name,Score | 1,Pat,2300 | 1,Lou,2300 | 1,Kim,1750 | 1,Jo,1750", ONE, "as partners"),
        ("7/14,Pat,Kim | Round 1,2300,1750", SOLO, "“7/14” is not a whole date"),
        ("Date,Pat,Kim | Easter 1998,2300,1750", SOLO, "“Easter 1998” is not a whole date"),
        ("Team,Score,Team,Score | Pat,2300,Kim,1750 | Jo,1000,Bye,0", SOLO, "a bye is no game"),
        (
            "Team,Score,Team,Score | Pat,2300,Kim,1750 | Pat,,Jo,",
            SOLO,
            "Row 3: this match has no points",
        ),
        (
            "Game,Team,Player,Score | 1,A,Pat,2000 | 1,A,Lou,300 | 1,B,Kim,1750 | 1,B,Jo,",
            ["A 2300, B 1750"],
            "added together",
        ),
    ],
)
def test_what_is_worth_a_second_look_is_said(sheet, games, warning):
    reading = read(sheet)
    assert told(reading) == games
    [said] = reading.warnings
    assert warning in said


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("Round,Pat,Kim | 1,1200,about 50 | 2,5,5", "Row 2, column C: “about 50” is not a whole"),
        ("Round,Ann,Bo | 1,100,lots", "Row 2, column C: “lots” is not a whole"),
        ("Round,Pat,Kim,Jo | 1,90,80,700 | 2,60,70,lots | 3,5,5,?", "Row 3, column D: “lots”"),
        ("Round,Name,Score | 1,Pat,100 | 1,Kim,lots | 2,Pat,few | 2,Kim,?", "Row 3, column C"),
        ("Name,R1,R2,R3 | Pat,100,lots,200 | Kim,300,few,400", "“lots” is not a whole"),
        ("Team 1,Score 1,Team 2,Score 2 | Pat,100,Kim,lots", "Row 2, column D: “lots”"),
        (
            "Date,Pat,Kim | 2023-03-18,600,700 | 2023-03-19,lots,few | 2023-03-20,500,400",
            "Row 3, column B: “lots”",
        ),
        ("Winners,Losers,Score | Pat,Kim,2300-1750", "column C: “2300-1750” is two scores"),
        ("Round,Pat,Kim | 1,1200,50 | 2,12.5,5", "Row 3, column B: “12.5” is not a whole"),
        ("Round,Pat,Kim | 1,1200,50 | 2,#REF!,#REF! | 3,5,5", "Row 3, column B: “#REF!”"),
        ("Round,Pat,Kim | 1,1200,50 | 2,1000000,5", "beyond the limit"),
        ("Round,Pat,Kim | 1,1,200,50", "Row 2: This row has more cells"),
        ('Round,Pat,Kim | 1,100,50 | 2,"100,50 | 3,5,5', "Row 3: A quotation mark"),
        ("Round,Pat,Kim | Round 1,1200,50 | Pizza,20,30", "“Pizza” is neither a round nor"),
        ("Round,Pat,Kim | 1,1200,50 | 2,100,50 | ,70,80", "no round beside them"),
        ("Round,Pat & Jo,Kim & Jo | 1,1200,50", "has “Jo” in it twice"),
        ("Round,Pat,Kim | 1,100,50 | 2,60,70 | 2,60,70", "Is this row here twice?"),
        (",Pat,Kim | Round 1,, | Clean books,2,1 | Cards,300,200", "seems to be a count"),
        ("Game,Round,Name,Score | 1,1,Pat,50 | 1,1,Kim,60 | 1,2,Pta,70 | 1,2,Kim,80", "no row for"),
        ("Game,Round,Name,Score | 1,1,Pat,50 | 2,1,Kim,60", "only one side"),
        ("Team 1,Score 1,Team 2,Score 2 | Pat,,Kim,60 | Pat,50,Kim,60", "no points for “Pat”"),
        (
            "Team 1,Score 1,Team 2,Score 2 | Pat,50,Kim,60 | ,50,Kim,60",
            "Row 3, column A: There is no name",
        ),
        ("Date,Score 1,Team 2,Score 2 | 2023-03-18,50,Kim,60 | 2023-03-19,50,Jo,60", "one side"),
        ("Team,Opponent,Score | Pat,Kim,600 | Jo,Lou,700", "the points of “Opponent”"),
        ("Date,Pat,Kim | 2023-02-30,600,700", "“2023-02-30” is not a date"),
        ("Game,Round,Score | 1,1,600 | 1,2,700", "says who played"),
        ("Name,Score | " + " | ".join(f"P{c},{100 + 5 * ord(c)}" for c in "abcdefg"), "6 sides"),
        ("Round,Pat,Kim | " + " | ".join(f"{n},100,200" for n in range(1, 52)), "50 rounds"),
        ("Pat,Kim, | 0,0,Total | 0,0,", "blank score sheet"),
        ("P1,P2,P1 rating,P2 rating | Pat,Kim,1390,1865", "are not scores"),
        (f"Round,Pat,{'K' * 61} | 1,100,200", "at most 60 characters"),
        ("Team 1,Score 1,Team 2,Score 2", "No games were found"),
        ("", "empty"),
    ],
)
def test_what_cant_be_read_is_refused_with_its_place(sheet, message):
    reading = read(sheet)
    assert reading.games == []
    assert message in str(reading.problem)


def test_zeros_after_the_last_round_played_are_not_rounds():
    [game] = read("Round,Pat,Kim | 1,0,0 | 2,2300,1750 | 3,0,0 | Total,2300,1750").games
    assert game.rounds == ((0, 0), (2300, 1750))


def test_players_who_only_tie_are_not_partners():
    [game] = read("Game,Pat,Kim,Lou,Jo | 1,2300,2300,1750,900").games
    assert game.totals == [2300, 2300, 1750, 900]


def test_a_player_who_joins_after_hundreds_of_games_is_not_left_out():
    rows = [f"{game},{game % 9 * 100 + 5},{game * 5}," for game in range(1, 500)]
    games = told(read(" | ".join(["Game,Pat,Kim,Jo", *rows, "500,100,200,300"])))
    assert (len(games), games[-1]) == (500, "Pat 100, Kim 200, Jo 300")


@pytest.mark.parametrize(
    "sheet",
    [
        "Round,Pat,Kim | 1,1200,-50 | Round,Pat,Kim | 2,1100,1800",
        ",Pat,Kim | Round 1,1200,-50 | ,Pat,Kim | Round 2,1100,1800",
        "Game,Round,Name,Score | 1,1,Pat,1200 | Game,Round,Name,Score | 1,1,Kim,-50"
        " | 1,2,Pat,1100 | 1,2,Kim,1800",
    ],
)
def test_headings_written_again_in_mid_game_do_not_split_it(sheet):
    assert told(read(sheet)) == SOLO


def test_points_brought_forward_are_not_a_game():
    sheet = (
        "Date,Pat,Kim | Brought forward,52000,49000 | 2023-03-18,2300,1750 | 2023-03-25,900,1100"
    )
    assert told(read(sheet)) == NIGHTS
