"""A tally is what one side counted in one round. Every score is worked out from tallies."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, fields
from typing import Any

from scorekeeper.game.files.spelling import known_keys
from scorekeeper.game.rules import RANKS, Rules
from scorekeeper.game.words import figure
from scorekeeper.limits import MAX_COUNT, MAX_POINTS
from scorekeeper.refusal import Refusal

Counts = Mapping[str, int]


@dataclass(frozen=True)
class Tally:
    """What one side counted in one round.

    `lines` (books and bonuses), `melded` and `left` (leftover cards) are each a mapping of counts,
    a subtotal in points, or None if not entered.
    """

    lines: Counts | int | None = None
    melded: Counts | int | None = None
    left: Counts | int | None = None
    cards: int | None = None
    adjust: int | None = None
    total: int | None = None

    def as_data(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value is not None}

    def same_as(self, other: "Tally") -> bool:
        """Returns whether two tallies are equal, ignoring rows whose count is zero."""
        return self._essentials() == other._essentials()

    def _essentials(self) -> dict[str, Any]:
        kept = {
            key: {name: n for name, n in value.items() if n} if isinstance(value, dict) else value
            for key, value in self.as_data().items()
        }
        return {key: value for key, value in kept.items() if value or key in ("cards", "total")}


KEYS = tuple(field.name for field in fields(Tally))


def counts_of(section: Counts | int | None) -> Counts:
    """Returns the counts in one part of a tally, or {} if the part is a subtotal or None."""
    return {} if section is None or isinstance(section, int) else section


def whole_number(value: object, least: int, most: int, field: str = "") -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        quoted = ", without quotes" if isinstance(value, str) else ""
        raise Refusal(f"Use a whole number{quoted}.", field)
    if value < least:
        floor = "can't be negative" if least == 0 else f"can't be less than {figure(least)}"
        raise Refusal(f"This {floor}.", field)
    if value > most:
        raise Refusal(f"This can't be more than {figure(most)}.", field)
    return value


def _counts(data: Mapping[str, object], known: Collection[str], section: str) -> dict[str, int]:
    given = known_keys(data, known, section)
    return {key: whole_number(n, 0, MAX_COUNT, f"{section}.{key}") for key, n in given.items()}


def read_line_counts(data: Mapping[str, object], rules: Rules, section: str) -> dict[str, int]:
    yes_or_no = [line.key for line in rules.lines if line.yes_or_no]
    keys = [line.key for line in rules.lines]
    data = known_keys(data, keys, section)
    ticks = {key: int(n) for key, n in data.items() if key in yes_or_no and isinstance(n, bool)}
    counts = _counts({**data, **ticks}, keys, section)
    for key in yes_or_no:
        if counts.get(key, 0) > 1:
            raise Refusal("This is yes or no: use 1 or 0.", f"{section}.{key}")
    return counts


def read_tally(data: object, rules: Rules) -> Tally:
    """Validates a tally that was sent or uploaded. An unlikely count is accepted."""
    if not isinstance(data, dict):
        raise Refusal('A tally is an object such as {"total": 1695}, or null.')
    given = {key: value for key, value in known_keys(data, KEYS).items() if value is not None}
    if "total" in given and len(given) > 1:
        raise Refusal("A total is the whole round, so nothing can go with it.", "total")
    if "cards" in given and given.keys() & {"melded", "left"}:
        raise Refusal("A net figure stands in place of both melded and left.", "cards")

    read: dict[str, Any] = {}
    for key, value in given.items():
        if isinstance(value, dict) and key == "lines":
            read[key] = read_line_counts(value, rules, key)
        elif isinstance(value, dict) and key in ("melded", "left"):
            read[key] = _counts(value, RANKS, key)
        elif isinstance(value, list) and key in ("lines", "melded", "left"):
            raise Refusal("Use an object of counts, or a whole number of points, not a list.", key)
        else:
            points = whole_number(value, 0 if key == "melded" else -MAX_POINTS, MAX_POINTS, key)
            # Leftovers cost the same whether or not they were written with a minus.
            read[key] = abs(points) if key == "left" else points
    return Tally(**read)
