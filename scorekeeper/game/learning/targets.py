"""The books that each side sets out to build in the guided round."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import cycle

from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.rulebook.samples import Kind, book_ranks, books_needed, plain_ranks
from scorekeeper.game.rules import BOOK_SIZE

# Melds beyond those that going out takes, for the cards that are left over.
_SPARE = 10


@dataclass(eq=False)
class Target:
    """A book that a side means to build, and how far it has got."""

    rank: str
    # The ranks of the cards still to come, in the order they are laid.
    to_come: list[str]
    # Whether a lesson, or going out, depends on it.
    needed: bool = False
    laid: list[str] = field(default_factory=list)


def _target(terms: Terms, kind: Kind, *, needed: bool = False) -> Target:
    return Target(kind[0], book_ranks(terms, kind), needed)


def learners_targets(terms: Terms) -> list[Target]:
    """Returns the books that the learner's side aims to build in the guided round.

    The first four books each teach something: (1) the minimum and finishing a book, (2) wilds, (3)
    taking the pile, and (4) starting a new meld.
    """
    plain = plain_ranks(terms)
    needed = books_needed(terms)
    special = [kind for kind in needed if kind[0] not in plain]
    mixes = [has_wilds for rank, has_wilds in needed if rank in plain]
    may_mix = terms.may_mix(plain[0], 2, 1)
    ranks = cycle(plain)

    targets = []
    for has_wilds in (False, may_mix):
        targets.append(_target(terms, (next(ranks), has_wilds), needed=True))
        if has_wilds in mixes:
            mixes.remove(has_wilds)
    if may_mix:
        rank = targets[1].rank
        targets[1].to_come = [rank, rank, "joker", *[rank] * (BOOK_SIZE - 3)]
    targets += [
        _target(terms, (next(ranks), has_wilds and may_mix), needed=True) for has_wilds in mixes
    ]
    targets += spare_targets(terms, (next(ranks) for _ in range(_SPARE)))
    return targets + [_target(terms, kind, needed=True) for kind in special]


def spare_targets(terms: Terms, ranks: Iterable[str]) -> list[Target]:
    """Returns an optional clean book for each rank, to use up cards that no required book needs."""
    return [_target(terms, (rank, False)) for rank in ranks]
