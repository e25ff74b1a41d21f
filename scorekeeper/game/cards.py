"""Groups card ranks into the rows of the round form. Ranks of equal value share a row."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import Literal

from scorekeeper.game.rules import RANKS, Rules

Section = Literal["melded", "left"]

WILDS = ("joker", "2")
THREES = ("black3", "red3")
NATURALS = tuple(rank for rank in RANKS if rank not in WILDS + THREES)
IN_A_DECK = {rank: 2 if rank in ("joker", *THREES) else 4 for rank in RANKS}

_LADDER = ("4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
_ONE = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_MANY = {"joker": "jokers", "2": "twos", "black3": "black threes", "red3": "red threes"}
_FACES = {"joker": "★", "black3": "3", "red3": "3"}


@dataclass(frozen=True)
class CardRow:
    ranks: tuple[str, ...]
    value: int
    label: str
    # False for a row that forms and sheets leave out until it holds a count.
    usual: bool
    # How many of the row's ranks are naturals, and whether any is wild.
    naturals: int
    has_wilds: bool

    @property
    def key(self) -> str:
        """The rank that a count for this row is stored under."""
        return "A" if self.ranks[:2] == ("2", "A") else self.ranks[0]

    @property
    def face(self) -> str:
        return _FACES.get(self.key, self.key)

    def count_in(self, counts: Mapping[str, int]) -> int:
        return sum([count for rank, count in counts.items() if rank in self.ranks])


def in_a_deck(ranks: Iterable[str]) -> int:
    """Returns how many cards of these ranks one deck holds."""
    return sum(IN_A_DECK[rank] for rank in ranks)


def ranks_in_words(ranks: tuple[str, ...]) -> str:
    parts = ["jokers"] if "joker" in ranks else []
    for held, group in groupby(_LADDER, key=lambda rank: rank in ranks):
        run = [_ONE.get(rank, rank) for rank in group]
        if held:
            parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else [f"{one}s" for one in run]
    parts += [_MANY[rank] for rank in ("2", "black3", "red3") if rank in ranks]
    label = ", ".join(parts).replace(", black threes", ", black 3")
    return label[0].upper() + label[1:]


@lru_cache(maxsize=256)
def _rows(
    values: tuple[int, ...], section: Section, found: tuple[str, ...], apart: tuple[str, ...]
) -> tuple[CardRow, ...]:
    """Groups ranks of equal value into rows. Each rank in `apart` has a row to itself.

    `values` has each rank's value, in the order of `RANKS`. `found` lists the ranks that can occur
    in the section.
    """
    alike: dict[tuple[int, str], list[str]] = {}
    for rank, value in zip(RANKS, values, strict=True):
        alike.setdefault((value, rank if rank in apart else ""), []).append(rank)
    rows = []
    # Among rows of equal value, red threes come first and black threes last.
    place = {"red3": 0, "": 1, "black3": 2}
    for (value, _), ranks in sorted(alike.items(), key=lambda row: (-row[0][0], place[row[0][1]])):
        seen = tuple(rank for rank in ranks if rank in found)
        usual = bool(seen) and (value > 0 or section == "melded")
        label = ranks_in_words(seen or tuple(ranks))
        naturals, has_wilds = len({*ranks} & {*NATURALS}), bool({*ranks} & {*WILDS})
        rows.append(CardRow(tuple(ranks), value, label, usual, naturals, has_wilds))
    return tuple(rows)


def ranks_found(rules: Rules, section: Section) -> tuple[str, ...]:
    """Returns the ranks that can be melded or, if `section` is "left", left over (every rank)."""
    return RANKS if section == "left" else (*WILDS, *NATURALS, *rules.threes_in_melds)


def values_in(rules: Rules, section: Section) -> Mapping[str, int]:
    """Returns each rank's value in a section: what it adds if melded, or costs if left over."""
    return rules.melded_values if section == "melded" else rules.cards


def card_rows(rules: Rules, section: Section) -> tuple[CardRow, ...]:
    """Returns the rows that a section's cards are counted in, with the highest value first.

    Every rank is in exactly one row.
    """
    values = values_in(rules, section)
    # Threes get separate rows so that a melded row never mixes ranks from different left-over
    # rows. If it did, the two counts could not be checked together against the decks.
    apart = ("red3",) if values["black3"] == rules.cards["black3"] else THREES
    by_rank = tuple(values[rank] for rank in RANKS)
    return _rows(by_rank, section, ranks_found(rules, section), apart)


def counts_by_row(rules: Rules, section: Section, counts: Mapping[str, int]) -> dict[CardRow, int]:
    """Adds up counts by rank into the section's rows, and leaves out the empty rows."""
    return {row: count for row in card_rows(rules, section) if (count := row.count_in(counts))}
