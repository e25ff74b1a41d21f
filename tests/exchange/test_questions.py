"""What the reader asks instead of guessing, and how each answer changes the games."""

import pytest

from scorekeeper.exchange.spreadsheet.answers import Answers
from scorekeeper.exchange.spreadsheet.reading import read_spreadsheet
from scorekeeper.game.presets import preset
from scorekeeper.game.rules import Rules
from tests.exchange.layouts import ASKED_ABOUT, NIGHTS, ONE, SOLO
from tests.exchange.readings import read, shown, told

FOUR = "1000,300 | 200,900 | 900,100 | 200,450"
OTHER_FOUR = "500,100 | 100,600 | 200,50 | 100,350"
BOTH = [*SOLO, "Pat 900, Kim 1100"]
NUMBERED = "Round,Pat,Kim | 1,1200,-50 | 2,1100,1800"


def answered(sheet, *values):
    """Reads a sheet, giving these answers to its questions in turn."""
    content, answers = sheet.replace(" | ", "\n").encode(), Answers()
    for value in values:
        question = read_spreadsheet(content, answers).questions[0]
        answers = {c.value: c for c in question.choices}[value].added_to(answers)
    return told(read_spreadsheet(content, answers))


@pytest.mark.parametrize(
    ("sheet", "answer", "games"),
    [
        ("Date,Pat,Kim | 3/4/2023,2300,1750", "day-first", [f"2023-04-03: {SOLO[0]}"]),
        ("Date,Pat,Kim | 3/4/2023,2300,1750", "month-first", [f"2023-03-04: {SOLO[0]}"]),
        ("Date,Pat,Kim | 2123-03-18,2300,1750", "future", [f"2123-03-18: {SOLO[0]}"]),
        ("Pat,Kim | 1200,-50 | 1100,1800", "rounds", SOLO),
        ("Pat,Kim | 2300,1750 | 900,1100", "games", BOTH),
        (f"Pat,Kim | {FOUR} | {OTHER_FOUR}", "4", BOTH),
        ("Round,Pat,Kim | 1,1200,900 | 2,2300,1750", "running", SOLO),
        ("Round,Pat,Kim | 1,1000,800 | 2,1300,950", "points", SOLO),
        ("Name,Books,Stuff | Pat,2000,300 | Kim,1500,250", "points", SOLO),
        ("Name,Books,Stuff | Pat,2400,100 | Kim,1800,50", "minus", SOLO),
        ("Name,Score,Books | Pat,2300,1000 | Kim,1750,500", "ignore", SOLO),
        ("Round,Pat,Kim,Pies | 1,1200,-50,20 | 2,1100,1800,15", "ignore", SOLO),
        ("Game,Pat,Kim,Combined | 1,2300,1750,4050 | 2,900,1100,2000", "ignore", BOTH),
        ("Game,Pat,Kim,Gap | 1,2300,1750,550 | 2,900,1100,-200", "ignore", BOTH),
        ("Team 1,Score 1,Team 2,Score 2,Bonus | Pat,2200,Kim,1750,100", "points:1", SOLO),
        ("Date,Pat,Kim,, | 2023-03-18,2300,1750,Best,2300 | 2023-03-25,900,1100", "ignore", NIGHTS),
        ("North,East,South,West,Score 1,Score 2 | Pat,Kim,Lou,Jo,2300,1750", "across", ONE),
        (
            "Player 1,Player 2,Player 3,Player 4,Score 1,Score 2 | Pat,Lou,Kim,Jo,2300,1750",
            "beside",
            ONE,
        ),
        ("Game,Pat,Kim,Jo | 1,2300,1750,0 | 2,0,900,1100", "absent", [*SOLO, "Kim 900, Jo 1100"]),
        ("Team,Score,Team,Score | Pat,2300,Kim,1750 | Kim,1750,Pat,2300", "once", SOLO),
        ("Round,Pat,Kim | 1,1200,-50 | 3,1100,1800", "rounds", SOLO),
        (f"{NUMBERED} | Total,900,800", "totals", SOLO),
        (f"{NUMBERED} | Player,Wins,Points | Pat,12,90500 | Kim,9,81000", "left-out", SOLO),
        (f"500,700 | {NUMBERED}", "left-out", SOLO),
        ("Round,Pat,Kim | 1,2300, | 2,0,1750 | Total,2300,2750", "totals", SOLO),
        ("Game,Pat,Kim | 1,2303,1750", "figures", ["Pat 2303, Kim 1750"]),
        ("Round,Pat,Kim | 1,23000,1750", "figures", ["Pat 23000, Kim 1750"]),
        (
            "Points,Who,Came first | 2300,Pat,1 | 1750,Kim,0 | 900,Jo,1 | 800,Kim,0 | 700,Pat,0",
            "starts",
            [*SOLO, "Jo 900, Kim 800, Pat 700"],
        ),
    ],
)
def test_what_is_uncertain_is_asked_and_one_answer_settles_it(sheet, answer, games):
    assert answered(sheet, answer) == games


@pytest.mark.parametrize(("sheet", "games"), ASKED_ABOUT.values(), ids=ASKED_ABOUT)
def test_figures_under_unknown_headings_are_guessed_but_asked_about(sheet, games):
    reading = read(sheet)
    assert (shown(reading), reading.questions[0].topic) == (games, "columns")


@pytest.mark.parametrize(
    "between", ["  | ", "Total,2300,1750 | ", ",2300,1750 | ", "Date,Pat,Kim | ", "Game 2 | "]
)
def test_two_games_of_one_evening_are_parted_by_any_sign(between):
    first, second = (" | ,".join(game.split(" | ")) for game in (FOUR, OTHER_FOUR))
    sheet = f"Date,Pat,Kim | 2023-03-18,{first} | {between.replace('  |', ' |')},{second}"
    assert told(read(sheet)) == [f"2023-03-18: {game}" for game in BOTH]


def test_too_many_rounds_are_asked_about_even_after_a_true_answer_and_can_be_parted():
    sheet = f"Pat,Kim | {FOUR} | {OTHER_FOUR}"
    [question] = read(sheet, rows="rounds").questions
    assert "has 8 rounds" in question.cause
    assert told(read(sheet, rows="rounds", marks={"6": "start"})) == BOTH


def test_the_chosen_rules_say_how_many_rounds_a_game_may_have():
    rows = [f"{n},{n * 7 % 5}05,{n * 3 % 4}10" for n in range(1, 6)]
    content, data = "\n".join(["Round,Pat,Kim", *rows]).encode(), preset("standard").as_data()
    to_a_target = Rules.model_validate(data | {"end": {"target": 10_000}})
    assert not read_spreadsheet(content).is_sure
    assert read_spreadsheet(content, rules=to_a_target).is_sure


def test_a_blank_row_in_mid_game_is_asked_about_and_can_be_bridged():
    sheet = "Pat,Kim | 1000,300 | 200,900 |  | 900,100 | 200,450"
    assert read(sheet).questions[0].topic == "rows"
    assert told(read(sheet, marks={"5": "round"}, rows="rounds")) == SOLO
    assert told(read(f"{sheet} | 2300,1750")) == SOLO


def test_a_choice_that_cant_be_read_is_not_offered():
    sheet = "Game,Al,Bo,Cy,Di,Ed,Flo,Gus | 1,900,800,0,0,0,0,0 | 2,0,700,600,500,450,550,650"
    [question] = [each for each in read(sheet).questions if each.topic == "zeros"]
    assert [choice.value for choice in question.choices] == ["absent"]


def test_games_side_by_side_can_be_parted_by_a_column():
    sheet = "Round,Pat,Kim,Lou,Jo | 1,1200,-50,500,900 | 2,1100,1800,400,200"
    assert told(read(sheet, marks={"D": "start"})) == [*SOLO, "Lou 900, Jo 1100"]


def test_an_answer_about_a_column_can_be_kept_to_one_kind_of_table():
    sheet = "Round,Pat,Kim,Jo | 1,2300,1750,600 | Team,Score,Team,Score | Pat,900,Kim,1100"
    assert told(read(sheet, columns={"D@1": "ignore"})) == BOTH


def test_partners_with_equal_points_can_be_kept_apart():
    [game] = read("Game,Pat,Kim,Lou,Jo | 1,2300,1750,2300,1750", partners="alone").games
    assert len(game.sides) == 4
