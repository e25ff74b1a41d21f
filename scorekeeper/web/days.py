"""A date field for forms, and validators that refuse unlikely dates."""

from datetime import date, timedelta
from typing import Any

from wtforms import DateField, Field, Form, ValidationError

from scorekeeper.limits import FIRST_YEAR
from scorekeeper.web.clock import today
from scorekeeper.web.phrases import day


class DayField(DateField):
    """A date box whose `data` is None when it is left empty."""

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = None
        if text := "".join(valuelist[:1]).strip():
            try:
                self.data = date.fromisoformat(text)
            except ValueError:
                raise ValueError("Choose a day, or type one as 2024-12-31.") from None


def _check_year(field: Field, days_ahead: int, too_late: str) -> None:
    """Refuses a date that is before `FIRST_YEAR`, or more than `days_ahead` days from today.

    A mistyped year would put a game at one end of the history for good. The date that is already
    stored always passes, even if the clock has been set back since.
    """
    if not field.data or field.data == field.object_data:
        return
    if field.data.year < FIRST_YEAR:
        raise ValidationError(f"Check the year: it can't be before {FIRST_YEAR}.")
    if field.data > today() + timedelta(days=days_ahead):
        clock = f"By the clock on Scorekeeper's computer, today is {day(today())}."
        raise ValidationError(f"{too_late} Check the year. {clock}")


def could_be_played(_form: Form, field: Field) -> None:
    # The phone may be a day ahead of the server.
    _check_year(field, 1, "That day hasn't come yet.")


def could_be_planned(_form: Form, field: Field) -> None:
    _check_year(field, 366, "That day is more than a year away.")
