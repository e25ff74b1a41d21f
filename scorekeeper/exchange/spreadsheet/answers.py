"""The answers that a person can give about a sheet, on the import page or as command options."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from scorekeeper.limits import MAX_ROUNDS
from scorekeeper.refusal import Refusal, not_one_of

MEANINGS = {
    "points": "Points to add",
    "ignore": "Leave it out",
    "minus": "Points to take off",
    "players": "Who played",
    "team": "A team’s name",
    "date": "The date",
    "total": "A total to check",
    "game": "Which game",
    "round": "Which round",
    "round-points": "One round’s points",
    "game-points": "One game’s points",
    "place": "The place",
    "note": "A note",
    "starts": "Marks each game’s first row",
}
# Shorter labels for MEANINGS, which fit above a narrow column.
SHORT_MEANINGS = {
    **{meaning: meaning.title() for meaning in MEANINGS},
    "round-points": "Round’s points",
    "game-points": "Game’s points",
    "starts": "New game",
    "ignore": "Left out",
}
MARKS = {
    "start": "A game starts here",
    "round": "Part of the game above",
    "total": "A total",
    "headings": "Headings",
    "skip": "Leave it out",
}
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
DATE_ORDERS = {"day-first": "Day first", "month-first": "Month first", "year-first": "Year first"}
ROW_KINDS = {"rounds": "Each row is one round", "games": "Each row is a whole game"}
FIGURES_ARE = {"points": "Points to add up", "running": "Running totals"}
WINS = {"highest": "The highest", "lowest": "The lowest: count points as minus"}
PARTNERS_SIT = {
    "beside": "Partners are side by side",
    "across": "Partners alternate, as they sit",
    "alone": "Equal points don’t make partners",
}
PARTNERS_GUESSED = "Players with the very same points in a game were taken as partners."
ZEROS = {"absent": "They did not play", "score": "They played, and scored 0"}
REPEATS = {"once": "Read each game once", "keep": "They are different games"}
EARLIER = {"use": "Read it as last time", "ignore": "Read it as shown here"}
# The questions that a person answers by confirming the reading, each with its button's label.
ACCEPTABLE = {
    "figures": "The figures are right",
    "rounds": "Yes, the rounds are right",
    "totals": "Use the points as shown",
    "ends": "Yes, the games are right",
    "left-out": "Yes, leave out what is greyed",
    "future": "Yes, keep the date",
}

# The topics that take one of a few words. NUMBERS has those that take a number, with its range.
WORDS = {
    "dates": DATE_ORDERS,
    "rows": ROW_KINDS,
    "encoding": CODE_PAGES,
    "figures": FIGURES_ARE,
    "partners": PARTNERS_SIT,
    "wins": WINS,
    "zeros": ZEROS,
    "repeats": REPEATS,
    "earlier": EARLIER,
}
NUMBERS = {
    "headings": range(10**7),
    "last_row": range(10**7),
    "year": range(1900, 2200),
    "rounds_a_game": range(1, MAX_ROUNDS + 1),
}
ROW_KEY = re.compile(r"(?:(.*)!)?([0-9]{1,7}|[A-Z]{1,2})", re.S)
CELL_KEY = re.compile(r"(?:(.*)!)?([A-Z]{1,2})([0-9]{1,7})", re.S)


@dataclass(frozen=True)
class Answers:
    """A person's answers about one sheet. Whatever is left empty is guessed.

    Groups store these, so the fields must keep their names.
    """

    dates: str = ""
    rows: str = ""
    encoding: str = ""
    # A meaning for each column, which is named by its letter or heading. The meaning may end with
    # a side, as in "points:2". "C@2" is column C in the file's second kind of table only. The
    # first name that fits a column counts.
    columns: Mapping[str, str] = field(default_factory=dict)
    skipped_tabs: tuple[str, ...] = ()
    figures: str = ""
    partners: str = ""
    # The row of each tab's first headings, or 0 for none, and the last row to read.
    headings: int | None = None
    last_row: int | None = None
    wins: str = ""
    # One of MARKS for a row, such as "12" or "Spring!12". A column's letter marked "start" is where
    # a game begins, for games that are side by side.
    marks: Mapping[str, str] = field(default_factory=dict)
    # Text to read in place of a cell's own, such as "C12" or "Spring!C12". Row 0 gives headings
    # to a sheet that has none.
    cells: Mapping[str, str] = field(default_factory=dict)
    # The year of any date that is written without one.
    year: int | None = None
    # Splits a run of unnumbered rounds into games of this length.
    rounds_a_game: int | None = None
    zeros: str = ""
    repeats: str = ""
    # Whether to use the group's answers about an earlier sheet with the same headings.
    earlier: str = ""
    accepted: tuple[str, ...] = ()

    def check(self) -> None:
        """Raises a Refusal if an answer isn't one of the allowed words, numbers, rows or cells."""
        columns = [word.partition(":") for word in self.columns.values()]
        for word, known in (
            *((meaning, MEANINGS) for meaning, _, _ in columns),
            *((mark, MARKS) for mark in self.marks.values()),
            *((name, ACCEPTABLE) for name in self.accepted),
            *((getattr(self, topic), WORDS[topic]) for topic in WORDS if getattr(self, topic)),
        ):
            if word not in known:
                raise Refusal(not_one_of(word, known))
        if any(colon and not re.fullmatch("[1-9][0-9]{0,2}", side) for _, colon, side in columns):
            raise Refusal('After the colon, give the number of a side, as in "points:2".')
        for topic, allowed in NUMBERS.items():
            if (number := getattr(self, topic)) is not None and number not in allowed:
                raise Refusal(f"{number} is not between {allowed[0]} and {allowed[-1]}.")
        for keys, pattern, what in (
            (self.marks, ROW_KEY, "a row, such as 12"),
            (self.cells, CELL_KEY, "a cell, such as C12"),
        ):
            if odd := [key for key in keys if not pattern.fullmatch(key)]:
                raise Refusal(f'"{odd[0][:40]}" is not {what}.')

    def with_answer(self, topic: str, value: str, key: str = "") -> "Answers":
        """Returns a copy with one more answer. An empty value removes the earlier answer instead.

        `topic` is a field's name. `key` names a row, a cell, a tab, or columns separated by commas.
        """
        answer: Any = value
        if topic in ("columns", "marks", "cells"):
            keys = key.split(",") if topic == "columns" else [key]
            # A cell can be retyped as empty, so there an empty value is an answer too.
            answer = dict.fromkeys(keys, value) if value or topic == "cells" else {}
            answer |= {k: v for k, v in getattr(self, topic).items() if k not in keys}
        elif topic == "skipped_tabs":
            others = tuple(name for name in self.skipped_tabs if name != key)
            answer = (*others, key) if value else others
        elif topic == "accepted":
            answer = (*self.accepted, value)
        elif topic in NUMBERS:
            if not re.fullmatch("[0-9]{0,7}", value):
                raise Refusal(f"“{value[:20]}” is not a whole number.")
            answer = int(value) if value else None
        elif topic not in WORDS:
            raise Refusal(not_one_of(topic, WORDS))
        # These two topics answer the same question, so an answer to one clears the other.
        is_about_rows = topic in ("rows", "rounds_a_game")
        cleared = replace(self, rows="", rounds_a_game=None) if is_about_rows else self
        answers = replace(cleared, **{topic: answer})
        answers.check()
        return answers
