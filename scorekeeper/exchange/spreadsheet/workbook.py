"""Reads a workbook into tabs of rows, after checking how large it is when unpacked."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any
from zipfile import ZipFile, ZipInfo

from scorekeeper.exchange.spreadsheet.grid import SAVE_AS, RowCleaner, Tab, cell_text, check_rows
from scorekeeper.exchange.spreadsheet.old_workbook import XLS, read_old_workbook
from scorekeeper.limits import (
    MAX_CELLS,
    MAX_UNPACKED_BYTES,
    MAX_WORKBOOK_PARTS,
    MAX_WORKBOOK_PIECE_BYTES,
    MB,
)
from scorekeeper.refusal import Refusal

_EXCEL_ROWS = 2**20
_FORMULA_WITHOUT_RESULT = re.compile(rb'(?<!t="str")><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_NEVER_READ = re.compile("/media/|calcChain|pivotCacheRecords")
_TOO_INTRICATE = "This workbook is too intricate to read. Save the scores as CSV, and try again."


def read_workbook(content: bytes, cleaner: RowCleaner) -> list[Tab]:
    if content.startswith(XLS):
        return read_old_workbook(content)
    try:
        with warnings.catch_warnings(), ZipFile(io.BytesIO(content)) as archive:
            # openpyxl warns of features that it would drop on saving, and we never save.
            warnings.filterwarnings("ignore", module="openpyxl")
            _check_size(archive)
            if "content.xml" in archive.namelist():
                return read_old_workbook(content)
            return _tabs(content, cleaner, show_formulas=_scan_xlsx(archive))
    except (Refusal, MemoryError):
        raise
    except Exception:  # zipfile, zlib, the XML parser and openpyxl each fail in their own ways.
        raise Refusal(f"This file is damaged, or is not a workbook. {SAVE_AS}") from None


def _pieces(archive: ZipFile, part: ZipInfo) -> Iterator[bytes]:
    """Yields the XML of one file in the archive, a row or a shared string at a time."""
    rest = b""
    with archive.open(part) as source:
        while chunk := source.read(MB):
            *whole, rest = re.split(rb"</(?:\w+:)?(?:row|si)>|<row [^<>]*/>", rest + chunk)
            if len(rest) > MAX_WORKBOOK_PIECE_BYTES:
                raise Refusal(_TOO_INTRICATE)
            yield from whole


def _check_size(archive: ZipFile) -> None:
    # zipfile never unpacks more than the size that a part declares.
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise Refusal(
            f"This workbook unpacks to more than {MAX_UNPACKED_BYTES // MB} MB. "
            "Split it into smaller ones, or save the scores as CSV."
        )
    if len(archive.infolist()) > MAX_WORKBOOK_PARTS:
        raise Refusal(_TOO_INTRICATE)


def _scan_xlsx(archive: ZipFile) -> bool:
    """Checks an xlsx file's size limits, and returns whether any formula has no saved result."""
    rows, lacks_result = 0, False
    for part in archive.infolist():
        if re.search(r"worksheets/[^/]+$|sharedStrings", part.filename):
            for piece in _pieces(archive, part):
                rows += b"v>" in piece or b"is>" in piece
                lacks_result = lacks_result or bool(_FORMULA_WITHOUT_RESULT.search(piece))
                check_rows(rows)
        elif part.file_size > MAX_WORKBOOK_PIECE_BYTES and not _NEVER_READ.search(part.filename):
            raise Refusal(_TOO_INTRICATE)
    return lacks_result


def _open(content: bytes, *, values: bool) -> Any:
    from openpyxl import load_workbook

    return load_workbook(io.BytesIO(content), read_only=True, data_only=values, keep_links=False)


def _rows(sheet: Any) -> Iterator[tuple[object, ...]]:
    # Some programs write a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    rows: Iterator[tuple[object, ...]] = sheet.iter_rows(values_only=True)
    return rows


def _tabs(content: bytes, cleaner: RowCleaner, *, show_formulas: bool) -> list[Tab]:
    tabs, seen = [], 0
    with closing(_open(content, values=True)) as book:
        written = _open(content, values=False).worksheets if show_formulas else None
        for index, sheet in enumerate(book.worksheets):
            tab = Tab(sheet.title, hidden=sheet.sheet_state != "visible")
            formulas = _rows(written[index]) if written else None
            for number, values in enumerate(_rows(sheet), 1):
                seen += len(values)
                if number > _EXCEL_ROWS or seen > 4 * MAX_CELLS:
                    raise Refusal(_TOO_INTRICATE)
                if formulas:
                    # Show a formula that has no result, so that its cell doesn't pass for empty.
                    pairs = zip(values, next(formulas), strict=True)
                    values = tuple(formula if value is None else value for value, formula in pairs)
                if values:
                    cleaner.keep(tab, number, map(cell_text, values))
            tabs.append(tab)
    return tabs
