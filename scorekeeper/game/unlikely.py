"""Finds names and totals that are allowed but are probably typing mistakes.

Each is yielded as a `Refusal` that names its form field. The form asks the user to confirm it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping

from scorekeeper.game.cards import NATURALS
from scorekeeper.game.names import likeness, name_key
from scorekeeper.game.rules import BOOK_SIZE, Rules
from scorekeeper.game.words import figure
from scorekeeper.refusal import Refusal

_JOINS_PEOPLE = re.compile(r"\S\s*[&+,;/]\s*\S| and ", re.IGNORECASE)
BOOKS_IN_A_GREAT_ROUND = 12
# One digit too many makes a total about ten times the others.
FAR_AHEAD = 6


def unlikely_names(typed: Mapping[str, str], known: Iterable[str]) -> Iterator[Refusal]:
    """Yields new names that look like several people, or like another player's name.

    `typed` maps each box to its name. A known player's exact name is always accepted.
    """
    players = {name_key(name): name for name in known}
    lookalikes = {likeness(name): name for name in players.values()}
    for box, name in typed.items():
        if not name or name_key(name) in players:
            continue
        if _JOINS_PEOPLE.search(name):
            cause = f"“{name}” looks like several people, and would be saved as one player."
            yield Refusal(cause, box)
        other = lookalikes.setdefault(likeness(name), name)
        if name_key(other) != name_key(name):
            yield Refusal(f"“{name}” is very like “{other}”, and would be another player.", box)


def sides_called_alike(names: Mapping[str, str]) -> Iterator[Refusal]:
    """Yields a `Refusal` for each side whose name has the same `likeness` as an earlier side's."""
    first_box: dict[str, str] = {}
    for box, name in names.items():
        if first_box.setdefault(likeness(name), box) != box:
            yield Refusal(f"Two sides would be called “{name}”.", box)


def great_round(rules: Rules) -> int:
    """Returns an unusually high score for one round: every bonus, and a dozen plain books."""
    one_of_each = sum(max(0, *line.points) for line in rules.lines)
    plain_book = min((max(line.points) for line in rules.lines_of("book")), default=0)
    its_cards = BOOK_SIZE * max(rules.cards[rank] for rank in NATURALS)
    return one_of_each + BOOKS_IN_A_GREAT_ROUND * (max(plain_book, 0) + its_cards)


def unlikely_rounds(rules: Rules, scores: Mapping[str, int]) -> Iterator[Refusal]:
    """Yields the round scores that are too large to be likely. Keys are form fields."""
    most = great_round(rules)
    for box, score in scores.items():
        if abs(score) > most:
            yield _too_large(score, "one round", box)


def unlikely_totals(rules: Rules, totals: Mapping[str, int]) -> Iterator[Refusal]:
    """Yields the final totals that are too large, or too far ahead. Keys are form fields."""
    a_round = great_round(rules)
    most = a_round * (rules.end.rounds or 1) + (rules.end.target or 0)
    for box, total in totals.items():
        next_best = max(other for other_box, other in totals.items() if other_box != box)
        if abs(total) > most:
            yield _too_large(total, "a game by these rules", box)
        elif total > a_round and total > FAR_AHEAD * next_best > 0:
            cause = f"{figure(total)} is far ahead of {figure(next_best)}. Check the digits."
            yield Refusal(cause, box)


def _too_large(points: int, what: str, box: str) -> Refusal:
    return Refusal(f"{figure(points)} is a great deal for {what}. Is there a digit too many?", box)
