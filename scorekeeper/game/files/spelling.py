"""Matches keys and fixed words however people spell them: "Red 3" is `red3`."""

import re
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from scorekeeper.game.names import name_key
from scorekeeper.refusal import Refusal, not_one_of

T = TypeVar("T")


def _bare(word: str) -> str:
    return re.sub(r"[\s_-]", "", name_key(word))


def known_word(word: str, known: Collection[str]) -> str | None:
    """Returns the only match for `word` in `known`, ignoring case, spaces, - and _; or None."""
    if word in known:
        return word
    bare = _bare(word)
    alike = [each for each in known if _bare(each) == bare]
    return alike[0] if len(alike) == 1 else None


def look_up(data: object, key: str) -> Any:
    """Returns `data[key]`, however the key is spelled. None if it is missing or `data` no dict."""
    return data.get(known_word(key, data)) if isinstance(data, dict) else None


def known_keys(data: Mapping[str, T], known: Collection[str], place: str = "") -> dict[str, T]:
    """Returns `data` with its keys spelled as in `known`. Refuses unknown or repeated keys."""
    spelled: dict[str, T] = {}
    for written, value in data.items():
        key = known_word(written, known)
        field = f"{place}.{key or written[:40]}" if place else key or written[:40]
        if key is None:
            raise Refusal(not_one_of(written, known) if known else "No key belongs here.", field)
        if key in spelled:
            raise Refusal(f'"{key}" is given twice.', field)
        spelled[key] = value
    return spelled
