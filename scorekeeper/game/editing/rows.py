"""Adds, moves and removes books and bonuses in the dict that `Rules.as_data` returns."""

import re
from typing import Any

from scorekeeper.game.files.spelling import known_word
from scorekeeper.game.names import name_key
from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.game.rules import ALL_BOOKS, BUILT_IN_KEYS, MELDED, Line, Rules
from scorekeeper.limits import MAX_LINES
from scorekeeper.refusal import Refusal

Data = dict[str, Any]

# A new row with one of these names gets the built-in key, and so its miscount checks.
_BOOKS_CALLED = {
    "clean": "clean|red|natural",
    "dirty": "dirty|black|mixed",
    "wild": "wilds?",
    "sevens": "sevens|7s",
    "fives": "fives|5s",
}


def built_in_row(key: str) -> Line:
    """Returns the row with this key from the first built-in rule set that has one."""
    return next(line for name in PRESETS if (line := preset(name).line(key)))


def row_in(data: Data, key: str) -> Data | None:
    return next((row for row in data["lines"] if row["key"] == key), None)


def _built_in_key(label: str, kind: str) -> str | None:
    if kind in ("red3", "out"):
        return kind
    words = re.sub(r"\b(book|canasta|pile)s?( of)?\b", "", name_key(label)).strip()
    if kind == "book":
        return next((k for k, said in _BOOKS_CALLED.items() if re.fullmatch(said, words)), None)
    return "cut" if re.fullmatch("(exact|perfect) cuts?", words) else None


def new_key(data: Data, label: str, kind: str) -> str:
    """Returns a key for a new row, made from its label, that no row in `data` has yet."""
    taken = [row["key"] for row in data["lines"]]
    if (key := _built_in_key(label, kind)) and key not in taken:
        return key
    taken += [*BUILT_IN_KEYS, ALL_BOOKS, MELDED]
    key = stem = "-".join(re.findall(r"\w+", name_key(label)))[:36] or "row"
    number = 1
    while any(known_word(key, [each]) for each in taken):
        number += 1
        key = f"{stem}-{number}"
    return key


def check_room(data: Data) -> None:
    """Raises a Refusal if the rules already have as many books and bonuses as are allowed."""
    if len(data["lines"]) >= MAX_LINES:
        raise Refusal(f"A score sheet holds at most {MAX_LINES} rows. Remove one first.")


def add_row(data: Data, row: Data) -> None:
    """Inserts a row in `data`: a book after the other books, and a bonus before going out."""
    check_room(data)
    kinds = [each["kind"] for each in data["lines"]]
    if row["kind"] == "book":
        place = max((index + 1 for index, kind in enumerate(kinds) if kind == "book"), default=0)
    elif row["kind"] != "out" and "out" in kinds:
        place = kinds.index("out")
    else:
        place = len(kinds)
    data["lines"].insert(place, row)


def move_row(data: Data, key: str, step: int) -> None:
    rows = data["lines"]
    place = [row["key"] for row in rows].index(key)
    rows.insert(max(place + step, 0), rows.pop(place))


def remove_row(data: Data, key: str) -> None:
    """Removes a row from `data`, and from every requirement that names the row's key."""
    data["lines"] = [row for row in data["lines"] if row["key"] != key]
    for row in data["lines"]:
        if key in row.get("against_unless", {}):
            del row["against_unless"][key]
            if not row["against_unless"]:
                del row["against_unless"]
    going_out = data["going_out"]
    for needs in (going_out.get("books") or [], *going_out.get("books_by_players", {}).values()):
        for each_round in needs if isinstance(needs, list) else [needs]:
            each_round.pop(key, None)
    if extra := data.get("scoring", {}).get("books_extra"):
        extra["needs"].pop(key, None)
        if key in extra.get("kinds", ()):
            extra["kinds"].remove(key)
            if not extra["kinds"]:
                del extra["kinds"], extra["needs"][ALL_BOOKS]
        if not any(extra["needs"].values()):
            del data["scoring"]["books_extra"]


def effects_of_removing(rules: Rules, line: Line) -> list[str]:
    """Returns a sentence for each other rule that would change if `line` were removed."""
    said = []
    if any(needs.get(line.key) for needs in rules.going_out.every_need):
        said.append(f"Going out no longer takes “{line.label}”.")
    extra = rules.scoring.books_extra
    if extra and (extra.needs.get(line.key) or line.key in (extra.kinds or ())):
        data = rules.as_data()
        remove_row(data, line.key)
        fate = f"no longer takes “{line.label}”" if "books_extra" in data["scoring"] else "is gone"
        said.append(f"The extra for books together {fate}.")
    for other in rules.lines:
        if other.key != line.key and (other.against_unless or {}).get(line.key):
            said.append(f"“{other.label}” no longer counts against a side without “{line.label}”.")
    return said
