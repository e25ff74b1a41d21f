"""The editor's form. It is built box by box, because the boxes depend on the rules."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, RadioField, SelectField
from wtforms.form import BaseForm

from scorekeeper.game.names import typed_name
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.declarations import Declaration
from scorekeeper.game.tally import whole_number
from scorekeeper.game.typed_numbers import read_sum
from scorekeeper.limits import MAX_POINTS, MAX_ROUNDS
from scorekeeper.refusal import Refusal
from scorekeeper.web.forms import NameField, NoteField, SumField, add_error
from scorekeeper.web.questions import Question

# No box has autocomplete="off": a browser would empty it on Back.
_DIGITS = {"inputmode": "numeric"}


class MinimumField(SumField):
    """A box for the first meld's minimum, which takes points or words such as "a whole book"."""

    data: Any

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = typed_name(valuelist[0] if valuelist else "")
        digits = re.sub(r"(?<=[\d ])(points?|pts\.?)$", "", self.data, flags=re.I)
        # Three letters in a row, or any letter past a to z, make words. Fewer are a typing mistake.
        if not re.search(r"[a-z]{3}|(?![a-z])[^\W\d_]", digits, re.I):
            try:
                points = read_sum(digits)
            except Refusal:
                raise ValueError("Type a whole number, or say it in words.") from None
            self.data = None if points is None else whole_number(points, 0, MAX_POINTS)


@dataclass(frozen=True)
class Answer:
    """One field of the editor's form, with the value that it held when the page was shown.

    The field is validated only when `value` is read, so a hidden box can't block a save.
    """

    field: Field
    form: BaseForm
    shown: Any

    @property
    def changed(self) -> bool:
        # Compared as text, because a minimum in words, such as "50", may be read back as a number.
        typed, shown = ("" if each is None else str(each) for each in (self.field.data, self.shown))
        as_shown = self.field.raw_data == [shown]
        return not as_shown and (bool(self.field.process_errors) or typed != shown)

    @property
    def value(self) -> Any:
        """The value that was typed, None if the box is empty, or the old value if it is invalid."""
        if not self.changed or self.field.errors or not self.field.validate(self.form):
            return self.shown
        return None if self.field.data == "" else self.field.data

    def needed(self, cause: str = "Type a number.") -> Any:
        """Returns the value of a required box. If it is empty, shows `cause` as the box's error."""
        if (value := self.value) is None:
            self.refuse(cause)
        return self.shown if value is None else value

    def refuse(self, cause: str) -> None:
        if not self.field.errors:
            add_error(self.field, cause)


def any_changed(*answers: Answer) -> bool:
    return any(answer.changed for answer in answers)


class EditorForm(BaseForm):
    # The question to answer before saving, as on `web.forms.Form`.
    question: Question | None = None


class Asking:
    """Builds the form for one screen of the editor, a box at a time.

    The boxes start with the values in `rules`. Callers write the answers into the dict `data`.
    """

    def __init__(self, rules: Rules, posted: MultiDict[str, str] | None = None) -> None:
        self.rules, self.posted = rules, posted
        self.data = rules.as_data()
        self.form = EditorForm({})
        # How many boxes each list has, by its name.
        self.lengths: dict[str, int] = {}
        # The boxes of declared rules, by their topic or their number of players.
        self.panels: dict[str, list[tuple[Field, Declaration]]] = {}
        self.touched = False

    def _add(self, name: str, unbound: Any, shown: Any) -> Answer:
        self.form[name] = unbound
        self.form[name].process(self.posted, shown)
        answer = Answer(self.form[name], self.form, shown)
        self.touched |= answer.changed
        return answer

    def clear_errors(self) -> None:
        self.form.form_errors.clear()
        for field in self.form:
            field.errors = []

    def text(self, name: str, label: str, shown: str | None, hint: str = "") -> Answer:
        return self._add(name, NameField(label, description=hint), shown)

    def note(self, name: str, label: str, shown: str | None, hint: str = "") -> Answer:
        return self._add(name, NoteField(label, description=hint), shown)

    def number(
        self,
        name: str,
        label: str,
        shown: int | None,
        least: int = 0,
        most: int = MAX_POINTS,
        **options: Any,
    ) -> Answer:
        # An iPhone's number pad has no minus.
        options.setdefault("render_kw", None if least < 0 else _DIGITS)
        return self._add(name, SumField(label, least, most, **options), shown)

    def signed(self, name: str, label: str, shown: int | None) -> Answer:
        return self.number(name, label, shown, -MAX_POINTS)

    def bonus(self, name: str, label: str, shown: int) -> Answer:
        """Adds a box for bonus points. Phones show a digits-only keypad, as negatives are rare."""
        return self.number(name, label, shown, -MAX_POINTS, render_kw=_DIGITS)

    def minimum(self, name: str, label: str, shown: int | str | None) -> Answer:
        return self._add(name, MinimumField(label), shown)

    def tick(self, name: str, label: str, shown: bool, hint: str = "") -> Answer:
        return self._add(name, BooleanField(label, description=hint), shown)

    def choice(self, name: str, label: str, choices: Mapping[str, str], shown: str) -> Answer:
        return self._add(name, RadioField(label, choices=dict(choices)), shown)

    def menu(self, name: str, label: str, choices: Mapping[str, str], shown: str) -> Answer:
        return self._add(name, SelectField(label, choices=dict(choices)), shown)

    def length(self, name: str, least: int, most: int = MAX_ROUNDS) -> int:
        """Returns how many boxes to show for the list `name`, from `least` to `most`.

        This is the number of boxes that were posted, or more if the user pressed "Add".
        """
        posted = self.posted or MultiDict()
        numbers = (re.match(rf"{name}-([0-9]{{1,3}})\b", key) for key in posted)
        length = max([least, *(int(found[1]) for found in numbers if found)])
        if posted.get("do") == f"more:{name}":
            length = max(length + 1, self.usual_rounds if length == 1 else 0)
        self.lengths[name] = min(length, most)
        return self.lengths[name]

    @property
    def usual_rounds(self) -> int:
        return min(self.rules.end.rounds or 1, 8)

    def round_called(self, number: int) -> str:
        end = self.rules.end
        if end.rounds is None or number <= end.rounds:
            return f"Round {number}"
        played = number <= end.rounds + end.tie_breaks
        return f"Round {number} ({'only after a tie' if played else 'never played'})"

    def by_round(
        self,
        name: str,
        shown: Sequence[Any],
        ask: Callable[[str, str, Any], Answer],
        alone: str,
        least: int = 1,
    ) -> list[Answer]:
        """Calls `ask` to add a box for each round. A single box gets the label `alone`."""
        length = self.length(name, max(len(shown), least))
        return [
            ask(
                f"{name}-{n}",
                alone if length == 1 else self.round_called(n),
                next(iter(shown[n - 1 :]), None),
            )
            for n in range(1, length + 1)
        ]


def filled_in(values: Sequence[Any]) -> list[Any]:
    """Fills the gaps in a list of per-round values, and drops trailing Nones.

    Each gap repeats the previous value: [50, None, 90, None] becomes [50, 50, 90].
    """
    rounds: list[Any] = []
    for value in values:
        rounds.append(rounds[-1] if value is None and rounds else value)
    while len(rounds) > 1 and values[len(rounds) - 1] is None:
        rounds.pop()
    return rounds


def each_round(boxes: Sequence[Answer]) -> list[Any]:
    """Returns the value for each round, from a box for each. Only round 1 must be filled in."""
    return filled_in([boxes[0].needed(), *(box.value for box in boxes[1:])])
