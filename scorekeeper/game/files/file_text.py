"""Decodes a file's bytes as text. No other module guesses at an encoding."""

import logging
import re
from typing import NamedTuple

from scorekeeper.limits import KB
from scorekeeper.refusal import Refusal

WESTERN = "cp1252"
READ_AS_WESTERN = (
    "This file does not say which encoding its letters are in, so it was read as Windows-1252 "
    "(Western European)."
)
# UTF-16 with no byte-order mark: each ASCII letter has a zero byte beside it.
_UNMARKED_UTF_16 = re.compile(r"\0?(?:[\t\n\r -~]\0){3}")

# The decoder would log a warning about a file that we go on to refuse in plain words.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


class Decoded(NamedTuple):
    text: str
    # Empty for Unicode, which can be read only one way.
    code_page: str


def check_size(content: bytes, most: int, what: str) -> None:
    if len(content) > most:
        raise Refusal(f"This is too large: a {what} can be at most {most // KB:,} KB.")


def decode(content: bytes, code_page: str = "") -> Decoded | None:
    """Decodes bytes as Unicode, or else in `code_page` (Windows-1252). None if both fail."""
    from bs4 import UnicodeDammit

    code_page = code_page or WESTERN
    found = UnicodeDammit(content, user_encodings=["utf-8", code_page])
    text, encoding = found.unicode_markup or "", found.original_encoding or ""
    is_unicode = encoding.startswith("utf")
    if text and (
        found.contains_replacement_characters or not (is_unicode or encoding == code_page)
    ):
        return None
    if _UNMARKED_UTF_16.match(text):
        raise Refusal("This looks like UTF-16 with no byte-order mark. Save it again as UTF-8.")
    return Decoded(text.lstrip("\ufeff"), "" if is_unicode else code_page)


def file_text(content: bytes) -> str:
    """Returns a file's text, without byte-order marks and with plain line ends."""
    if (decoded := decode(content)) is None or "\0" in decoded.text:
        raise Refusal("This is not plain text. Save it as plain text, in UTF-8.")
    # Old Windows programs close a file with Ctrl-Z.
    text = re.sub("\r+\n?", "\n", decoded.text).rstrip("\x1a")
    if not text.strip():
        raise Refusal("This is empty.")
    return text


def encoding_warning(content: bytes) -> str:
    """Returns a warning if a file is not Unicode and so is read as Windows-1252, or else ""."""
    if (decoded := decode(content)) and decoded.code_page:
        return f"{READ_AS_WESTERN} If a name looks wrong, save the file as UTF-8."
    return ""
