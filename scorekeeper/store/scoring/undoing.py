"""Undoes one change to a value, while keeping the changes that were made after it."""

from typing import Any

from scorekeeper.refusal import Refusal


class Overtaken(Refusal):
    """Raised when a change can't be undone, because a later one altered the same thing."""

    def __init__(self) -> None:
        super().__init__("Nothing was undone: this was changed again later. Undo that first.")


def without_change(before: Any, after: Any, now: Any) -> Any:
    """Returns `now` with the change from `before` to `after` reversed, item by item if nested."""
    if now == after:
        return before
    if before in (after, now):
        return now
    given = [each for each in (before, after, now) if each is not None]
    if all(isinstance(each, dict) for each in given):
        before, after, now = before or {}, after or {}, now or {}
        keys = now | before | after
        parts = {k: without_change(before.get(k), after.get(k), now.get(k)) for k in keys}
        return {k: part for k, part in parts.items() if part is not None or now.get(k, 0) is None}
    if all(isinstance(each, list) and len(each) == len(now) for each in (now, before, after)):
        return list(map(without_change, before, after, now))
    raise Overtaken
