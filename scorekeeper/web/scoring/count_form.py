"""Builds the form for entering a round's score when JavaScript is off.

The fields depend on the game's rules. count/values.js reads the same fields.
"""

from functools import lru_cache
from typing import Any

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, HiddenField, StringField

from scorekeeper.game.miscounts.questions import against_notes, may_have_skipped_books
from scorekeeper.game.price_list import Row, rows_of
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import PART_LABELS
from scorekeeper.game.tally import Tally, counts_of
from scorekeeper.limits import MAX_COUNT
from scorekeeper.store.rules.stored_rules import rules_from_text
from scorekeeper.store.scoring.sheets import Entry
from scorekeeper.web.forms import Form, SumField

SECTIONS = ("lines", "melded", "left")


class CountForm(Form):
    """The form for one side's tally in one round.

    `way` lists the sections, such as "melded", that are entered as points rather than item by item.
    """

    rows: list[Row]

    operation = HiddenField()
    replaces = HiddenField()
    lines = SumField(PART_LABELS["lines"])
    melded = SumField(PART_LABELS["melded"], least=0)
    left = SumField(PART_LABELS["left"], cost=True)
    cards = SumField(PART_LABELS["cards"])
    adjust = SumField(PART_LABELS["adjust"])
    total = SumField(PART_LABELS["total"])
    way = StringField()

    def _in_use(self) -> list[str]:
        typed = (self.way.data or "").split()
        if "total" in typed:
            return ["total"]
        names = ["cards", "adjust"] if "cards" in typed else ["adjust"]
        for part in SECTIONS[:1] if "cards" in typed else SECTIONS:
            counted = [row.field for row in self.rows if row.part == part]
            names += [part] if part in typed else counted
        return names

    def validate(self, extra_validators: Any = None) -> bool:
        """Validates only the fields that the chosen way of entering the score shows."""
        return all([self[name].validate(self) for name in self._in_use()])  # noqa: C419

    def tally(self) -> Tally | None:
        """Returns the tally that was typed, or None if every box is empty."""
        given = {name: self[name].data for name in self._in_use()}
        given = {name: int(n) for name, n in given.items() if n is not None and n is not False}
        parts: dict[str, Any] = {}
        for name, number in given.items():
            part, _, key = name.partition(".")
            if key and number:
                parts.setdefault(part, {})[key] = number
            elif not key and (number or part != "adjust"):
                parts[part] = number
        return Tally(**parts) if given else None


@lru_cache(maxsize=64)
def count_form_for(rules_text: str) -> type[CountForm]:
    rows = rows_of(rules_from_text(rules_text))
    fields = {
        row.field: BooleanField(row.label) if row.yes_or_no else SumField(row.label, 0, MAX_COUNT)
        for row in rows
    }
    return type("CountForm", (CountForm,), {"rows": rows, **fields})


def typed_values(rows: list[Row], entry: Entry) -> "MultiDict[str, str]":
    """Returns the stored count as the form's values."""
    tally = entry.tally or Tally(entry.deal)
    values: MultiDict[str, str] = MultiDict()
    for row in rows:
        counts = counts_of(getattr(tally, row.part))
        if count := sum(counts.get(key, 0) for key in row.keys):
            values[row.field] = "y" if row.yes_or_no else str(count)
    for part, given in tally.as_data().items():
        if isinstance(given, int):
            values[part] = str(given).replace("-", "−")
    if typed := [part for part in PART_LABELS if part in values and part != "adjust"]:
        values["way"] = " ".join(typed)
    if entry.tally and not values:
        values["adjust"] = "0"
    return values


def question_about(
    rules: Rules, stored: Entry, tally: Tally | None, number: int
) -> dict[str, str] | None:
    """Returns a confirmation prompt to show before saving `tally`, or None if none is needed.

    count/saving.js shows the same prompts when JavaScript is on.
    """
    if tally is None:
        return {"heading": "Take this score away?", "text": "nothing is counted in its place."}
    if warning := next(against_notes(rules, tally, stored.deal, number), None):
        return {"heading": "Not what was noted", "text": warning.text}
    was_asked = stored.tally and may_have_skipped_books(rules, stored.tally)
    if may_have_skipped_books(rules, tally) and not was_asked:
        return {"heading": "No books?", "text": "many cards on the table, and not one book."}
    return None
