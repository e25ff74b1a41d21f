"""Reads a hand-over: a phone's unsent games, as a file or in a link. See docs/formats.md."""

import base64
import gzip
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import select

from scorekeeper.game.description import Description
from scorekeeper.game.files.file_text import check_size
from scorekeeper.game.files.game_file import read_description, read_json, read_uid, tally_at
from scorekeeper.game.files.rules_data import rules_from_data
from scorekeeper.game.merging import number_of
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import read_line_counts, whole_number
from scorekeeper.limits import MAX_HAND_OVER_BYTES, MAX_KEPT_GAMES
from scorekeeper.refusal import Refusal, not_one_of
from scorekeeper.store.database import db, now
from scorekeeper.store.merging.arrival import Arrival
from scorekeeper.store.models.games import Amendment, Game
from scorekeeper.store.models.groups import Group
from scorekeeper.store.scoring.descriptions import describe_all, find_ids

_LAST_VERSION = 999_999_999
_GAME = ("id", "version", "played_on", "rules", "sides", "first_dealer", "counts")
_FOLLOWED = ("seating", "left_after", "ended")
_GAME_MAY_HAVE = ("ended", "left_after", "after", "copy_of")

PHONE = Arrival.sender


class Sent(NamedTuple):
    """A game that a phone handed over."""

    game: Description
    # Only format 1 has these: its count of changes, and the server's game that this continues.
    version: int | None = None
    copy_of: str = ""


def pack(content: bytes) -> str:
    """Compresses bytes into URL-safe text, for a link or a hidden field to carry."""
    return base64.urlsafe_b64encode(gzip.compress(content, 6, mtime=0)).decode().rstrip("=")


def unpack(text: str, most_bytes: int = MAX_HAND_OVER_BYTES) -> bytes:
    """Decodes the text that `pack` made, up to `most_bytes` + 1 bytes. Refuses damaged text."""
    inflater = zlib.decompressobj(wbits=31)
    try:
        content = inflater.decompress(base64.urlsafe_b64decode(text + "=="), most_bytes + 1)
    except (ValueError, zlib.error):
        content = b""
    if len(content) <= most_bytes and not inflater.eof:
        raise Refusal("This link was cut short or changed on its way. Send the games as a file.")
    return content


def _object(given: object, needed: tuple[str, ...], allowed: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise Refusal(f"Use an object with {', '.join(needed)}.")
    for key in given:
        if key not in needed + allowed:
            raise Refusal(not_one_of(key, needed + allowed), key[:40])
    for key in needed:
        if key not in given:
            raise Refusal("This is missing.", key)
    return given


def _numbered_count(given: object, rules: Rules, version: int) -> dict[str, Any]:
    count = dict(_object(given, ("round", "side", "version", "tally"), ("deal",)))
    tally_at(count["tally"], rules, "tally")
    if isinstance(deal := count.get("deal"), dict):
        count["deal"] = read_line_counts(deal, rules, "deal")
    number = whole_number(count.pop("version"), 1, version, "version")
    return count | {"operation": f"kept {number}"}


def _format_1(given: object, rule_sets: dict[str, Rules]) -> Sent:
    """Reads a game in format 1, which numbers its saves and lists its rules separately."""
    game = dict(_object(given, _GAME, _GAME_MAY_HAVE))
    if (rules := rule_sets.get(read_uid(game.pop("rules"), "rules"))) is None:
        raise Refusal("These rules did not come with the games.", "rules")
    version = whole_number(game.pop("version"), 1, _LAST_VERSION, "version")
    game["uid"] = read_uid(game.pop("id"), "id")
    copy_of = game.pop("copy_of", None)
    if not isinstance(counts := game["counts"], list):
        raise Refusal("Use a list, with at most one count for each round and side.", "counts")
    for index, each in enumerate(counts):
        try:
            counts[index] = _numbered_count(each, rules, version)
        except Refusal as refusal:
            raise refusal.within(f"counts.{index}") from None
    original = "" if copy_of is None else read_uid(copy_of, "copy_of")
    return Sent(read_description(game, rules), version, original)


def _format_2(given: object) -> Sent:
    game = read_description(given)
    read_uid(game.uid, "uid")
    return Sent(game)


def read_hand_over(content: bytes) -> list[Sent]:
    """Parses a hand-over file and returns its games, or raises Refusal with the faulty field."""
    check_size(content, MAX_HAND_OVER_BYTES, "hand-over")
    data = read_json(content)
    if not isinstance(data, dict) or "hand_over" not in data:
        raise Refusal("These are not games from a phone. Use the file that the phone saved.")
    if (format_ := whole_number(data["hand_over"], 1, _LAST_VERSION, "hand_over")) > 2:
        raise Refusal("These games need a newer Scorekeeper than this one.", "hand_over")
    parts = {"games": (list, "a list")} | ({"rules": (dict, "an object")} if format_ == 1 else {})
    _object(data, ("hand_over", *parts), ())
    for field, (kind, noun) in parts.items():
        if not isinstance(data[field], kind) or not 1 <= len(data[field]) <= MAX_KEPT_GAMES:
            raise Refusal(f"Use {noun} of 1 to {MAX_KEPT_GAMES} {field}.", field)
    rule_sets: dict[str, Rules] = {}
    games: dict[str, Sent] = {}
    try:
        for key, rules in data.get("rules", {}).items():
            place = f"rules.{key[:40]}"
            rule_sets[key] = rules_from_data(rules)
        for index, given in enumerate(data["games"]):
            place = f"games.{index}"
            sent = _format_1(given, rule_sets) if format_ == 1 else _format_2(given)
            if games.setdefault(sent.game.uid, sent) is not sent:
                raise Refusal("Two games have this id.", "id" if format_ == 1 else "uid")
    except Refusal as refusal:
        raise refusal.within(place) from None
    return list(games.values())


def descriptions_for(group: Group, games: Sequence[Sent]) -> list[Description]:
    """Converts handed-over games to Descriptions, adding the uids and times that format 1 lacks."""
    # Format 1 refers to the server's games by id, not by uid.
    named = {name for each in games if each.version for name in (each.copy_of, each.game.after)}
    here = select(Game.id, Game.uid).where(Game.group_id == group.id, Game.id.in_(named))
    uids = {row.id: row.uid for row in db.session.execute(here)}
    ids = find_ids(group, {*uids.values(), *(each.game.uid for each in games)})
    carried_on: set[str] = set()
    for game, _, copy_of in games:
        if copy_of in uids and game.uid not in ids and copy_of not in carried_on:
            uids[game.uid] = uids[copy_of]
            carried_on.add(copy_of)
    stored = dict(describe_all(list(ids.values())))
    by_others = select(Amendment.game_id, Amendment.kind).where(Amendment.phone != PHONE)
    changed_here = set(db.session.execute(by_others.where(Amendment.game_id.in_(stored))))
    described = []
    for game, version, _ in games:
        game = replace(
            game, uid=uids.get(game.uid, game.uid), after=uids.get(game.after, game.after)
        )
        # Format 1 doesn't date changes, so a later version wins wherever our copy is unedited.
        if version and (game_id := ids.get(game.uid)) and version > _version_of(stored[game_id]):
            kinds = (k for k in _FOLLOWED if (game_id, k) not in changed_here)
            changed = (kind for kind in kinds if game.differs_from(stored[game_id], kind))
            game = replace(game, changed=dict.fromkeys(changed, now()))
        described.append(game)
    return described


def _version_of(stored: Description) -> int:
    """Returns the highest save number that a stored game got from a format 1 hand-over, or 0."""
    return max((number_of(save) for count in stored.counts for save in count.saves), default=0)
