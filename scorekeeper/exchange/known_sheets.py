"""Saves a group's answers to spreadsheet import questions, for reuse in later imports."""

from dataclasses import replace

from pydantic import TypeAdapter

from scorekeeper.exchange.spreadsheet.remembering import Remembered
from scorekeeper.limits import MAX_SHEET_ANSWERS_LENGTH
from scorekeeper.store.database import db
from scorekeeper.store.models.groups import Group

_SHEETS = TypeAdapter(list[Remembered])


def known_sheets(group: Group) -> list[Remembered]:
    """Returns a group's saved import answers, newest first, or [] if they fail validation."""
    try:
        sheets = _SHEETS.validate_json(group.sheet_answers or "[]")
        for sheet in sheets:
            sheet.answers.check()
    except ValueError:
        return []
    return sheets


def remember_sheet(group: Group, sheet: Remembered) -> None:
    """Stores the answers for a sheet, dropping the oldest to make room. Call inside `writing`."""
    db.session.refresh(group, ["sheet_answers"])
    others = (each for each in known_sheets(group) if list(each.headings) != list(sheet.headings))
    _store(group, [sheet, *others])


def forget_sheet(group: Group, file_name: str) -> None:
    """Deletes the saved answers for a file, which may have been wrong. Call inside `writing`.

    Answers saved without a file name may also be for this file, so their date order (such as "day-
    first") is cleared.
    """
    db.session.refresh(group, ["sheet_answers"])
    kept = [
        each if each.file_name else each._replace(answers=replace(each.answers, dates=""))
        for each in known_sheets(group)
        if each.file_name != file_name
    ]
    if group.sheet_answers:
        _store(group, kept)


def _store(group: Group, sheets: list[Remembered]) -> None:
    while len(text := _SHEETS.dump_json(sheets).decode()) > MAX_SHEET_ANSWERS_LENGTH:
        sheets.pop()
    group.sheet_answers = text
