"""Compares two copies of a game, to find which changes merge cleanly and which ones conflict.

Each count lists the saves that it replaced, so updates and conflicts are distinguished without
timestamps. For other changes, such as to the seats, the later change wins.
"""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from scorekeeper.game.description import PAPER, Count, Description
from scorekeeper.game.scoring import round_points

# A hand-over of format 1 numbers its saves, and lists none that they replaced.
_NUMBERED = re.compile(r"kept ([0-9]{1,9})")


class Difference(NamedTuple):
    """The stored count and the incoming count for one side in one round. Either may be empty."""

    round: int
    side: int
    ours: Count
    theirs: Count


@dataclass(frozen=True)
class Question:
    """Conflicting counts in two copies of a game. A person picks one copy to win them all."""

    uid: str
    differences: Sequence[Difference]

    @property
    def key(self) -> str:
        """Returns the question's id. It changes with the counts, so an old answer is ignored."""
        saves = [(d.round, d.side, d.ours.operation, d.theirs.operation) for d in self.differences]
        return "counts-" + hashlib.sha256(repr((self.uid, saves)).encode()).hexdigest()[:16]


@dataclass
class Comparison:
    """What merging another copy of a game into ours would do."""

    # The entries in which their count replaces ours.
    counts: list[Difference] = field(default_factory=list)
    # The entries in which our count stays, and their saves are only recorded as seen.
    records: list[Difference] = field(default_factory=list)
    # The kinds in CHANGES that the other copy changed more recently.
    changes: list[str] = field(default_factory=list)
    # The other copy's times for the kinds of change on which the two copies already agree.
    times: dict[str, datetime] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)

    @property
    def has_news(self) -> bool:
        return bool(self.counts or self.changes)


def number_of(operation: str) -> int:
    """Returns N for the operation id "kept N", or 0 for any other id.

    Only version 1 of the hand-over format, which exports a phone's unsent games, has such ids.
    """
    found = _NUMBERED.fullmatch(operation)
    return int(found[1]) if found else 0


def _follows(count: Count, other: Count) -> bool:
    """Returns whether `count` replaced `other`, directly or through saves in between."""
    latest = max(map(number_of, count.saves), default=0)
    return not other.operation or any(
        name in count.earlier or 0 < number_of(name) < latest
        for name in (other.operation, *other.aliases)
    )


def is_newer(count: Count, other: Count) -> bool:
    return _follows(count, other) and not _follows(other, count)


def _places(ours: Description, theirs: Description) -> list[Difference]:
    here, there = ({(c.round, c.side): c for c in game.counts} for game in (ours, theirs))
    return [
        Difference(*at, here.get(at) or Count(*at), there.get(at) or Count(*at))
        for at in sorted(here | there)
    ]


def _compare_changes(ours: Description, theirs: Description) -> Comparison:
    found = Comparison()
    for kind, at in theirs.changed.items():
        if kind in ours.changed and at <= ours.changed[kind]:
            continue
        if not ours.differs_from(theirs, kind):
            found.times[kind] = at
        # A merge can bring a game back, but never deletes one.
        elif kind != "deleted" or ours.deleted:
            found.changes.append(kind)
    return found


def _notes_rank(count: Count) -> tuple[int, str]:
    """Returns a sort key that picks between conflicting notes, the same way in either copy."""
    return sum((count.deal or {}).values()), count.operation


def compare(ours: Description, theirs: Description) -> Comparison:
    """Returns what to take from the other copy of a game, and what a person must be asked."""
    found = _compare_changes(ours, theirs)
    places, disputed, older = _places(ours, theirs), [], []
    for place in places:
        here, there = place.ours, place.theirs
        unrecorded = [place] if there.saves - here.saves else []
        if here.agrees_with(there):
            (found.records if here.operation else found.counts).extend(unrecorded)
        elif is_newer(here, there):
            older.append(place)
            found.records += unrecorded
        elif is_newer(there, here) or (here.is_note and there.tally):
            found.counts.append(place)
        elif here.tally and there.is_note:
            found.records += unrecorded
        elif here.tally or there.tally:
            disputed.append(place)
        elif _notes_rank(there) > _notes_rank(here):
            found.counts.append(place)
    if ours.from_paper or theirs.from_paper:
        _settle_paper(found, ours.uid, places, disputed, older)
    else:
        found.questions = [Question(ours.uid, [place]) for place in disputed]
        _hold_back_late_counts(found, ours, theirs)
    return found


def _has_a_tally(place: Difference) -> bool:
    return bool(place.ours.tally or place.theirs.tally)


def _settle_paper(
    found: Comparison,
    uid: str,
    places: list[Difference],
    disputed: list[Difference],
    older: list[Difference],
) -> None:
    """Replaces `found.counts` with one question, if a merge would mix paper totals with counts.

    Called when either copy was typed in from a paper score sheet. The question asks a person to
    pick one copy, and also covers the `disputed` counts.
    """
    unseen_paper = any(
        p.ours.operation.startswith(PAPER) and is_newer(p.ours, p.theirs) for p in places
    )
    taken, kept = (list(filter(_has_a_tally, each)) for each in (found.counts, older))
    if disputed or (taken and (kept or unseen_paper)):
        differences = sorted(disputed + taken + kept, key=lambda place: place[:2])
        found.questions, found.counts = [Question(uid, differences)], []
    if (found.questions or kept) and "ended" in found.changes:
        found.changes.remove("ended")


def _hold_back_late_counts(found: Comparison, ours: Description, theirs: Description) -> None:
    """Moves incoming counts that may be out of date from `found.counts` into a question.

    A count may be out of date if the stored game was ended, or if the merged game's rules score it
    differently from the incoming copy's rules.
    """
    was_ended = ours.ended and not theirs.ended and "ended" not in found.changes
    rules = theirs.rules if "rules" in found.changes else ours.rules

    def is_late(place: Difference) -> bool:
        if was_ended or not (tally := place.theirs.tally):
            return was_ended and _has_a_tally(place)
        here, there = (round_points(each, tally, place.round) for each in (rules, theirs.rules))
        return here != there

    if late := list(filter(is_late, found.counts)):
        found.questions.append(Question(ours.uid, late))
        found.counts = [place for place in found.counts if place not in late]
