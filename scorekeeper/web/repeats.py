"""Stops a resubmitted form (Back, double tap, second tab) from duplicating or overwriting data.

Resubmitting a form unchanged has no effect. If its values differ, or its page is stale, the user is
asked before anything is replaced. Every POST view declares how it handles a repeat, with `@adds`,
`@edits` or `@sets`. `tests/web/test_repeats.py` tests each such view.
"""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from flask import flash, request, session
from wtforms import HiddenField

from scorekeeper.refusal import Refusal
from scorekeeper.store.database import new_id, writing
from scorekeeper.web.forms import Form
from scorekeeper.web.questions import ask, digest

View = TypeVar("View", bound=Callable[..., Any])
T = TypeVar("T")

CORRECT, ANOTHER = "Correct that one", "Add this as another"
MINE, THEIRS = "Save mine instead", "Keep that change"


def _marked(view: View, rule: str) -> View:
    view.when_sent_again = rule  # type: ignore[attr-defined]
    return view


def adds(view: View) -> View:
    """Marks a view that creates something.

    Sending the form twice creates one thing, and sending it with other answers never silently
    changes the first. Use `adding` or `id_of_form` for that.
    """
    return _marked(view, "adds")


def edits(view: View) -> View:
    """Marks a view that edits something without overwriting newer changes. See `editing`."""
    return _marked(view, "edits")


def sets(view: View) -> View:
    """Marks a view that sets a state, such as "deleted", so that a repeat changes nothing."""
    return _marked(view, "sets")


def id_of_form(*scope: object) -> str:
    """Returns an id that is the same each time this browser sends the same copy of a form.

    The form must include the `once` macro.
    """
    once = request.form.get("once") or new_id()
    return digest(session.get("csrf_token"), once, *scope, length=len(new_id()))


def _ids(first_id: str) -> Iterator[str]:
    """Yields `first_id`, and then an endless series of ids that are derived from it."""
    yield first_id
    yield from (digest(first_id, n, length=len(first_id)) for n in itertools.count())


def free_id(first_id: str, find: Callable[[str], object]) -> str:
    return next(each for each in _ids(first_id) if find(each) is None)


def adding(
    first_id: str,
    find: Callable[[str], T | None],
    same: Callable[[T], bool],
    called: Callable[[T], str],
) -> str:
    """Returns the id under which a form should save, so that sending it twice adds one record.

    `find` looks a record up by id, and `same` says whether it matches the form. If the form saved
    something different before, the user is asked whether to correct that or add another. `called`
    returns the earlier record's name for that prompt, or "" if the record can't be corrected. Call
    this inside a `writing` transaction.
    """
    last_id = last_name = ""
    for each_id in _ids(first_id):
        if (earlier := find(each_id)) is None:
            break
        if name := called(earlier):
            if same(earlier):
                return each_id
            last_id, last_name = each_id, name
    if last_id:
        reason = Refusal(f"This page has already saved {last_name}.")
        if ask("A correction, or another one?", [reason], CORRECT, ANOTHER) == CORRECT:
            return last_id
    return each_id


class Shown(HiddenField):
    """A hidden field with a hash of each box's starting value, so `editing` can spot changes."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._form: Form = options["_form"]

    def _value(self) -> str:
        return self.data or " ".join(digest(*answer) for answer in self._form.answers().items())


@contextmanager
def editing(group_id: str, form: Form, as_stored: Callable[[], Form]) -> Iterator[None]:
    """Locks the group, and merges into `form` any changes stored since its page was opened.

    `as_stored` builds the form as it would be shown now. If the user and someone else both changed
    one box, the user is asked which value to keep.
    """
    with writing(group_id):
        kept = _merge_stored_changes(form, as_stored()) if form.shown.data else []
        yield
    for change in kept:
        flash(f"{change.cause} That change is kept.")


def _merge_stored_changes(form: Form, stored: Form) -> list[Refusal]:
    shown, typed = form.shown.data.split(), form.answers()
    changes = [
        Refusal(_change_to(form[box].label.text, now), box)
        for box, now in stored.answers().items()
        if digest(box, now) not in shown and typed[box] != now
    ]
    clashes = [each for each in changes if digest(each.field, typed[each.field]) not in shown]
    if clashes and ask("This was changed meanwhile", clashes, MINE, THEIRS) == MINE:
        changes = [each for each in changes if each not in clashes]
    for change in changes:
        form[change.field].data, form[change.field].raw_data = stored[change.field].data, None
    return changes


def _change_to(label: str, now: str) -> str:
    what = f"changed to “{now}”" if now else "emptied"
    return f"“{label}” was {what} after the page was opened."
