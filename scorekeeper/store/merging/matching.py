"""Finds which incoming games, nights, seasons or `PlayingTable`s are copies of stored ones."""

import hashlib
from collections.abc import Iterable
from typing import Any


def uid_by_content(record: Any, after: str = "") -> str:
    """Derives a repeatable uid for a record that has no uid in its backup.

    The uid is a hash of the record's creation time, or of a season's name and dates. If that uid is
    taken, pass it as `after` to get another.
    """
    made = getattr(record, "created_at", None) or (record.name, record.first_day, record.last_day)
    return hashlib.sha256(f"{made}{after}".encode()).hexdigest()[:20]


def match(theirs: Iterable[Any], ours: Iterable[Any]) -> dict[str, Any]:
    """Pairs incoming records with stored ones, and returns the stored ones by the incoming uid.

    Records match by uid, or by `uid_by_content` if they were copied before they had a uid.
    """
    free = {record.uid: record for record in ours}
    rest, found = [], {}
    for record in theirs:
        if record.uid in free:
            found[record.uid] = free.pop(record.uid)
        else:
            rest.append(record)
    by_content = {uid_by_content(record): uid for uid, record in free.items()} if rest else {}
    for record in rest:
        content = uid_by_content(record)
        for uid in (by_content.get(record.uid), content, by_content.get(content)):
            if uid in free:
                found[record.uid] = free.pop(uid)
                break
    return found
