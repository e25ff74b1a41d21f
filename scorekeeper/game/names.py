"""Tidies, checks and compares the names and notes that people type."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from itertools import count

from scorekeeper.limits import MAX_NAME, MAX_NOTE
from scorekeeper.refusal import Refusal

# Unicode normalisation doesn't reduce these letters to plain ones.
_STRUCK_THROUGH = str.maketrans("øłđ", "old")
# Invisible characters in pasted names: soft hyphens, zero-width spaces and direction marks.
# Joiners are kept, because Persian, Indian scripts and emoji need them.
_STRAY = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202c\u2060-\u2069\ufeff]")
_TURNS_TEXT_ROUND = re.compile("[\u202d\u202e]")
# Unicode calls these letters or symbols, but they draw nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def _checked(text: str, most: int, field: str) -> str:
    if len(text) > most:
        raise Refusal(f"Use at most {most:,} characters; this has {len(text):,}.", field)
    # No database, PDF or spreadsheet can hold control characters or lone surrogates.
    if any(
        (unicodedata.category(letter) in ("Cc", "Cs") and letter != "\n")
        or letter in "\ufffe\uffff"
        for letter in text
    ):
        raise Refusal("This holds a character that can't be shown. Type it again.", field)
    return text


def tidy_name(text: str, field: str = "") -> str:
    """Collapses a name's whitespace to single spaces. Empty and non-Latin names are accepted."""
    return _checked(unicodedata.normalize("NFC", " ".join(text.split())), MAX_NAME, field)


def _is_drawn(letter: str) -> bool:
    return letter not in _BLANKS and unicodedata.category(letter) not in ("Cf", "Mn", "Me", "Zs")


def typed_name(text: str, field: str = "") -> str:
    """Tidies a newly typed name, and removes or refuses invisible characters.

    Stored names go through `tidy_name` alone, so that they always load.
    """
    if _TURNS_TEXT_ROUND.search(text):
        raise Refusal("This holds a hidden mark that turns text round. Type it again.", field)
    name = tidy_name(_STRAY.sub("", text), field)
    if text.strip() and not any(map(_is_drawn, name)):
        raise Refusal("This holds only characters that can't be seen. Type it again.", field)
    return name


def tidy_note(text: str, field: str = "") -> str:
    lines = (" ".join(line.split()) for line in text.strip().splitlines())
    return _checked("\n".join(lines), MAX_NOTE, field)


def name_key(name: str) -> str:
    """Returns the key by which names are matched: "ANN" is "Ann", but "Éva" is not "Eva"."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def likeness(name: str) -> str:
    """Returns a key that lookalike names share: "José" and "Jose", or "Jo Ann" and "Joann"."""
    letters = alphabetical(name)[0]
    seen = (x for x in letters if x not in _BLANKS and unicodedata.category(x)[0] not in "CPZ")
    return "".join(seen) or letters


@lru_cache(maxsize=4096)
def alphabetical(name: str) -> tuple[str, str]:
    """Returns a sort key that ignores case and accents, so that "Éva" comes with the Es."""
    key = name_key(name)
    letters = unicodedata.normalize("NFD", key).translate(_STRUCK_THROUGH)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), key


def with_ending(name: str, ending: str) -> str:
    """Appends an ending such as " (2)" to a name, truncating the name to fit `MAX_NAME`."""
    return name[: MAX_NAME - len(ending)].rstrip() + ending


def numbered_apart(name: str, taken: Container[str], ending: str = " ({})") -> str:
    """Makes a name unique by appending the lowest free number from 2 up, as in "Ann (2)".

    `taken` has the `name_key` of each name in use.
    """
    names = (with_ending(name, ending.format(number)) for number in count(2))
    return next(each for each in names if name_key(each) not in taken)
