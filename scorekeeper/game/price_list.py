"""Turns a rule set into a price list: the rows of the round form, and what each is worth.

The form is built from the list, and pricing.js uses it to add up scores in the browser.
"""

from dataclasses import dataclass
from typing import Any

from scorekeeper.game.cards import Section, card_rows
from scorekeeper.game.first_meld import meld_list
from scorekeeper.game.rulebook import values
from scorekeeper.game.rulebook.wording import wording_of
from scorekeeper.game.rules import Line, Rules
from scorekeeper.game.scoring import (
    FORGIVEN,
    PART_LABELS,
    books_extra_label,
    card_item_label,
    extra_label,
    ways_out,
)
from scorekeeper.game.warnings import books_need_cards
from scorekeeper.game.words import book_word, listed, thresholds_in_words
from scorekeeper.limits import MAX_COUNT, MAX_POINTS, MAX_ROUNDS, MAX_SUM_LENGTH

_BOOK_FACES = {"clean": "♥", "dirty": "♠", "sevens": "7", "fives": "5"}


@dataclass(frozen=True)
class Row:
    """One row of the round form: a book, a bonus, or a group of ranks of equal value.

    The row's count is saved under `key`. To show a saved tally, the counts under `keys` are summed.
    """

    part: str
    key: str
    keys: tuple[str, ...]
    label: str
    points: tuple[int, ...]
    face: str
    red: bool
    usual: bool = True
    line: Line | None = None

    @property
    def field(self) -> str:
        return f"{self.part}.{self.key}"

    @property
    def yes_or_no(self) -> bool:
        return self.line is not None and self.line.yes_or_no


def _line_row(line: Line) -> Row:
    face = {"book": _BOOK_FACES.get(line.key, "★"), "red3": "3"}.get(line.kind, "")
    face = "3" if line.threes else face
    red = line.kind == "red3" or line.threes == "red" or face == "♥"
    return Row("lines", line.key, (line.key,), line.label, line.points, face, red, line=line)


def _card_rows(rules: Rules, section: Section) -> list[Row]:
    sign = -1 if section == "left" else 1
    return [
        Row(section, r.key, r.ranks, r.label, (sign * r.value,), r.face, r.key == "red3", r.usual)
        for r in card_rows(rules, section)
    ]


def rows_of(rules: Rules) -> list[Row]:
    """Returns the rows in the order that players count: books, melded cards, then leftovers."""
    return [*map(_line_row, rules.lines), *_card_rows(rules, "melded"), *_card_rows(rules, "left")]


def going_out_reminders(rules: Rules) -> list[str]:
    """Returns a sentence for each round that states the requirements for going out.

    The last sentence also applies to all later rounds.
    """
    if rules.going_out.books_by_players:
        return ["What it takes to go out depends on how many play."]
    rounds = range(1, len(rules.going_out.books or (None,)) + 1)
    needs = (thresholds_in_words(rules, rules.books_to_go_out(number)) for number in rounds)
    return [need and f"To go out: {need}." for need in needs]


def deal_reminder(rules: Rules, players: int) -> str:
    play = rules.for_players(players).play
    decks = play.decks_for(players) if players or isinstance(play.decks, int) else None
    sizes = {"hand": play.hand, "knee": play.knee, "foot": play.foot}
    piles = listed(f"a {pile} of {size}" for pile, size in sizes.items() if size)
    shuffle = f"Shuffle {decks} deck{'s' * (decks != 1)}, with jokers. " if decks else ""
    return (shuffle + (f"Deal each player {piles}." if piles else "")).strip()


def counting_hints(rules: Rules) -> dict[str, str]:
    """Returns the round form's hints, keyed by the part of the tally that each explains.

    The hint about the first meld has the key `opening`.
    """
    books = f"{book_word(rules)}s"
    skip, count = f"Leave out the cards in {books}.", f"Count the cards in {books} too."
    return {
        "lines": " ".join(filter(None, (values.worth_if_out(rules, line) for line in rules.lines))),
        "melded": skip if rules.scoring.skips_cards_in_books else count,
        "left": wording_of(rules, "leftovers_if_out"),
        "opening": wording_of(rules, "books_count") if rules.minimum.books_count else "",
    }


def _priced(rules: Rules, row: Row) -> dict[str, Any]:
    priced: dict[str, Any] = {"part": row.part, "key": row.key, "points": row.points}
    priced |= {"face": row.face, "red": row.red, "rare": not row.usual}
    if (line := row.line) is None:
        section: Section = "left" if row.part == "left" else "melded"
        label = card_item_label(row.label, section)
        return priced | {"label": label, "shortLabel": row.label, "keys": row.keys}
    details = {
        "label": line.label,
        "book": line.kind == "book",
        "yes": line.yes_or_no,
        "atDeal": line.earned_at_deal,
        "extra": line.extra and line.extra.model_dump() | {"label": extra_label(line)},
        "instead": line.points_if_out and {"points": line.points_if_out, "given": ways_out(rules)},
        "unless": line.against_unless,
    }
    return priced | {name: value for name, value in details.items() if value}


def _closing(rules: Rules) -> list[dict[str, Any]]:
    """Returns the adjustments that are applied after the rows are added up. There are up to two.

    One is the bonus for a set of books, which adds `points` if all its `needs` are met. If it has
    `kinds`, only those kinds of book count toward the number of books.

    The other cancels the penalty for leftover cards if any row in `given` is ticked.
    """
    closing: list[dict[str, Any]] = []
    if extra := rules.scoring.books_extra:
        terms = extra.model_dump(exclude_none=True)
        closing.append({"part": "lines", "label": books_extra_label(rules), **terms})
    if rules.scoring.forgives_leftovers:
        closing.append({"part": "left", "label": FORGIVEN, "given": ways_out(rules)})
    return closing


def price_list(rules: Rules, players: int = 0) -> dict[str, Any]:
    """Returns the data from which pricing.js computes scores.

    `players` is the number of players, or 0 if it is unknown.
    """
    data = rules.as_data()
    return {
        "rows": [_priced(rules, row) for row in rows_of(rules)],
        "closing": _closing(rules),
        "hints": counting_hints(rules),
        "melds": meld_list(rules),
        "parts": list(PART_LABELS.items()),
        "minimum": data["minimum"],
        "end": data["end"] | {"tieBreaks": rules.end.tie_breaks},
        "cardsScore": books_need_cards(rules),
        "goOut": going_out_reminders(rules.for_players(players) if players else rules),
        "most": {
            "count": MAX_COUNT,
            "points": MAX_POINTS,
            "rounds": MAX_ROUNDS,
            "letters": MAX_SUM_LENGTH,
        },
    }
