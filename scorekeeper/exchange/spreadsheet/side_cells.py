"""Reads who played, from cells such as "Ann & Bo", "ann / bo" or "The Aces (Cy and Di)"."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from scorekeeper.exchange.spreadsheet.cells import number_in
from scorekeeper.exchange.spreadsheet.grid import quoted
from scorekeeper.exchange.spreadsheet.headings import heading
from scorekeeper.exchange.spreadsheet.layout import Column
from scorekeeper.game.names import name_key, tidy_name
from scorekeeper.game.table import Side
from scorekeeper.limits import MAX_SEATS
from scorekeeper.refusal import Refusal

Key = tuple[str, ...]
_AND = r"[&/+;＆／＋、]|\s(?:(?i:and|und|et|y|och|og|with|и)|e|en|[-–])\s"  # noqa: RUF001
_BETWEEN = re.compile(_AND)
_BETWEEN_OR_COMMA = re.compile(rf"{_AND}|,(?! ?(?i:jr|sr)\b)(?: ?(?i:and) )?")
_NAMED_TEAM = re.compile(r"([^():]+?) ?(?:\((.+)\)|: (.+))")
_TEAM = re.compile(
    r"(?:the|team|side|pair) .+|us|them|we|they|home|away|(?:wo)?men|boys|girls|guys|gals|ladies"
    r"|gents|kids|parents|wir|ihr|nous|eux|nosotros|ellos",
    re.I,
)
_NO_NAME = re.compile(r"n/a|#[A-Z/0]+[!?]?", re.I)


@lru_cache(maxsize=5_000)
def person_key(name: str) -> str:
    return name_key(name).rstrip(".")


@lru_cache(maxsize=5_000)
def side_key(side: Side) -> Key:
    """Returns a key that identifies a side, whatever the order or case of its players' names."""
    return tuple(sorted(map(person_key, side.players))) or ("", name_key(side.name))


def _partners(text: str, *, commas: bool) -> list[str]:
    parts = (_BETWEEN_OR_COMMA if commas else _BETWEEN).split(text)
    # "=1+1" and "A+" are odd names, but not partnerships.
    named = all(any(letter.isalpha() for letter in part) for part in parts)
    return [part.strip() for part in parts] if named else [text]


def read_side(players: Sequence[str], team: str = "", *, commas: bool = True) -> Side:
    """Makes a side from the cells that name its players and the cell that names its team."""
    cells = [" ".join(cell.split()) for cell in players if cell]
    for cell in cells:
        if _NO_NAME.fullmatch(cell):
            raise Refusal(f"{quoted(cell)} stands where a name should be.")
    if len(players) == 1 and cells:
        named = _NAMED_TEAM.fullmatch(cells[0])
        if named and len(inside := _partners(named[2] or named[3], commas=True)) > 1:
            team, cells = team or named[1], inside
        else:
            cells = _partners(cells[0], commas=commas)
        if len(cells) == 1 and not team and _TEAM.fullmatch(cells[0]):
            team, cells = cells[0], []
    if len(cells) > MAX_SEATS:
        raise Refusal(f"A side has at most {MAX_SEATS} players; this has {len(cells)}.")
    if isinstance(number := number_in(team), int):
        team = f"Team {number}"
    return Side(tuple(tidy_name(cell) for cell in cells), tidy_name(team))


@lru_cache(maxsize=5_000)
def side_under(columns: tuple[Column, ...], cells: tuple[str, ...], alone: bool) -> Side:
    """Makes a side from one row's `cells` in the `columns` that hold players' or teams' names.

    `alone` is true if the row has no other side.
    """
    named = list(zip(columns, cells, strict=True))
    team = " ".join(cell for column, cell in named if column.meaning == "team")
    people = [(heading(c.heading).is_surname, cell) for c, cell in named if c.meaning == "players"]
    players = [cell for _, cell in people]
    if any(surname for surname, _ in people):
        players = [" ".join(cell for _, cell in sorted(people, key=lambda each: each[0]))]
    # Under "Player" or "Name", "Smith, Ann" is one person.
    one_person = alone and heading(columns[0].heading).kinds == {"player"}
    return read_side(players, team, commas=not one_person)


def best_spellings(written: Iterable[Side]) -> dict[Side, Side]:
    """Maps each side to a copy with one spelling for each player: "Ann", not "ann" or "ANN"."""

    def oddness(name: str) -> tuple[bool, bool, bool]:
        return name.islower() or name.isupper(), name.endswith("."), not name.isascii()

    sides, best = dict.fromkeys(written), dict[str, str]()
    for name in sorted((name for side in sides for name in side.players), key=oddness):
        best.setdefault(person_key(name), name)
    return {s: Side(tuple(best[person_key(name)] for name in s.players), s.name) for s in sides}
