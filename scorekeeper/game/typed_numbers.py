"""Reads numbers as people write them in a box, cell or file: "1,695", "1 695", "−135", "12+9".

Points are whole, so three digits after a separator are always thousands, never a fraction.
static/components/typed_numbers.js reads a box as `read_sum` does.
"""

import re
import unicodedata
from decimal import Decimal

from scorekeeper.limits import MAX_SUM_LENGTH
from scorekeeper.refusal import Refusal

_MARKS = ",. '"
_WHOLE = "(?:" + "".join(rf"[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+|" for mark in _MARKS) + r"\d+)"
_SUM = re.compile(rf"[+-]? *{_WHOLE}(?: *(?:\+ *-|[+-]) *{_WHOLE})*(?: *\+)?", re.ASCII)
_TERM = re.compile(r"(-?) *(\d[^+-]*)")
# "50 100" may be two figures with the plus left out. "1 500" and "50 000" can only be one number.
_MISSING_PLUS = re.compile(r"[05] [1-9]\d[05]")
_UNSIGNED = re.compile(rf"({_WHOLE})(?:([.,])(\d+))?(e[+-]?\d{{1,2}})?")
_NEGATIVE = re.compile(r"\( ?-?(.+?) ?\)|- ?(.+)|(.+?) ?-")


def _plain(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).replace("’", "'")
    return re.sub("[−–—\u2010]", "-", plain).strip()


def _digits(whole: str) -> str:
    return re.sub(r"\D", "", whole)


def read_sum(text: str, *, cost: bool = False) -> int | None:
    """Parses a number or a sum, such as "12+9", from a form field. Returns None if it is empty.

    Likely typing mistakes are refused: "1.00", "45-" and "50 100". With `cost`, the input is a
    penalty, so the result is positive whether or not a minus sign was typed.
    """
    if not (plain := _plain(text)):
        return None
    if len(plain) > MAX_SUM_LENGTH or not _SUM.fullmatch(plain) or _MISSING_PLUS.search(plain):
        raise Refusal("Type a whole number, or a sum such as 12+9.")
    terms = [int(sign + _digits(whole)) for sign, whole in _TERM.findall(plain)]
    if not cost:
        return sum(terms)
    # "-50+20" means leftovers of 50 and of 20, so both terms count as costs.
    return sum(map(abs, terms)) if plain.startswith("-") else abs(sum(terms))


def read_number(text: str) -> int | float | None:
    """Reads a number that a program saved, such as "1.695,00", "(45)" or "45-".

    Returns None if the text is not a number.
    """
    if len(text) > MAX_SUM_LENGTH:
        return None
    plain = _plain(text).lower().removeprefix("+").lstrip()
    if negative := _NEGATIVE.fullmatch(plain):
        plain = negative[1] or negative[2] or negative[3]
    if not (parts := _UNSIGNED.fullmatch(plain)):
        return None
    whole, point, fraction, exponent = parts.groups("")
    if point and point in whole:
        return None
    if exponent and not point:
        # In "1.695e+03" the separator is a decimal point, not a thousands mark.
        whole, _, fraction = whole.replace(",", ".").partition(".")
    value = Decimal(f"{'-' if negative else ''}{_digits(whole)}.{_digits(fraction) or 0}{exponent}")
    return int(value) if value == value.to_integral_value() else float(value)


def whole_in(value: object) -> int | None:
    """Returns the whole number in a value such as 1500, 1500.0 or "1 500", or else None."""
    if isinstance(value, str) and re.fullmatch(rf"[+-]? ?{_WHOLE}", _plain(value)):
        value = read_number(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None
