"""The paper that something is printed on, and estimates of how much room text takes on it.

Layout is planned from these estimates, so that a browser prints the same page as WeasyPrint.
"""

import textwrap
import unicodedata
from dataclasses import dataclass

from scorekeeper.refusal import Refusal, not_one_of

# Width and height in millimetres, inside the margins of static/print/paper.css.
PAPERS = {"letter": (193.9, 255.4), "a4": (188.0, 273.0)}
MM_PER_POINT = 25.4 / 72
LINE_HEIGHT = 1.25
# A letter's mean width, in ems, in DejaVu Sans: the widest font that a computer may substitute.
_LETTER = 0.53
_DIGIT = 0.636
_IN_FIGURES = {",": 0.318, " ": 0.318, "(": 0.39, ")": 0.39, "−": 0.838}


@dataclass(frozen=True)
class Page:
    paper: str = "letter"
    large: bool = False

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise Refusal(not_one_of(self.paper, PAPERS), "paper")

    @property
    def width(self) -> float:
        return PAPERS[self.paper][0]

    @property
    def height(self) -> float:
        return PAPERS[self.paper][1]


def _as_letters(text: str) -> str:
    """Replaces each word with enough x's to be about as wide, for estimating the text's width."""
    words = []
    for word in text.split():
        wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in word)
        broad = sum(letter.isupper() or letter.isdigit() for letter in word)
        words.append("x" * (len(word) + wide + broad // 4))
    return " ".join(words)


def text_width(text: str, points: float) -> float:
    return len(_as_letters(text)) * _LETTER * points * MM_PER_POINT


def figure_width(text: str, points: float) -> float:
    return sum(_IN_FIGURES.get(sign, _DIGIT) for sign in text) * points * MM_PER_POINT


def text_height(text: str, points: float, width: float) -> float:
    """Estimates the height of text, in millimetres, when it is wrapped to `width`."""
    letters = max(1, int(width / text_width("x", points)))
    lines = sum(len(textwrap.wrap(_as_letters(line), letters)) or 1 for line in text.splitlines())
    return lines * points * LINE_HEIGHT * MM_PER_POINT
