"""Splits a backup's JSON into its records, without parsing them.

Parsed whole, JSON can take thirty times its size in memory. `msgspec.Raw` only points into the
file, so each record can be parsed and dropped in turn.
"""

import re
from collections.abc import Iterator

import msgspec

from scorekeeper.limits import MAX_BACKUP_GAMES, MAX_BACKUP_RECORD_LENGTH, MB
from scorekeeper.refusal import Refusal

_MOST_KEYS = 50


class _Key(str):
    """A key of the backup's top object. This type makes msgspec call our check for repeats."""


class _AnyObject(msgspec.Struct, gc=False):
    """A struct with no fields, for counting a list's records in less memory than `Raw` needs."""


class Outline:
    """A backup's top-level JSON object, split by key but not parsed further.

    `lists` maps the key of each array to its raw records. `values` maps every other key to its JSON
    text.
    """

    def __init__(self, content: bytes) -> None:
        self.lists: dict[str, list[msgspec.Raw]] = {}
        self.values: dict[str, str] = {}
        for key, part in _top_object(content).items():
            if memoryview(part)[0] == ord("["):
                self.lists[key] = _records(key, part)
            else:
                self.values[key] = _text(key, part)

    def items(self, name: str) -> Iterator[str]:
        """Yields each record of the named list as JSON text."""
        for at, record in enumerate(self.lists.get(name, ())):
            yield _text(f"{name}.{at}", record)


def damaged(place: str, cause: str) -> Refusal:
    shown = "".join(letter for letter in place[:120] if letter.isprintable())
    return Refusal(f"This backup is damaged, at {shown}: {cause}")


def _top_object(content: bytes) -> dict[str, msgspec.Raw]:
    seen: set[str] = set()

    def new_key(_: type, key: str) -> _Key:
        if key in seen or len(seen) == _MOST_KEYS:
            raise damaged(key, "This is given twice, or is one part too many.")
        seen.add(key)
        return _Key(key)

    try:
        parts = msgspec.json.decode(content, type=dict[_Key, msgspec.Raw], dec_hook=new_key)
    except (msgspec.DecodeError, RecursionError) as error:
        if isinstance(error.__cause__, Refusal):
            raise error.__cause__ from None
        place = re.search(r"\(byte (\d+)\)", str(error))
        line = content.count(b"\n", 0, int(place[1]) if place else None) + 1
        raise Refusal(f"This file is damaged or cut short, at line {line:,}.") from None
    return {str(key): part for key, part in parts.items()}


def _records(name: str, part: msgspec.Raw) -> list[msgspec.Raw]:
    try:
        count = len(msgspec.json.decode(part, type=list[_AnyObject]))
    except msgspec.ValidationError:
        raise damaged(name, "This list holds something that is not a record.") from None
    if count > MAX_BACKUP_GAMES:
        raise Refusal(f"This has a list of more than {MAX_BACKUP_GAMES:,} items.")
    return msgspec.json.decode(part, type=list[msgspec.Raw])


def _text(place: str, record: msgspec.Raw) -> str:
    if len(record) > MAX_BACKUP_RECORD_LENGTH:
        raise damaged(place, f"One record can be at most {MAX_BACKUP_RECORD_LENGTH // MB} MB.")
    return str(record, "utf-8")
