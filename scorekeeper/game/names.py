"""Names and notes as people type them, made fit to store."""

import unicodedata

from scorekeeper.limits import MAX_NAME, MAX_NOTE
from scorekeeper.refusal import Refusal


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
