"""The text of a picture of results that people share. static/components/poster.js draws it."""

from collections.abc import Sequence
from dataclasses import dataclass

# More rows than this can't be read in a chat's preview.
POSTER_ROWS = 10


@dataclass(frozen=True)
class Poster:
    """The text for a shareable picture of a result: a headline, a table and some notes."""

    # The line over the headline, with the group and the date. It is also the file's name.
    above: str
    headline: str
    below: str
    # The line that is sent with the picture.
    text: str
    # A table. Its first column holds names, and the others figures.
    head: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    # The indexes of the rows that stand out in gold.
    marked: Sequence[int] = ()
    # Whether the names are in the head instead, as on a score sheet.
    across: bool = False
    # Under the table: each is a label and a sentence.
    notes: Sequence[tuple[str, str]] = ()
