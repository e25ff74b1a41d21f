"""Reads and writes rules files, which are TOML."""

import re
import tomllib
from typing import Any

import tomli_w

from scorekeeper.game.files.file_text import check_size, file_text
from scorekeeper.game.files.rules_data import rules_from_data
from scorekeeper.game.files.spelling import look_up
from scorekeeper.game.rules import RANKS, Rules
from scorekeeper.limits import MAX_RULES_BYTES
from scorekeeper.refusal import Refusal

# tomllib's time and memory grow with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(
    r"""(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){100}""",
    re.MULTILINE,
)
# Common mistakes in a line that TOML can't read, each with advice on correcting it.
_COMMON_MISTAKES = {
    r"[=\[,]\s*[“”‘’„]": 'Use straight quotes ("), not curly ones.',
    r"=\s*-?\d+[, ]\d{3}\b": "Write the number in digits alone, or put it in quotes.",
    r"[−–]\d": "Write the minus as a plain hyphen (-).",
    r"=\s*(?i:true|false|yes|no)\s*$": "Write true or false, in small letters.",
    r"=\s*[^\W\d]": "Put words in quotes.",
    r"=\s*$": 'Give a value after the "=".',
}


def _unreadable(text: str, error: tomllib.TOMLDecodeError) -> Refusal:
    cause, _, place = str(error).rpartition(" (at ")
    lines = text.rstrip().split("\n")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = lines[number - 1].strip()[:200]
    if re.search("overwrite|twice|Duplicate", cause):
        advice = "This is given twice."
    else:
        fitting = (
            advice for pattern, advice in _COMMON_MISTAKES.items() if re.search(pattern, line)
        )
        advice = next(fitting, f"This can't be read as a rules file (TOML). {cause[:100]}.")
    shown = "".join(letter for letter in line[:60] if letter.isprintable())
    return Refusal(advice, f"line {number} ({shown})" if shown else f"line {number}")


def _decimal(written: str) -> float:
    """Parses a TOML float. Returns NaN for one like 1.000, which may mean one or a thousand."""
    return float("nan" if re.search(r"\.\d{3}$", written) else written)


def _parse(text: str) -> dict[str, Any]:
    too_deep = Refusal("This is nested too deeply to be a rules file.")
    if _ENDLESS_KEY.search(text):
        raise too_deep
    try:
        return tomllib.loads(text, parse_float=_decimal)
    except tomllib.TOMLDecodeError as error:
        raise _unreadable(text, error) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise Refusal("This holds a number with far too many digits.") from None


def _place(data: dict[str, Any], field: str) -> str:
    """Turns a dotted path into a place in the file, such as `[[lines]] row 3 (Wilds), points`."""
    section, *steps = field.split(".")
    if not steps:
        return field
    head = f"[{section}]"
    rows = look_up(data, "lines")
    if section == "lines" and isinstance(rows, list) and steps[0] in map(str, range(len(rows))):
        index = int(steps.pop(0))
        label = look_up(rows[index], "label")
        named = isinstance(label, str) and label.strip() and label.isprintable()
        head = f"[[lines]] row {index + 1}" + (f" ({label[:60]})" if named else "")
        if steps:
            head += ","
    lists = ("points", "points_if_out", "by_round", "by_score", "books", "draw")
    words = [
        f"item {int(step) + 1}" if before in lists and step.isdecimal() else step
        for before, step in zip(["", *steps], steps, strict=False)
    ]
    return f"{head} {', '.join(words)}".strip()


def read_rules(content: bytes) -> Rules:
    """Reads a rules file. A refusal's field names the place in the file, for people to read."""
    check_size(content, MAX_RULES_BYTES, "rules file")
    # Pasting from a web page or a letter brings no-break spaces, which TOML won't pass over.
    data = _parse(file_text(content).replace("\u00a0", " "))
    try:
        return rules_from_data(data)
    except Refusal as refusal:
        raise Refusal(refusal.cause, _place(data, refusal.field)) from None


def _pair(key: str, value: object) -> str:
    """Returns `key = value` as TOML. tomli-w alone would spread a list over many lines."""
    return f"{tomli_w.dumps({key: 0}).rpartition(' = ')[0]} = {_toml_value(value)}"


def _toml_value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair(*pair) for pair in value.items())} }}" if value else "{}"
    if isinstance(value, list):
        items = [_toml_value(item) for item in value]
        if isinstance(value[0], dict):
            return "[\n" + "".join(f"  {item},\n" for item in items) + "]"
        return f"[{', '.join(items)}]"
    return tomli_w.dumps({"x": value}, multiline_strings=True).removeprefix("x = ").rstrip("\n")


def write_rules(rules: Rules) -> str:
    """Returns the text of a TOML rules file, which reads back as the same rules."""
    data = rules.as_data()
    blocks = [
        ("# Rules for Scorekeeper", {key: data.pop(key) for key in ("format", "name")}),
        ("[cards]", {rank: rules.cards[rank] for rank in RANKS}),
        *(("[[lines]]", line) for line in data.pop("lines")),
        *((f"[{name}]", section) for name, section in data.items() if name != "cards" and section),
    ]
    return "\n".join(
        f"{heading}\n" + "".join(f"{_pair(*pair)}\n" for pair in block.items())
        for heading, block in blocks
    )
