"""Names and notes as people type them, made fit to store."""

import unicodedata
from functools import lru_cache

from scorekeeper.limits import MAX_NAME, MAX_NOTE
from scorekeeper.refusal import Refusal

# Unicode gives these no plain letter.
_STRUCK_THROUGH = str.maketrans("øłđ", "old")


def _checked(text: str, most: int, field: str) -> str:
    if len(text) > most:
        raise Refusal(f"Use at most {most:,} characters; this has {len(text):,}.", field)
    # No database, PDF or spreadsheet can hold these.
    if any(
        (unicodedata.category(letter) in ("Cc", "Cs") and letter != "\n")
        or letter in "\ufffe\uffff"
        for letter in text
    ):
        raise Refusal("This holds a character that can't be shown. Type it again.", field)
    return text


def tidy_name(text: str, field: str = "") -> str:
    """One line, in any script. It may be empty."""
    return _checked(unicodedata.normalize("NFC", " ".join(text.split())), MAX_NAME, field)


def tidy_note(text: str, field: str = "") -> str:
    lines = (" ".join(line.split()) for line in text.strip().splitlines())
    return _checked("\n".join(lines), MAX_NOTE, field)


def name_key(name: str) -> str:
    """What two spellings of one name share: "ANN" is "Ann", but "Éva" is not "Eva"."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


@lru_cache(maxsize=4096)
def alphabetical(name: str) -> tuple[str, str]:
    """To sort by: "Éva" comes with the Es, where people look for her."""
    key = name_key(name)
    letters = unicodedata.normalize("NFD", key).translate(_STRUCK_THROUGH)
    return "".join(letter for letter in letters if not unicodedata.combining(letter)), key
