"""Reading a game's description from JSON: a game file, an API request or a phone's record."""

import json
import re
from collections import Counter
from dataclasses import fields, replace
from datetime import UTC, datetime
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from scorekeeper.game.description import CHANGES, FACTS, Count, Description, Facts, counts_in
from scorekeeper.game.files.fields import any_counts, first_fault, usual_moment
from scorekeeper.game.files.file_text import check_size, file_text
from scorekeeper.game.files.rules_data import rules_from_data
from scorekeeper.game.files.spelling import known_keys, known_word
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.game.rules import Rules
from scorekeeper.game.standings import Rounds
from scorekeeper.game.table import Side
from scorekeeper.game.tally import Tally, read_tally, whole_number
from scorekeeper.limits import (
    FIRST_YEAR,
    MAX_DEPTH,
    MAX_GAME_BYTES,
    MAX_OPERATION,
    MAX_ROUNDS,
    MAX_SEATS,
    MAX_SIDES,
    MIN_SIDES,
)
from scorekeeper.refusal import Refusal

_MAX_DIGITS = 30
_UID = re.compile("[0-9A-Za-z]{1,40}")
_OPERATION = re.compile(rf"[ -~]{{1,{MAX_OPERATION}}}")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_TOO_DEEP = f"This is nested too deeply: the limit is {MAX_DEPTH} levels."


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(data := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        shown = _HALF_A_CHARACTER.sub("?", key[:40])
        raise Refusal(f'"{shown}" is given twice in one object.')
    return data


def _integer(written: str) -> int:
    # Huge numbers are slow to parse. Cut short, one is still too large, and is refused later.
    return int(written[:_MAX_DIGITS])


def _check_levels(data: object) -> None:
    """Refuses JSON that is nested too deeply, or that has a lone surrogate in its text."""
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        below: list[object] = []
        for value in level:
            if isinstance(value, dict):
                below += [*value, *value.values()]
            elif isinstance(value, list):
                below += value
            elif isinstance(value, str) and _HALF_A_CHARACTER.search(value):
                raise Refusal("This holds half of a character (a lone surrogate).")
        if not (level := below):
            return
    raise Refusal(_TOO_DEEP)


def read_json(content: bytes) -> Any:
    """Parses untrusted JSON. Raises a Refusal that says where and why, if it is invalid."""
    text = file_text(content)
    try:
        # NaN is let through here, so that its refusal can name the field that it is in.
        data = json.loads(text, object_pairs_hook=_object, parse_int=_integer)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Refusal(f"This can't be read as JSON, at {place}. {cause}.") from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    _check_levels(data)
    return data


def _rules(given: object) -> Rules:
    if isinstance(given, str):
        return preset(known_word(given, PRESETS) or given)
    if not isinstance(given, dict):
        raise Refusal("Use the name of a built-in rule set, or a whole set of rules.", "rules")
    try:
        return rules_from_data(given)
    except Refusal as refusal:
        raise refusal.within("rules") from None


def _known_values(data: dict[str, Any], known: tuple[str, ...], place: str = "") -> dict[str, Any]:
    return {key: v for key, v in known_keys(data, known, place).items() if v is not None}


def _name(given: object, field: str) -> str:
    if not isinstance(given, str):
        raise Refusal("Use a name in quotes.", field)
    return tidy_name(given, field)


def _side(given: object, field: str) -> Side:
    if not isinstance(given, dict):
        raise Refusal('A side is an object such as {"players": ["Ann", "Bo"]}.', field)
    side = _known_values(given, ("players", "name"), field)
    if not isinstance(players := side.get("players", []), list):
        raise Refusal('Use a list of names, such as ["Ann", "Bo"].', f"{field}.players")
    names = tuple(_name(name, f"{field}.players.{seat}") for seat, name in enumerate(players))
    return Side(names, _name(side.get("name", ""), f"{field}.name"))


def _sides(given: object) -> tuple[Side, ...]:
    if not isinstance(given, list) or not MIN_SIDES <= len(given) <= MAX_SIDES:
        found = f"; this has {len(given):,}" if isinstance(given, list) else ""
        raise Refusal(f"Give a list of {MIN_SIDES} to {MAX_SIDES} sides{found}.", "sides")
    sides = tuple(_side(side, f"sides.{index}") for index, side in enumerate(given))
    if (seats := sum(len(side.players) or 1 for side in sides)) > MAX_SEATS:
        raise Refusal(f"A game has at most {MAX_SEATS} players; this has {seats:,}.", "sides")
    seen = set()
    for index, side in enumerate(sides):
        for seat, name in enumerate(side.players):
            if name and name_key(name) in seen:
                cause = f'"{name}" is in this game twice. Give each player a different name.'
                raise Refusal(cause, f"sides.{index}.players.{seat}")
            seen.add(name_key(name))
    return sides


def tally_at(given: object, rules: Rules, field: str) -> Tally | None:
    """Parses `given` as a tally, or returns None if it is None.

    If it is invalid, the path in the Refusal is prefixed with `field`.
    """
    try:
        return None if given is None else read_tally(given, rules)
    except Refusal as refusal:
        raise refusal.within(field) from None


def _rounds(given: object, rules: Rules, sides: int) -> Rounds:
    if not isinstance(given, list):
        raise Refusal("Use a list of rounds.", "rounds")
    if len(given) > MAX_ROUNDS:
        raise Refusal(f"A game has at most {MAX_ROUNDS} rounds; this has {len(given):,}.", "rounds")
    for index, row in enumerate(given):
        if not isinstance(row, list) or len(row) != sides:
            cause = f"A round is a list of {sides} tallies, one per side; null is not counted yet."
            raise Refusal(cause, f"rounds.{index}")
    return [
        [tally_at(tally, rules, f"rounds.{index}.{side}") for side, tally in enumerate(row)]
        for index, row in enumerate(given)
    ]


def _stored_tally(given: object, rules: Rules) -> Tally | None:
    """Parses a saved tally, and accepts lines that the game's rules have since dropped."""
    try:
        return tally_at(given, rules, "tally")
    except Refusal as refusal:
        if not isinstance(given, dict) or not isinstance(given.get("lines"), dict):
            raise
        rest = tally_at(given | {"lines": {}}, rules, "tally")
        try:
            return replace(rest or Tally(), lines=any_counts(given["lines"]))
        except Refusal:
            raise refusal from None


def _operations(given: object, field: str) -> list[str]:
    if not isinstance(given, list) or not all(
        isinstance(name, str) and _OPERATION.fullmatch(name) for name in given
    ):
        raise Refusal(f"An operation is 1 to {MAX_OPERATION} ASCII characters.", field)
    return given


def _count(given: object, rules: Rules, sides: int) -> Count:
    if not isinstance(given, dict):
        raise Refusal('A count is an object with "round", "side", "operation" and "tally".')
    count = _known_values(given, tuple(each.name for each in fields(Count)))
    tally, deal = _stored_tally(count.get("tally"), rules), count.get("deal")
    if deal and tally:
        raise Refusal("Send counts by row, and only with a null tally.", "deal")
    return Count(
        whole_number(count.get("round"), 1, MAX_ROUNDS, "round"),
        whole_number(count.get("side"), 0, sides - 1, "side"),
        tally,
        any_counts(deal) if deal else None,
        _operations([count.get("operation")], "operation")[0],
        _operations(count.get("earlier", []), "earlier"),
        _operations(count.get("aliases", []), "aliases"),
    )


def _counts(game: dict[str, Any], rules: Rules, sides: int) -> list[Count]:
    if "counts" not in game:
        return counts_in(_rounds(game.get("rounds", []), rules, sides))
    if "rounds" in game:
        raise Refusal('Give "rounds" or "counts", not both.', "counts")
    if not isinstance(game["counts"], list) or len(game["counts"]) > MAX_ROUNDS * sides:
        raise Refusal("Use a list, with at most one count for each round and side.", "counts")
    counts = []
    for index, each in enumerate(game["counts"]):
        try:
            counts.append(_count(each, rules, sides))
        except Refusal as refusal:
            raise refusal.within(f"counts.{index}") from None
    places, saves = {(c.round, c.side) for c in counts}, {c.operation for c in counts}
    if min(len(places), len(saves)) < len(counts):
        raise Refusal("Two counts have the same round and side, or are the same save.", "counts")
    return counts


@cache
def _facts_reader() -> TypeAdapter[Facts]:
    return TypeAdapter(Facts)


def _facts(game: dict[str, Any], sides: int) -> dict[str, Any]:
    given = json.dumps({name: game[name] for name in FACTS if name in game})
    try:
        facts = _facts_reader().validate_json(given, strict=True)
    except ValidationError as error:
        raise first_fault(error) from None
    if facts.played_on and facts.played_on.year < FIRST_YEAR:
        raise Refusal(f"Use a date from {FIRST_YEAR} on.", "played_on")
    if (lasts := facts.left_after) is not None and (len(lasts) != sides or None not in lasts):
        raise Refusal("Use a round or null for each side. One side must stay.", "left_after")
    return vars(facts) | {"left_after": None if lasts == [None] * sides else lasts}


def _changed(given: object) -> dict[str, datetime]:
    if not isinstance(given, dict):
        raise Refusal("Use an object of times, by the kind of change.", "changed")
    changed = {}
    for kind, written in _known_values(given, tuple(CHANGES), "changed").items():
        try:
            at = usual_moment(datetime.fromisoformat(written))
        except (TypeError, ValueError):
            raise Refusal("Use a time such as 2025-06-30T19:00:00Z.", f"changed.{kind}") from None
        changed[kind] = at.astimezone(UTC).replace(tzinfo=None) if at.tzinfo else at
    return changed


def read_uid(given: object, field: str) -> str:
    if not isinstance(given, str) or not _UID.fullmatch(given):
        raise Refusal("Use 1 to 40 letters and digits.", field)
    return given


def read_description(data: object, rules: Rules | None = None) -> Description:
    """Validates a game's parsed JSON, and returns its Description.

    If `rules` is given, it replaces the rules in the data. A refusal's field is a dotted path into
    the data, such as `rounds.0.1.lines.clean`.
    """
    if not isinstance(data, dict):
        raise Refusal('A game is an object with "sides", and maybe "rules" and "rounds".')
    game = _known_values(data, ("rules", "sides", "rounds", "counts", "after", "changed", *FACTS))
    rules = rules or _rules(game.get("rules", "standard"))
    sides = _sides(game.get("sides"))
    return Description(
        rules,
        sides,
        _counts(game, rules, len(sides)),
        read_uid(game["after"], "after") if "after" in game else "",
        _changed(game.get("changed", {})),
        **_facts(game, len(sides)),
    )


def read_game(content: bytes, rules: Rules | None = None) -> Description:
    """Parses a JSON game file into a Description. `rules`, if given, replace the file's own."""
    check_size(content, MAX_GAME_BYTES, "game file")
    return read_description(read_json(content), rules)


def place_in_game(field: str) -> str:
    """Puts a dotted path into words: `rounds.0.1.left` is "round 1, side 2, left"."""
    if found := re.fullmatch(r"rounds\.(\d+)(?:\.(\d+)(?:\.(.*))?)?", field):
        nouns = ("round", "side")
    elif found := re.fullmatch(r"sides\.(\d+)(?:\.players\.(\d+)|\.(.*))?", field):
        nouns = ("side", "player")
    else:
        return field
    words = [f"{noun} {int(n) + 1}" for noun, n in zip(nouns, found.groups(), strict=False) if n]
    return ", ".join(filter(None, [*words, found[3]]))
