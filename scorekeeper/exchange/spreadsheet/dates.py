"""Reads dates in any usual spelling. Whether 3/4 is March or April is decided once for a file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache

from scorekeeper.exchange.spreadsheet.cells import number_in
from scorekeeper.exchange.spreadsheet.headings import folded

# Month names in English, French, German, Spanish, Italian, Portuguese, Dutch, the Nordic languages,
# Polish and Russian. A prefix of three or more letters is accepted if it fits only one month.
_MONTH_NAMES = (
    "january janvier janner enero gennaio janeiro januari stycznia styczen января январь",
    "february fevrier febrero febbraio fevereiro februari lutego luty февраля февраль",
    "march mars marz maerz mrz marzo marco maart mrt marts marca marzec марта",
    "april avril abril aprile kwietnia kwiecien апреля апрель",
    "may mai mayo maggio maio mei maj maja мая май",
    "june juin juni junio giugno junho czerwca czerwiec июня июнь",
    "july juillet juli julio luglio julho lipca lipiec июля июль",
    "august aout agosto augustus augusti sierpnia sierpien августа",
    "september septembre septiembre setiembre settembre setembro wrzesnia сентября сентябрь",
    "october octobre oktober octubre ottobre outubro pazdziernika октября октябрь",
    "november novembre noviembre novembro listopada ноября ноябрь",
    "december decembre dezember diciembre dicembre dezembro desember grudnia декабря декабрь",
)
MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in folded(names).split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"  # The start of both "juin" and "juillet".
}

_TIME = re.compile(r"t?(?<!\d)\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([ap]\.?m\.?)? ?(z|[+-]\d\d:?\d\d)?")
_NUMERIC = re.compile(r"(?<![\d/.])(\d{1,4})( ?[-/.] ?)(\d{1,2})\2(\d{1,4})(?![\d/])")
_SPACED = re.compile(r"(\d{1,4})( )(\d{1,2}) (\d{1,4})")
_EASTERN = re.compile(r"(\d{4}) ?[^\x00-\x7f]{1,3} ?(\d{1,2}) ?[^\x00-\x7f]{1,3} ?(\d{1,2})")
_DAY = r"(?<!\d)(?P<day>\d{1,2})(?:st|nd|rd|th|er|o)?"
_MONTH = r"(?P<month>[^\W\d]{3,})"
_GAP = r"[ ,./-]*(?:(?:of|de|del) )?"
_YEAR = r"['’]?(?P<year>\d{4}|\d\d)(?!\d)"
_WORDED = (
    re.compile(rf"(?<!\d)(?P<year>\d{{4}}){_GAP}{_MONTH}{_GAP}{_DAY}(?!\d)"),
    re.compile(rf"{_MONTH}{_GAP}{_DAY}[ ,./-]+{_YEAR}"),
    re.compile(rf"{_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}"),
)
# Spreadsheets store a date as the number of days since this one. The range covers 1954 to 2064.
_DAY_ZERO, _SERIALS = date(1899, 12, 30), range(20_000, 60_000)
# A Unix time in seconds or milliseconds, from 2001 to 2033.
_UNIX_TIME = re.compile(r"(1\d{9})(\d{3})?(\.\d+)?")
_ABOUT_THE_FILE = re.compile(
    r"^# |export|print|updated|created|generated|saved|modified|as of|since|through", re.I
)
_LEAP_YEAR = 2000
CERTAIN = ""
# When year, month and day each have a column, they are joined in this order.
DATE_PARTS = {"year": 1, "month": 2, "day": 3}

Readings = Mapping[str, date]


def _day(year: str, month: int | str, day: str) -> date | None:
    if len(year) not in (2, 4):
        return None
    full = int(year) if len(year) == 4 else int(year) + (1900 if int(year) >= 50 else 2000)
    try:
        return date(full, int(month), int(day)) if 1900 <= full < 2200 else None
    except ValueError:
        return None


def _possible(readings: Mapping[str, date | None]) -> Readings:
    return {order: day for order, day in readings.items() if day}


@lru_cache(maxsize=20_000)
def date_in(text: str) -> Readings | None:
    """Returns the dates that the text could mean, keyed by field order, such as "day-first".

    The result is None for text that doesn't look like a date, and empty for an impossible date.
    """
    if len(text) > 200 or not re.search(r"\d", text):
        return None
    plain = _TIME.sub(" ", re.sub("[−–—\u2010]", "-", folded(text))).strip()
    if parts := _NUMERIC.search(plain) or _SPACED.fullmatch(plain):
        first, mark, second, third = parts.groups()
        if len(first) == 4:
            return _possible({CERTAIN: _day(first, second, third)})
        readings = {
            "day-first": _day(third, second, first),
            "month-first": _day(third, first, second),
        }
        if mark == "-" and len(third) == len(second) == 2:
            readings["year-first"] = _day(first, second, third)
        return _possible(readings)
    if eastern := _EASTERN.search(plain):
        return _possible({CERTAIN: _day(*eastern.groups())})
    for pattern in _WORDED:
        for words in pattern.finditer(plain):
            if month := MONTHS.get(words["month"]):
                return _possible({CERTAIN: _day(words["year"], month, words["day"])})
    return {} if re.fullmatch(rf"{_DAY}{_GAP}{_MONTH}{_GAP}\d{{4}}", plain) else None


def numbered_day(text: str) -> date | None:
    """Reads a date that has lost its format, such as 45852, 20250714 or 1752521400."""
    if (number := number_in(text)) is None:
        return None
    if int(number) in _SERIALS:
        return _DAY_ZERO + timedelta(int(number))
    if stamp := _UNIX_TIME.fullmatch(digits := str(number)):
        return date(1970, 1, 1) + timedelta(seconds=int(stamp[1]))
    return _day(digits[:4], digits[4:6], digits[6:]) if re.fullmatch(r"\d{8}", digits) else None


@lru_cache(maxsize=20_000)
def is_date(text: str) -> bool:
    return date_in(text) is not None or numbered_day(text) is not None


def kind_of(cell: str) -> str:
    """Returns "date", "number" or "words" for a cell, or "" if it is empty."""
    if is_date(cell):
        return "date"
    return "number" if number_in(cell) is not None else "words" if cell else ""


@lru_cache(maxsize=1_000)
def without_time(text: str) -> str:
    """Returns a date's text without its time of day, so that times on one day compare equal."""
    return str(numbered_day(text) or _TIME.sub("", text.lower()))


def date_among(cells: Sequence[str]) -> str:
    """Returns the first cell that is a date, or "" if there is none.

    Also returns "" if the date is about the file instead of a game, as in "Exported 3/4/2025".
    """
    return "" if _ABOUT_THE_FILE.search(" ".join(cells)) else next(filter(names_a_day, cells), "")


def names_a_day(text: str) -> bool:
    """Returns whether the text is a date, with or without its year."""
    return is_date(with_year(text, _LEAP_YEAR))


def with_year(text: str, year: int | None) -> str:
    """Adds the year to a date that has none, such as "7/14". Other text is unchanged."""
    if year is None or is_date(text):
        return text
    short = re.search(r"(?<![\d/.-])\d\d?([-/.])\d\d?(?=\.?$)", text)
    whole = f"{text[: short.end()]}{short[1]}{year}" if short else f"{text} {year}"
    return whole if date_in(whole) else text


def possible_days(texts: Iterable[str], order: str = "") -> dict[str, Readings]:
    """Maps each written date to the days that it could mean, keyed by orders such as "day-first".

    A date that can be read only one way decides the order for all. Text that isn't a date is left
    out, and an impossible date, such as 31 February, has no days.
    """
    found: dict[str, Readings] = {}
    for text in texts:
        if day := numbered_day(text):
            found[text] = {CERTAIN: day}
        elif (readings := date_in(text)) is not None:
            found[text] = readings
    fitting = [{*readings} for readings in found.values() if readings and CERTAIN not in readings]
    orders = {order} if order else set.intersection(*fitting) if fitting else set()
    # A date that doesn't fit the file's order keeps its own readings.
    return {
        text: {key: day for key, day in readings.items() if key in orders} or readings
        for text, readings in found.items()
    }
