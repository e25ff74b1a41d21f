"""Where each part of a large JSON object lies in its text.

Parsed whole, JSON can take thirty times its size in memory. So the top object and its lists are
walked here, and the parser gets one item at a time.
"""

import json
import re
from array import array
from collections.abc import Iterator

from scorekeeper.limits import KB, MAX_BACKUP_GAMES, MAX_BACKUP_RECORD_LENGTH
from scorekeeper.refusal import Refusal

_MOST_KEYS = 50
_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder(parse_int=len, parse_float=len)


class Outline:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self.values: dict[str, str] = {}
        self._lists: dict[str, array[int]] = {}
        self._expect("{")
        while True:
            key = json.loads(text[slice(*self._skip_value('"'))])
            if key in self.values or key in self._lists or len(self.keys()) > _MOST_KEYS:
                raise self._broken()
            self._expect(":")
            if self._takes("["):
                self._lists[key] = self._items()
            else:
                self.values[key] = text[slice(*self._skip_value())]
            if not self._takes(","):
                break
        self._expect("}")
        if text[self._at :].strip():
            raise self._broken()

    def keys(self) -> list[str]:
        return [*self.values, *self._lists]

    def count(self, name: str) -> int | None:
        """None unless there is a list of this name."""
        return len(self._lists[name]) // 2 if name in self._lists else None

    def items(self, name: str) -> Iterator[str]:
        ends = iter(self._lists[name])
        return (self._text[start:end] for start, end in zip(ends, ends, strict=True))

    def _broken(self, offset: int = 0) -> Refusal:
        line = self._text.count("\n", 0, self._at + offset) + 1
        return Refusal(f"This file is damaged or cut short, at line {line:,}.")

    def _skip_space(self) -> None:
        if space := _SPACE.match(self._text, self._at):
            self._at = space.end()

    def _takes(self, mark: str) -> bool:
        self._skip_space()
        found = self._text.startswith(mark, self._at)
        self._at += found
        return found

    def _expect(self, mark: str) -> None:
        if not self._takes(mark):
            raise self._broken()

    def _items(self) -> "array[int]":
        ends = array("q")
        if self._takes("]"):
            return ends
        while not ends or self._takes(","):
            ends.extend(self._skip_value())
            if len(ends) > 2 * MAX_BACKUP_GAMES:
                raise Refusal(f"This has a list of more than {MAX_BACKUP_GAMES:,} items.")
        self._expect("]")
        return ends

    def _skip_value(self, opening: str = "") -> tuple[int, int]:
        self._skip_space()
        start, window = self._at, 16 * KB
        if not self._text.startswith(opening, start):
            raise self._broken()
        while True:
            try:
                self._at += _DECODER.raw_decode(self._text[start : start + window])[1]
            except RecursionError:
                raise self._broken() from None
            except json.JSONDecodeError as error:
                if window >= MAX_BACKUP_RECORD_LENGTH or start + window >= len(self._text):
                    raise self._broken(error.pos) from None
                window *= 8
            else:
                return start, self._at
