"""Writes rows as a CSV or xlsx file. What people typed stays text: `=1+1` is never a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from typing import Literal

from scorekeeper.temporary_files import writing_temporary_file

Cell = str | int | float | date | None
Rows = Iterable[Sequence[Cell]]
Kind = Literal["csv", "xlsx"]

MEDIA_TYPES: dict[Kind, str] = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

# What a spreadsheet may take for the start of a formula, and the apostrophe that guards against it.
_GUARDED = ("=", "+", "-", "@", "\t", "\r", "\n", "＝", "＋", "－", "＠", "'")  # noqa: RUF001
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_TAB_NAME = re.compile(r"[\\/*?:\[\]'\x00-\x1f]")


def spreadsheet_file(rows: Rows, kind: Kind, title: str = "Scores") -> bytes:
    """Returns rows, headings first, as a CSV or xlsx file. `title` names an xlsx file's tab."""
    return csv_file(rows) if kind == "csv" else xlsx_file(rows, title)


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_GUARDED) else cell


def unguarded(text: str) -> str:
    """Removes the apostrophe that `csv_file` puts before text that looks like a formula."""
    return text[1:] if text.startswith("'") and text.startswith(_GUARDED, 1) else text


def csv_file(rows: Rows) -> bytes:
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    text = io.TextIOWrapper(io.BytesIO(), encoding="utf-8-sig", newline="")
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    return text.detach().getvalue()


@writing_temporary_file()
def xlsx_file(rows: Rows, title: str = "Scores") -> bytes:
    """Returns the rows as a workbook, which openpyxl builds in a temporary file."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(_NOT_IN_TAB_NAME.sub(" ", title).strip()[:31] or "Scores")
    sheet.freeze_panes = "A2"

    def as_text(text: str, *, bold: bool = False) -> object:
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("", text))
        cell.data_type = "s"
        if bold:
            cell.font = Font(bold=True)
        return cell

    remaining = iter(rows)
    headings = [str(heading or "") for heading in next(remaining, ())]
    for number, heading in enumerate(headings, 1):
        # Wide enough for a date, which otherwise shows as ####.
        sheet.column_dimensions[get_column_letter(number)].width = max(14, len(heading) + 3)
    content = io.BytesIO()
    try:
        sheet.append([as_text(heading, bold=True) for heading in headings])
        for row in remaining:
            sheet.append([(as_text(c) if c else None) if isinstance(c, str) else c for c in row])
        book.save(content)
    except OSError:
        # openpyxl would leave its file on the full disk until exit, and has no public way to stop.
        if writer := sheet._writer:
            with suppress(Exception):  # Closing a half-written sheet can fail in several ways.
                sheet.close()
            writer.cleanup()
        raise
    return content.getvalue()
