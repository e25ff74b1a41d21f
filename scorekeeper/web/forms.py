"""Fields that every form shares, and refusals shown beside the field they are about.

A Refusal is a ValueError, so WTForms shows one that `process_formdata` raises as the field's error.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from flask_wtf import FlaskForm
from wtforms import Field, HiddenField, SelectField, StringField, TextAreaField
from wtforms.form import BaseForm

from scorekeeper.game.names import tidy_note, typed_name
from scorekeeper.game.tally import whole_number
from scorekeeper.game.typed_numbers import read_sum
from scorekeeper.limits import MAX_POINTS
from scorekeeper.refusal import Refusal
from scorekeeper.web.phrases import day
from scorekeeper.web.questions import Question


class Form(FlaskForm):  # type: ignore[misc]
    """The base of every form. It has no CSRF field, because CSRF is checked for the whole app."""

    class Meta:
        csrf = False

    question: Question | None = None

    def answers(self) -> dict[str, str]:
        """Returns what each visible box holds, as text for a person to read."""
        return {each.name: _read_out(each) for each in self if not isinstance(each, HiddenField)}


def _read_out(field: Field) -> str:
    if isinstance(field, SelectField):
        return next((str(option.label.text) for option in field if option.checked), "")
    if isinstance(field.data, date):
        return day(field.data)
    return "" if field.data is None else str(field.data)


class NameField(StringField):
    """A box for a name. `data` is one tidied line of text, and may be empty."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = valuelist[0] if valuelist else ""
        self.data = typed_name(self.data or "")


class NoteField(TextAreaField):
    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = valuelist[0] if valuelist else ""
        self.data = tidy_note(self.data or "")


class SumField(StringField):
    """A box that takes a whole number or a sum such as 12+9. `data` is None if it is empty."""

    data: int | None  # type: ignore[assignment]

    def __init__(
        self,
        label: str = "",
        least: int = -MAX_POINTS,
        most: int = MAX_POINTS,
        cost: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(label, **options)
        self.least, self.most, self.cost = least, most, cost

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = None
        number = read_sum(valuelist[0] if valuelist else "", cost=self.cost)
        if number is not None:
            self.data = whole_number(number, self.least, self.most)

    def _value(self) -> str:
        if self.raw_data:
            return str(self.raw_data[0])
        return "" if self.data is None else str(self.data)


def add_error(field: Field, text: str) -> None:
    field.errors = [*field.errors, text]


def show_refusal(form: BaseForm, refusal: Refusal) -> None:
    """Shows a refusal beside the field that it names, or else at the top of the form."""
    if refusal.field in form:
        add_error(form[refusal.field], refusal.cause)
    else:
        form.form_errors.append(refusal.cause)


@contextmanager
def showing_refusals(form: Form) -> Iterator[None]:
    """Catches a Refusal or Question and puts it on the form, which the view then renders again."""
    try:
        yield
    except Question as question:
        form.question = question
    except Refusal as refusal:
        show_refusal(form, refusal)


def status_of(form: Form) -> int:
    if form.question:
        return 409
    return 422 if form.errors else 200
