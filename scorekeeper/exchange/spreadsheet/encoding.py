"""Which alphabet a text file is written in."""

import codecs
import re

from scorekeeper.exchange.spreadsheet.answers import Question
from scorekeeper.refusal import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
CODE_PAGES = {
    "cp1252": "Western European",
    "mac_roman": "Older Mac",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "cp850": "DOS",
}
# What another code page looks like when it is read as Windows-1252: a run of accented letters,
# a sign inside a word, or an accented capital after a small letter.
_NOT_WESTERN = re.compile(
    r"[À-ÿ]{3}|[ƒ†‡\u02c6‰‹›\u02dc¤¦¨¬¯\xb8¹³¼¾]|[^\W\d][\u201a„¡-©«-³µ¶»-¿]+[^\W\d]"
    r"|[£¥][^\W\d]|[a-z][À-ÞŠŒŽŸ]|[ÂÃ][\x80-¿\u201a-›]"
)
_DAMAGED = "Save it again from your spreadsheet program, as xlsx or as CSV UTF-8."


def _unicode_kind(content: bytes) -> str:
    for mark, name in _MARKS:
        if content.startswith(mark):
            return name
    start = content[:2000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 5:
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _attempt(content: bytes, name: str) -> str | None:
    try:
        return content.decode(name)
    except UnicodeError:
        return None


def decode(content: bytes, chosen: str = "") -> str:
    if name := _unicode_kind(content) or chosen:
        if (text := _attempt(content, name)) is None:
            raise Refusal(
                f"Some of this file's text is not {name.removesuffix('-sig')}. {_DAMAGED}"
            )
        return text
    if (text := _attempt(content, "utf-8")) is not None:
        return text
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", content[:2000])) > 10:
        raise Refusal("This is not a spreadsheet. Choose an xlsx or CSV file.")
    text = _attempt(content, "cp1252")
    if text is not None and not _NOT_WESTERN.search(text):
        return text
    raise _which_alphabet(content)


def _which_alphabet(content: bytes) -> Refusal:
    """A few names are too little for a detector to go on, but their owner knows them at sight."""
    choices: dict[str, str] = {}
    for name, alphabet in CODE_PAGES.items():
        if (text := _attempt(content, name)) and (odd := re.search(r"[^\x00-\x7f]", text)):
            before = re.split(r"[\x00-\x1f,;\"]", text[max(0, odd.start() - 15) : odd.start()])[-1]
            after = re.split(r"[\x00-\x1f,;\"]", text[odd.start() : odd.start() + 20])[0]
            choices[name] = f"{before}{after} ({alphabet})"
    cause = "This file does not say which encoding its letters are in. Which is spelled right?"
    return Question(cause, "", "encoding", choices)
