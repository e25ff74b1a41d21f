"""Reads a file's bytes into tabs of rows. Its format is recognised by its content, not its name."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from scorekeeper.exchange.spreadsheet.answers import CODE_PAGES
from scorekeeper.exchange.spreadsheet.grid import SAVE_AS, RowCleaner, Tab
from scorekeeper.exchange.spreadsheet.old_workbook import XLS
from scorekeeper.exchange.spreadsheet.questions import Choice, Question
from scorekeeper.exchange.spreadsheet.workbook import read_workbook
from scorekeeper.exchange.spreadsheet.writing import unguarded
from scorekeeper.game.files.file_text import decode
from scorekeeper.limits import MAX_SPREADSHEET_BYTES, MB
from scorekeeper.refusal import Refusal

_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"SQLite format": "a database",
    b"{\\rtf": "a word processor's file",
}
# The earlier separator wins a tie. The comma is last, since numbers and names have commas too.
_SEPARATORS = "\t;|,"
_ODD_WORD = re.compile(rb'[^\x00- ,;|"]{0,15}[\x80-\xff][^\x00- ,;"]{0,15}')


def read_tabs(
    content: bytes, encoding: str, cleaner: RowCleaner
) -> tuple[list[Tab], dict[str, str]]:
    """Returns the file's tabs, and sample words for choosing its encoding.

    The samples map each possible code page to a few words decoded with it. There are none for a
    workbook or for Unicode text.
    """
    if len(content) > MAX_SPREADSHEET_BYTES:
        raise Refusal(f"This file is larger than {MAX_SPREADSHEET_BYTES // MB} MB. Split it up.")
    if content.startswith((b"PK\x03\x04", XLS)):
        tabs = [tab for tab in read_workbook(content, cleaner) if tab.rows]
        return [replace(tabs[0], name="")] if len(tabs) == 1 else tabs, {}
    for start, kind in _OTHER_FILES.items():
        if content.startswith(start):
            raise Refusal(f"This is {kind}, which can't be read here. {SAVE_AS}")
    decoded = decode(content, encoding)
    if (decoded is None or decoded.code_page) and _is_binary(content):
        raise Refusal("This is not a spreadsheet. Choose an xlsx, xls, ods or CSV file.")
    if decoded is None:
        raise spelling_question(_spellings(content))
    text = decoded.text
    if re.match(r'\s*\{\s*"', text):
        raise Refusal("This is not a spreadsheet. If it is a backup, restore it instead.")
    if re.match(r"\s*<(\?xml|!doctype|html|table)", text, re.I):
        raise Refusal(f"This is a web page or XML, not a spreadsheet. {SAVE_AS}")
    return [_read_csv(text, cleaner)], _spellings(content) if decoded.code_page else {}


def _is_binary(content: bytes) -> bool:
    return len(re.findall(rb"[\x00-\x08\x0e-\x19]", content[:2000])) > 10


def _spellings(content: bytes) -> dict[str, str]:
    """Returns a few of the file's words in each code page that can decode the whole file."""
    words = b", ".join(list(dict.fromkeys(_ODD_WORD.findall(content[:1_000_000])))[:2])
    spellings = {}
    for name, alphabet in CODE_PAGES.items():
        with suppress(UnicodeDecodeError):
            content.decode(name)
            spellings[name] = f"{words.decode(name, 'replace')} ({alphabet})"
    return spellings


def spelling_question(spellings: dict[str, str]) -> Question:
    cause = "This file does not say which encoding its letters are in. Which is spelled right?"
    choices = [Choice(words, "encoding", name) for name, words in spellings.items()]
    return Question(cause, "", "encoding", choices)


def _lines(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    source = io.StringIO(text, newline="")
    return csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(text: str) -> str:
    """Returns the separator that the file declares, or else the one that splits it most evenly."""
    if told := re.match(r'"?sep=([^\w\s"]|\t)', text, re.I):
        return told[1]

    def evidence(separator: str) -> int:
        lines = islice(_lines(text[:50_000], separator), 200)
        widths = Counter(len(cells) for cells in lines if len(cells) > 1)
        return widths.total() + max(widths.values(), default=0)

    return max(_SEPARATORS, key=evidence)


def _read_csv(text: str, cleaner: RowCleaner) -> Tab:
    tab = Tab()
    number = 0
    try:
        separator = _separator(text)
        # Spaces after a closing quote are harmless; any other broken quote could swallow rows.
        between = re.escape(separator)
        padded = rf'(^|{between})( *"(?:[^"\r\n]|"")*+") +(?={between}|\r|$)'
        if '" ' in text:
            text = re.sub(padded, r"\1\2", text, flags=re.M)
        for number, cells in enumerate(_lines(text, separator, strict=True), 1):
            if any(cells) and not cells[0].startswith("```"):
                written = len(cells) if separator == "," else 0
                cleaner.keep(tab, number, map(unguarded, cells), written)
    except csv.Error:
        cause = f"A quotation mark here is out of place or never closed. {SAVE_AS}"
        raise Refusal(cause, tab.place(number + 1)) from None
    return tab
