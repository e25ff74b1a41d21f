"""Reads what a person tapped or typed on the page that shows their spreadsheet."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter, ValidationError
from werkzeug.datastructures import MultiDict

from scorekeeper.exchange.spreadsheet.answers import NUMBERS, WORDS
from scorekeeper.exchange.spreadsheet.found import CORRECTIONS
from scorekeeper.limits import MAX_NOTE
from scorekeeper.refusal import Refusal
from scorekeeper.store.models.imports import Upload
from scorekeeper.web.archive.import_work import Choices

_ANSWER = TypeAdapter(tuple[str, str, str])


def tapped(sheet: Mapping[str, Any], query: MultiDict[str, str]) -> dict[str, Any] | None:
    """Returns the table and the row or column that the user tapped in the spreadsheet's preview.

    The query string identifies them. The result is None if it matches no row or column.
    """
    tables = dict(enumerate(sheet.get("tables", ())))
    if (table := tables.get(index := query.get("table", -1, type=int))) is None:
        return None
    rows = [*table["above"], table["header"], *(r for b in table["blocks"] for r in b["rows"])]
    row = next((each for each in rows if str(each["number"]) == query.get("row")), None)
    column = next((c for c in table["columns"] if c["letter"] == query.get("column")), None)
    return {"table": table, "index": index, "row": row, "column": column} if row or column else None


def _new_answers(upload: Upload, form: MultiDict[str, str]) -> Iterator[list[str]]:
    """Yields a [topic, value, key] answer for each edited form field and for the pressed button."""
    preview = upload.preview
    shown = preview.get("answers", {})
    for name, text in form.items():
        topic, _, key = name.partition(":")
        if topic == "cells" and text != form.get(f"was:{key}"):
            yield [topic, " ".join(text.replace("\0", "").split())[:MAX_NOTE], key]
        elif name in WORDS and text != (shown.get(name) or form.get(f"was:{name}", "")):
            yield [name, text, ""]
        elif name in NUMBERS and text.strip() != str(shown.get(name) or ""):
            yield [name, text.strip(), ""]
    for at, name in enumerate(preview.get("tabs", ()) if "tabs" in form else ()):
        if (f"tab-{at}" in form) == (name in shown["skipped_tabs"]):
            yield ["skipped_tabs", "" if f"tab-{at}" in form else "skip", name]
    if pressed := form.get("answer"):
        try:
            yield list(_ANSWER.validate_json(pressed))
        except ValidationError:
            raise Refusal("That is not one of the answers on this page.") from None


def read_choices(upload: Upload, form: MultiDict[str, str], known: Collection[str]) -> Choices:
    """Returns an upload's stored choices, updated from a form. `known` has the players' names."""
    before, preview = Choices.stored_in(upload), upload.preview
    same_as = dict(before.same_as)
    for at, (name, _) in enumerate(preview.get("players", ())):
        other = form.get(f"player-{at}")
        if other in known or (other == "" and name in preview.get("recalled", ())):
            same_as[name] = str(other)
        elif other == "":
            same_as.pop(name, None)
    new = list(_new_answers(upload, form))
    corrections = form.get("corrections", before.corrections)
    choices = replace(
        before,
        taps=before.taps[:-1] if "take_back" in form else before.taps + [new] * bool(new),
        same_as=same_as,
        rules=form.get("rules", before.rules).replace("\0", "")[:100],
        corrections=corrections if corrections in CORRECTIONS else "",
        page=form.get("page", before.page, type=int),
    )
    choices.answers.check()
    # Another reading may have other corrections, and a new question brings its games to the front.
    if choices.taps != before.taps:
        is_answered = "back_to" not in form
        choices = replace(choices, corrections="", page=1 if is_answered else choices.page)
    return choices
