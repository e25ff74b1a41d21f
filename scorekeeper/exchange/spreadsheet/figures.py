"""Numbers as spreadsheets hold them: 1,695 or 1.695 or 1 695, (45) or −45 or 45-."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from scorekeeper.exchange.spreadsheet.grid import quoted
from scorekeeper.game.words import figure
from scorekeeper.limits import MAX_POINTS
from scorekeeper.refusal import Refusal

# Points are whole, so three digits after a mark are always thousands, never a fraction.
_GROUPED = re.compile(r"([1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"(\d+)(?:[.,](\d+))?(e[+-]?\d{1,2})?")
_SIGNED = re.compile(r"\( ?-?(.+?) ?\)|- ?(.+)|(.+?) ?-")
_SAT_OUT = re.compile(r"x|n/?a|dnp|absent|away|sick|sat out|did(n['’]t| not) play", re.I)
_DRESSING = re.compile(r"^['=]+|[\u200e\u200f]| ?(?:points?|pts?\.?)$")


def _unsigned(text: str) -> Decimal | None:
    if grouped := _GROUPED.fullmatch(text):
        return Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    if plain := _PLAIN.fullmatch(text):
        return Decimal(f"{plain[1]}.{plain[2] or 0}{plain[3] or ''}")
    return None


@lru_cache(maxsize=20_000)
def number_in(text: str) -> int | float | None:
    """None unless the cell is a number, or a sum such as 340+215."""
    if not text or len(text) > 40:
        return None
    plain = re.sub("[−–—\u2010]", "-", unicodedata.normalize("NFKC", text).lower())
    plain = _DRESSING.sub("", plain).removeprefix("+")
    if negative := _SIGNED.fullmatch(plain):
        value = _unsigned(negative[1] or negative[2] or negative[3])
        value = value and -value
    elif (value := _unsigned(plain)) is None and "+" in plain:
        terms = [_unsigned(term.strip()) for term in plain.split("+")]
        value = None if None in terms else sum(filter(None, terms), Decimal(0))
    if value is None:
        return None
    return int(value) if value == value.to_integral_value() else float(value)


def sat_out(text: str) -> bool:
    """Whether this, in place of points, says that there are none."""
    return bool(_SAT_OUT.fullmatch(text))


def read_points(text: str, most: int = MAX_POINTS) -> int:
    value = number_in(text)
    if value is None and text.startswith("="):
        raise Refusal(
            f"The formula {quoted(text)} was saved without its result. "
            "Open the file in your spreadsheet program and save it again."
        )
    if not isinstance(value, int):
        raise Refusal(f"{quoted(text)} is not a whole number of points.")
    if abs(value) > most:
        raise Refusal(f"{quoted(text)} is beyond the limit of {figure(most)} points.")
    return value
