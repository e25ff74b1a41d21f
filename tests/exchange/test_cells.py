from datetime import date

import pytest

from scorekeeper.exchange.spreadsheet.answers import Answers
from scorekeeper.exchange.spreadsheet.cells import read_points
from scorekeeper.exchange.spreadsheet.checks import settle_dates
from scorekeeper.exchange.spreadsheet.grid import Tab
from scorekeeper.exchange.spreadsheet.questions import Findings, Question
from scorekeeper.exchange.spreadsheet.side_cells import read_side
from scorekeeper.game.table import Side
from scorekeeper.refusal import Refusal

NUMBERS = {
    1695: "1695|1,695|1.695|1 695|1\u00a0695|1\u202f695|1'695|1695.0|1,695.00|1.695,00|1695,0|+1695"
    "|1.695E+03|\uff11\uff16\uff19\uff15|١٦٩٥|1695 pts|1480+215|'1695|01695",
    -45: "-45|(45)|−45|–45|45-|- 45|( 45 )|(-45)|-45.00|\u200e-45",
    -1200: "(1,200)|-1.200|1 200-",
    0: "0|00|-0|0.00|0,000",
}


@pytest.mark.parametrize(
    ("text", "points"), [(text, n) for n, texts in NUMBERS.items() for text in texts.split("|")]
)
def test_points_in_any_usual_spelling(text, points):
    assert read_points(text) == points


@pytest.mark.parametrize(
    "text",
    [
        "16,95",
        "1.69",
        "1,695.500",
        "12 34",
        "8410-7935",
        "1_000",
        "nan",
        "1e99",
        "5%",
        "(45",
        "1O0",
    ],
)
def test_what_is_not_whole_points_is_refused(text):
    with pytest.raises(Refusal, match=r"whole number|limit"):
        read_points(text)


def days(*texts):
    findings = Findings(Answers())
    settled = settle_dates(dict.fromkeys(texts, (Tab(), 2)), findings)
    for reason in filter(None, (findings.problem, *findings.questions)):
        raise reason
    return list(settled.values())


@pytest.mark.parametrize(
    "text",
    [
        "2025-07-14",
        "2025/7/14",
        "2025.07.14",
        "7/14/2025",
        "14/07/2025",
        "14.7.25",
        "7-14-25",
        "14. 7. 2025",
        "20250714",
        "45852",
        "45852.75",
        "2025-07-14T19:30:00Z",
        "2025-07-14 19:30",
        "7/14/2025 7:30 PM",
        "14 Jul 2025",
        "14-Jul-25",
        "14JUL2025",
        "July 14, 2025",
        "Monday, July 14th 2025",
        "the 14th of July, 2025",
        "Jul. 14 '25",
        "2025 Jul 14",
        "Mon 7/14/25",
        "lun. 14 juil. 2025",
        "14. Juli 2025",
        "14 de julio de 2025",
        "14 luglio 2025",
        "14 de julho de 2025",
        "14 lipca 2025",
        "14 июля 2025",
        "2025年7月14日",
        "2025년 7월 14일",
        "Game 3: 7/14/2025",
        "Game 3 July 14 2025",
        "Game 3 - 7-14-2025",
        "Game 2 14.07.2025",
    ],
)
def test_a_date_in_any_usual_spelling(text):
    assert days(text) == [date(2025, 7, 14)]


def test_one_date_that_can_be_read_only_one_way_settles_the_rest():
    assert days("3/4/2025", "25/4/2025")[0] == date(2025, 4, 3)
    assert days("3/4/2025", "4/25/2025")[0] == date(2025, 3, 4)
    assert days("1/1/2025", "12/31/98") == [date(2025, 1, 1), date(1998, 12, 31)]


@pytest.mark.parametrize(
    "texts", [["3/4/2025"], ["03.04.25"], ["3/4/2025", "25/4/2025", "4/26/2025"], ["24-11-28"]]
)
def test_day_and_month_are_never_guessed(texts):
    with pytest.raises(Question, match=f"Row 2: The date “{texts[0]}” is ambiguous"):
        days(*texts)


@pytest.mark.parametrize("text", ["31/02/2025", "13/13/2025", "14 Brumaire 2025", "7/14/202"])
def test_a_day_that_there_is_not_is_refused(text):
    with pytest.raises(Refusal, match="is not a date"):
        days(text)


@pytest.mark.parametrize(
    ("cell", "side"),
    [
        *(
            (f"Pat{between}Mary Jo", Side(("Pat", "Mary Jo")))
            for between in (" & ", "&", " AND ", "/", " + ", ", ", " - ", " und ", " y ", "\n& ")
        ),
        ("Pat, Jo, and Lou", Side(("Pat", "Jo", "Lou"))),
        ("Mary E Anderson-Lee", Side(("Mary E Anderson-Lee",))),
        ("Bob, Jr. & Sandy", Side(("Bob, Jr.", "Sandy"))),
        ("Jo (Grandma)", Side(("Jo (Grandma)",))),
        ("Aces: Pat & Jo", Side(("Pat", "Jo"), "Aces")),
        ("The Girls", Side((), "The Girls")),
        ("=1+1", Side(("=1+1",))),
    ],
)
def test_who_played(cell, side):
    assert read_side([cell]) == side
