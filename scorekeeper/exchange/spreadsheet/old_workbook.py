"""Reads an xls or ods file into tabs of rows.

A tiny file can declare millions of cells, which the libraries try to build. They therefore run in a
process of their own, with limits on its time and memory.
"""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from zipfile import ZipFile

from scorekeeper.exchange.spreadsheet.grid import SAVE_AS, RowCleaner, Tab, cell_text, check_rows
from scorekeeper.jobs import JobFailed, Workers
from scorekeeper.limits import MAX_OLD_WORKBOOK_MEMORY, MAX_OLD_WORKBOOK_SECONDS, MAX_UNPACKED_BYTES
from scorekeeper.refusal import Refusal

XLS = b"\xd0\xcf\x11\xe0"
Sheets = Iterator[tuple[str, bool, Iterable[Iterable[object]]]]
_ERROR = b' office:string-value="" calcext:value-type="error"'


def read_old_workbook(content: bytes) -> list[Tab]:
    worker = Workers(MAX_OLD_WORKBOOK_SECONDS, prepare=_limit_worker)
    with closing(worker), suppress(JobFailed):
        if (tabs := worker.run(_read_tabs, content)) is not None:
            return tabs
    kind = "older Excel (xls)" if content.startswith(XLS) else "OpenDocument (ods)"
    raise Refusal(f"This {kind} file is damaged, has a password, or holds too much. {SAVE_AS}")


def _limit_worker() -> None:
    """Limits the worker's memory, and silences what the libraries print about a bad file."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    # Windows has no such limit, and macOS refuses this one. There only the time is limited.
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_OLD_WORKBOOK_MEMORY,) * 2)


def _read_tabs(content: bytes) -> list[Tab] | None:
    """Returns an xls or ods file's tabs, or None if the file is damaged or has too much text."""
    tabs, cleaner, letters = [], RowCleaner(lambda _rows: None), 0
    try:
        for name, hidden, rows in _xls(content) if content.startswith(XLS) else _ods(content):
            tabs.append(tab := Tab(name, hidden=hidden))
            for number, row in enumerate(rows, 1):
                cells = list(map(cell_text, row))
                if (letters := letters + sum(map(len, cells))) > MAX_UNPACKED_BYTES:
                    return None
                cleaner.keep(tab, number, cells)
    except Refusal:
        raise
    except BaseException:  # Each library fails in its own ways, and a Rust panic is no Exception.
        return None
    return tabs


def _xls(content: bytes) -> Sheets:
    import xlrd

    def value(cell: xlrd.sheet.Cell) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode) if cell.value >= 1 else ""
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "#N/A")
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    book = xlrd.open_workbook(file_contents=content, ragged_rows=True, logfile=io.StringIO())
    for sheet in book.sheets():
        yield sheet.name, bool(sheet.visibility), (map(value, row) for row in sheet.get_rows())


def _ods(content: bytes) -> Sheets:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    # The library reads a cell marked as an error as empty. Without the mark it reads "#DIV/0!".
    with ZipFile(io.BytesIO(content)) as old, ZipFile(packed := io.BytesIO(), "w") as new:
        for name in ("mimetype", "META-INF/manifest.xml", "content.xml"):
            new.writestr(name, old.read(name).replace(_ERROR, b""))
    packed.seek(0)
    book = CalamineWorkbook.from_filelike(packed)
    for about in book.sheets_metadata:
        rows = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
        # Counting first is quick. Tidying isn't, since each row is padded to the sheet's width.
        check_rows(sum(any(str(value).strip() for value in row) for row in rows))
        yield about.name, about.visible != SheetVisibleEnum.Visible, rows
