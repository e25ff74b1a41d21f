"""The forms of a club night and a season."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from wtforms import HiddenField, RadioField, SelectField, TextAreaField
from wtforms.validators import InputRequired, StopValidation

from scorekeeper.game.names import typed_name
from scorekeeper.limits import MAX_COUNT, MAX_NIGHT_PLAYERS
from scorekeeper.refusal import Refusal
from scorekeeper.store.club.nights import NightPlan
from scorekeeper.store.club.seasons import SeasonPlan
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.nights import Night
from scorekeeper.store.rules.rule_sets import offered_rules
from scorekeeper.web.clock import today
from scorekeeper.web.days import DayField, could_be_planned
from scorekeeper.web.forms import Form, NameField, SumField
from scorekeeper.web.repeats import Shown

_CHOOSE_AGAIN = "Choose one from the list."
# One comma can be part of a name, as in "Smith, Jo", so that is only questioned.
_SEVERAL = re.compile(r" (&|and|\+) |,.*,", re.IGNORECASE)


def _day(label: str, default: Callable[[], date]) -> DayField:
    return DayField(label, [InputRequired("Choose a day.")], default=default)


def _choice(label: str) -> SelectField:
    return SelectField(label, [InputRequired(_CHOOSE_AGAIN)])


def _chosen(_: Form, field: RadioField) -> None:
    if field.data is None:
        field.errors = []
        raise StopValidation("Choose one. You can change it later.")


def _ranking() -> RadioField:
    """Returns the field for how players are ranked. It has no default, so a club must choose."""
    choices = {"wins": "Most wins", "points": "Most points", "share": "Best average"}
    return RadioField("Who comes first?", choices=choices, validators=[_chosen])


def tables_choice() -> RadioField:
    return RadioField(
        "When the number doesn't divide by four",
        choices={"any": "Everyone plays", "fours": "Tables of four only"},
        default="any",
    )


class NightForm(Form):
    shown = Shown()
    held_on = DayField("Date", [InputRequired("Choose a day."), could_be_planned], default=today)
    name = NameField("Name", description="You can leave this empty.")
    rules = _choice("Rules")
    length = RadioField(
        "Change tables after",
        choices={"whole": "A whole game", "1": "Every round", "2": "Every two rounds"},
        default="whole",
    )
    tables = tables_choice()
    ranking = _ranking()

    def __init__(self, group: Group, like: Night | None, *, new: bool, **options: Any) -> None:
        """Prefills the form from `like`, an existing night. If `new`, the date is today's."""
        self.offered = offered_rules(group)
        given: dict[str, Any] = {"rules": next(iter(self.offered))}
        if like:
            keys = [key for key, rules in self.offered.items() if rules == like.rules]
            if new:
                keys += [key for key, each in self.offered.items() if each.name == like.rules.name]
            if not keys:
                self.offered = {"kept": like.rules} | self.offered
            given = {
                "held_on": today() if new else like.held_on,
                "name": like.name,
                "rules": keys[0] if keys else "kept",
                "length": str(like.rounds_a_game or "whole"),
                "tables": "fours" if like.fours_only else "any",
                "ranking": like.rank_by,
            }
        super().__init__(data=given, **options)
        if like and self.rules.data == "kept":  # On a stale page, the night may have other rules.
            self.offered.setdefault("kept", like.rules)
        self.rules.choices = {
            key: rules.name + " (as before)" * (key == "kept")
            for key, rules in self.offered.items()
        }

    def plan(self) -> NightPlan:
        return NightPlan(
            self.held_on.data or today(),
            self.offered[self.rules.data],
            self.name.data or "",
            None if self.length.data == "whole" else int(self.length.data),
            self.tables.data == "fours",
            self.ranking.data,
        )


class RosterForm(Form):
    were = HiddenField()
    guests = TextAreaField("Add guests or new players", description="One name on each line.")

    def guest_names(self) -> list[str]:
        lines = [line for line in (self.guests.data or "").splitlines() if line.strip()]
        if len(lines) > MAX_NIGHT_PLAYERS:
            cause = f"A night can seat {MAX_NIGHT_PLAYERS} players; this has {len(lines):,} names."
            raise Refusal(cause, "guests")
        names = [typed_name(line, "guests") for line in lines]
        if several := next(filter(_SEVERAL.search, names), None):
            cause = f"“{several}” looks like several people. Put each on a line of their own."
            raise Refusal(cause, "guests")
        return names


class TwoPeopleForm(Form):
    one = _choice("This player")
    other = _choice("And this one")

    def __init__(self, people: Mapping[str, str], **options: Any) -> None:
        super().__init__(**options)
        self.one.choices = self.other.choices = {"": "Choose…", **people}


class OnePersonForm(Form):
    player = _choice("Who keeps their table?")

    def __init__(self, people: Mapping[str, str], **options: Any) -> None:
        super().__init__(**options)
        self.player.choices = {"": "Choose…", **people}


class SeasonForm(Form):
    shown = Shown()
    name = NameField("Name", default=lambda: f"{today().year} season")
    first_day = _day("First day", lambda: today().replace(month=1, day=1))
    last_day = _day("Last day", lambda: today().replace(month=12, day=31))
    least_nights = SumField(
        "Nights needed for a place",
        least=0,
        most=MAX_COUNT,
        default=1,
        description="Those who came to fewer are listed at the end.",
    )
    ranking = _ranking()

    def plan(self) -> SeasonPlan:
        return SeasonPlan(
            self.name.data or "",
            self.first_day.data or today(),
            self.last_day.data or today(),
            self.least_nights.data or 1,
            self.ranking.data,
        )
