"""The types of value in rules, and how each may be written in a file.

Loose forms, such as "yes" for true or a key in another case, are accepted only when pydantic's
context is a `Written`. Otherwise, as for stored rules, values must be exact.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    PlainSerializer,
    StrictBool,
    StrictInt,
    Tag,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from scorekeeper.game.files.spelling import known_keys, known_word
from scorekeeper.game.names import tidy_name, tidy_note
from scorekeeper.game.typed_numbers import whole_in
from scorekeeper.limits import MAX_COUNT, MAX_LINES, MAX_POINTS, MAX_ROUNDS
from scorekeeper.refusal import Refusal, not_one_of

T = TypeVar("T")

_ANSWERS = {"true": True, "yes": True, "false": False, "no": False}
# Tags for the two types of `NumberOr`. pydantic adds them, like "[key]", to an error's path.
_NUMBER, _WORDS = "[number]", "[words]"


@dataclass(frozen=True)
class Written:
    """Passed as pydantic's context to allow loose spellings, in rules that a person wrote.

    `needs` lists the keys that a requirement may name, such as "clean" and "books".
    """

    needs: Collection[str]


def refusal_for(error: ValidationError) -> Refusal:
    """Turns pydantic's first error about rules into a Refusal, with a dotted path as its field."""
    fault = error.errors()[0]
    steps = (str(step)[:40] for step in fault["loc"] if step not in (_NUMBER, _WORDS, "[key]"))
    facts, path = fault.get("ctx", {}), ".".join(steps)
    if isinstance(inner := facts.get("error"), Refusal):
        return inner.within(path) if path else inner
    if "ge" in facts:
        floor = f"less than {facts['ge']:,}".replace("-", "−") if facts["ge"] else "negative"
        return Refusal(f"This can't be {floor}.", path)
    if "le" in facts:
        return Refusal(f"This can't be more than {facts['le']:,}.", path)
    if "max_length" in facts:
        return Refusal(f"Give at most {facts['max_length']} values.", path)
    causes = {
        "missing": "This is missing.",
        "too_short": "Give at least one value.",
        "dict_type": "Use keys with numbers, such as { key = 1 }.",
        "tuple_type": "Use a list of rows.",
    }
    return Refusal(causes.get(fault["type"], f"{fault['msg']}."), path)


def when_written(read: Callable[[Any], object]) -> BeforeValidator:
    """Returns a validator that passes a value through `read`, only for hand-written rules."""

    def validate(value: object, info: ValidationInfo) -> object:
        return read(value) if isinstance(info.context, Written) else value

    return BeforeValidator(validate)


def _wrong(value: object, *wanted: str) -> Refusal:
    found = f', not "{value[:40]}"' if isinstance(value, str) and value.strip() else ""
    return Refusal(f"Use {' or '.join(wanted)}{found}.")


def _number(value: object, *or_else: str) -> int:
    if (number := whole_in(value)) is None:
        raise _wrong(value, "a whole number", *or_else)
    return number


def text_in(value: object) -> str:
    if not isinstance(value, str):
        raise _wrong(value, "words in quotes")
    return value


def _yes_or_no(value: object) -> bool:
    if isinstance(value, str) and (answer := known_word(value, _ANSWERS)):
        return _ANSWERS[answer]
    if not isinstance(value, bool):
        raise _wrong(value, "true or false")
    return value


def _number_or_text(value: object) -> int | str:
    if isinstance(value, str) and whole_in(value) is None:
        return value
    return _number(value, "words in quotes")


def one_of(*words: str, or_number: bool = False) -> BeforeValidator:
    """Returns a validator that accepts any of `words`, ignoring case, spaces and dashes."""
    quoted = [f'"{word}"' for word in words]

    def read(value: object) -> int | str:
        if isinstance(value, str) and (word := known_word(value, words)):
            return word
        if or_number:
            return _number(value, *quoted)
        raise (
            Refusal(not_one_of(value, words)) if isinstance(value, str) else _wrong(value, *quoted)
        )

    return when_written(read)


def required_name(text: str) -> str:
    """Tidies a name, and refuses an empty one."""
    if not (text := tidy_name(text)):
        raise Refusal("This can't be empty.")
    return text


def _by_round(value: object, as_list: ValidatorFunctionWrapHandler) -> object:
    """Validates a list of values by round, or a single value that serves for every round."""
    if isinstance(value, list | tuple):
        return as_list(value)
    try:
        return as_list([value])
    except ValidationError as error:
        # The file has no list here, so the refusal must not point at "item 1".
        refusal = refusal_for(error)
        raise Refusal(refusal.cause, re.sub(r"^0\.?", "", refusal.field)) from None


def _spelled_needs(value: object, info: ValidationInfo) -> object:
    """Corrects the case and spacing of a requirement's keys, in rules that a person wrote."""
    if not (isinstance(info.context, Written) and isinstance(value, dict)):
        return value
    # An unknown key is left for `Rules` to refuse, so that a fault in a row is reported first.
    known = all(known_word(key, info.context.needs) for key in value)
    return known_keys(value, info.context.needs) if known else value


def _list_of_keys(value: object) -> object:
    if not isinstance(value, list | tuple):
        raise Refusal('Use a list of keys in brackets, such as ["clean", "dirty"].')
    return value


def _spelled_row(key: str, info: ValidationInfo) -> str:
    """Corrects the case and spacing of a line's key, in rules that a person wrote."""
    if not isinstance(info.context, Written):
        return key
    return known_word(key, info.context.needs) or key


N = TypeVar("N")
W = TypeVar("W")
# The value's type picks the branch, so that pydantic reports only that branch's error.
NumberOr = Annotated[
    Annotated[N, Tag(_NUMBER)] | Annotated[W, Tag(_WORDS)],
    Discriminator(lambda value: _WORDS if isinstance(value, str) else _NUMBER),
]
ByRound = Annotated[
    tuple[T, ...],
    Field(min_length=1, max_length=MAX_ROUNDS),
    WrapValidator(_by_round),
    PlainSerializer(lambda values: values[0] if len(values) == 1 else list(values)),
]
Text = Annotated[str, when_written(text_in)]
Words = Annotated[Text, AfterValidator(required_name)]
Note = Annotated[Text, AfterValidator(lambda text: tidy_note(text))]
YesOrNo = Annotated[StrictBool, when_written(_yes_or_no)]
WHOLE = when_written(_number)
Points = Annotated[StrictInt, Field(ge=-MAX_POINTS, le=MAX_POINTS), WHOLE]
Worth = Annotated[StrictInt, Field(ge=0, le=MAX_POINTS), WHOLE]
Count = Annotated[StrictInt, Field(ge=0, le=MAX_COUNT), WHOLE]
AtLeastOne = Annotated[StrictInt, Field(ge=1, le=MAX_COUNT), WHOLE]
WorthOrWords = Annotated[NumberOr[Worth, Words], when_written(_number_or_text)]
Thresholds = Annotated[dict[str, Count], BeforeValidator(_spelled_needs)]
# Sorted, so that the same rows in any order make the same rules.
RowKeys = Annotated[
    tuple[Annotated[Text, AfterValidator(_spelled_row)], ...],
    Field(min_length=1, max_length=MAX_LINES),
    when_written(_list_of_keys),
    AfterValidator(lambda keys: tuple(sorted(set(keys)))),
]


class Part(BaseModel):
    """The base class of the rules' pydantic models, which are frozen and refuse unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _spelled_keys(cls, data: object, info: ValidationInfo) -> object:
        if not isinstance(info.context, Written):
            return data
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        if not isinstance(data, dict):
            raise Refusal(f"Use a section with the keys {', '.join(keys)}.")
        return {key: value for key, value in known_keys(data, keys).items() if value is not None}
