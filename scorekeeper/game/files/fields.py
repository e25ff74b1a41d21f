"""The types of the values in game descriptions and backups, for pydantic to validate."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, Field, NaiveDatetime, ValidationError

from scorekeeper.game.files.rule_values import required_name
from scorekeeper.game.names import tidy_name, tidy_note
from scorekeeper.game.rules import RANKS
from scorekeeper.game.tally import KEYS, whole_number
from scorekeeper.limits import (
    MAX_COUNT,
    MAX_LINES,
    MAX_OPERATION,
    MAX_POINTS,
    MAX_ROUNDS,
    MAX_SIDES,
)
from scorekeeper.refusal import Refusal


def usual_moment(moment: datetime) -> datetime:
    if not 1971 <= moment.year < 3000:
        raise Refusal("This is not a time at which anything was saved.")
    return moment


def any_counts(data: object) -> dict[str, int]:
    """Validates a dict of counts, without checking its keys against any game's rules."""
    if not isinstance(data, dict) or len(data) > MAX_LINES:
        raise Refusal("These are not the counts of a round.")
    for key in data:
        required_name(key)
    return {key: whole_number(count, 0, MAX_COUNT) for key, count in data.items()}


def any_tally(data: dict[str, Any]) -> dict[str, Any]:
    """Validates a stored tally without the game's rules, which may have changed since."""
    if data.keys() - KEYS or ("total" in data and len(data) > 1):
        raise Refusal("This is not a round's tally.")
    for key, value in data.items():
        if not isinstance(value, dict) or key not in ("lines", "melded", "left"):
            data[key] = whole_number(value, -MAX_POINTS, MAX_POINTS)
        elif key == "lines" or value.keys() <= set(RANKS):
            data[key] = any_counts(value)
        else:
            raise Refusal("This counts a card that there is not.")
    return data


def first_fault(error: ValidationError) -> Refusal:
    """Turns the first error in a pydantic ValidationError into a Refusal, with a dotted path."""
    first = error.errors(include_input=False, include_url=False)[0]
    cause = first["msg"].removeprefix("Value error, ").removesuffix(" Type it again.")
    return Refusal(f"{cause[:200].rstrip('.')}.", ".".join(map(str, first["loc"])))


Words = Annotated[str, AfterValidator(lambda text: tidy_name(text) if text else text)]
Name = Annotated[str, AfterValidator(required_name)]
Note = Annotated[str, AfterValidator(lambda text: tidy_note(text) if text else text)]
Label = Annotated[str, Field(max_length=MAX_OPERATION, pattern=r"^[^\x00]*$")]
# Empty until the record is first stored.
Uid = Annotated[str, Field(pattern=r"^[0-9A-Za-z]{0,40}$")]
Moment = Annotated[NaiveDatetime, AfterValidator(usual_moment)]
Number = Annotated[int, Field(ge=1, le=10**9)]
Small = Annotated[int, Field(ge=0, le=MAX_COUNT)]
SideIndex = Annotated[int, Field(ge=0, lt=MAX_SIDES)]
RoundNumber = Annotated[int, Field(ge=1, le=MAX_ROUNDS)]
LeftAfter = list[Annotated[int, Field(ge=0, le=MAX_ROUNDS)] | None] | None
StoredTally = Annotated[dict[str, Any], AfterValidator(any_tally)]
StoredCounts = Annotated[dict[str, Any], AfterValidator(any_counts)]
