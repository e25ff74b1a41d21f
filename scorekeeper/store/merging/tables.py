"""Merges two copies of a `PlayingTable`, a game played on screen. The copy further along wins."""

from dataclasses import dataclass

from scorekeeper.game.table import side_names
from scorekeeper.store.bulk import Row
from scorekeeper.store.database import now
from scorekeeper.store.merging.games import OURS, THEIRS, Answers
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.seating import sides_of
from scorekeeper.store.rules.stored_rules import rules_from_text

# The columns that a merge replaces. The seats are not among them, so nobody loses their seat's key.
_PLAY = ("moves", "shuffle", "prepared", "totals", "finished", "computer_played", "moved_at")


@dataclass(frozen=True)
class TablePair:
    """A stored playing table, and an incoming copy of it as a database row."""

    ours: PlayingTable
    theirs: Row
    # A fold deletes the other copy, so it asks even if ours was played more recently.
    is_fold: bool = False

    @property
    def is_behind(self) -> bool:
        moves = self.theirs["moves"]
        return (
            self._has_same_setup and moves != self.ours.moves and moves.startswith(self.ours.moves)
        )

    @property
    def needs_an_answer(self) -> bool:
        """Whether a person must choose between the two copies, because their moves differ."""
        ours, theirs = self.ours.moves, self.theirs["moves"]
        parted = not (ours.startswith(theirs) or theirs.startswith(ours))
        is_newer = self.theirs["moved_at"] > self.ours.moved_at
        return self._has_same_setup and parted and (is_newer or self.is_fold)

    @property
    def _has_same_setup(self) -> bool:
        ours, theirs = self.ours, self.theirs
        shape = (
            rules_from_text(theirs["rules_text"]),
            theirs["sides"],
            theirs["first"],
            len(theirs["seats"]),
        )
        return (ours.rules, ours.sides, ours.first, len(ours.seats)) == shape

    @property
    def key(self) -> str:
        return f"table-{self.ours.uid}-{len(self.ours.moves)}-{len(self.theirs['moves'])}"

    @property
    def names(self) -> list[str]:
        return side_names(sides_of(self.ours))

    def merge(self, answers: Answers) -> None:
        """Replaces the stored table's moves with the incoming copy's, if those continue them.

        If the moves conflict, `answers` says which copy to keep. Call it inside `writing`.
        """
        answer = answers.get(self.key) if self.needs_an_answer else None
        if self.is_behind or answer == THEIRS:
            for column in _PLAY:
                setattr(self.ours, column, self.theirs[column])
            self.ours.due_at = None
            self.ours.version += 1
        elif answer == OURS:
            # Make ours the more recent copy, so that the question is not asked again.
            self.ours.moved_at = max(now(), self.theirs["moved_at"])
