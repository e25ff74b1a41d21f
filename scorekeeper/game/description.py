"""`Description`: a whole game as a value, shared by the API, game files, backups and phones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import date, datetime
from typing import Any

from scorekeeper.game.files.fields import LeftAfter, Note, Small, Uid, Words
from scorekeeper.game.rules import Rules
from scorekeeper.game.standings import Rounds, Standings, rounds_of, score_game
from scorekeeper.game.table import Sheet, Side, side_names
from scorekeeper.game.tally import Tally

# The operation of each count in a set of totals from paper begins with this.
PAPER = "paper-"


@dataclass(frozen=True, kw_only=True)
class Facts:
    """A game's simple fields, named the same in the `games` table, in JSON and in backups.

    Add a field here and to that table, and it is stored, exported and restored too.
    """

    # The permanent id. It is made where the game starts, is unique in a group, and is no secret.
    uid: Uid = ""
    played_on: date | None = None
    title: Words = ""
    place: Words = ""
    note: Note = ""
    # The seat that deals round 1, as an index into `seat_order`.
    first_dealer: Small = 0
    ended: bool = False
    # Only the final totals are known; they stand as round 1.
    final_only: bool = False
    left_after: LeftAfter = None
    deleted: bool = False


FACTS = tuple(each.name for each in fields(Facts))

# Each kind of change that can be made to a game, besides a count, and the fields that it sets.
CHANGES = {
    "rules": ("rules",),
    "seating": ("sides", "first_dealer"),
    "details": ("played_on", "place", "note"),
    "left_after": ("left_after",),
    "ended": ("ended",),
    "deleted": ("deleted",),
}


@dataclass(frozen=True)
class Count:
    """What is currently recorded for one side in one round.

    That is a tally, or the books and bonuses noted during play (`deal`), or neither once cleared.
    """

    round: int
    side: int
    tally: Tally | None = None
    deal: Mapping[str, int] | None = None
    # The operation id of the save that made this count. Empty until it is first stored.
    operation: str = ""
    # The ids of the saves that it replaced. With these, a merge tells an update from a conflict.
    earlier: Sequence[str] = ()
    # The operation ids of other saves of the same count.
    aliases: Sequence[str] = ()

    @property
    def is_note(self) -> bool:
        return self.tally is None and bool(self.deal)

    @property
    def saves(self) -> set[str]:
        """The operation ids of every save that made, repeated or was replaced by this count."""
        return {self.operation, *self.earlier, *self.aliases} - {""}

    def agrees_with(self, other: "Count") -> bool:
        if self.tally is None or other.tally is None:
            return self.tally is other.tally and Tally(self.deal).same_as(Tally(other.deal))
        return self.tally.same_as(other.tally)

    def as_data(self) -> dict[str, Any]:
        lists = {"earlier": list(self.earlier), "aliases": list(self.aliases)}
        return vars(self) | lists | {"tally": self.tally and self.tally.as_data()}


def counts_in(rounds: Rounds) -> list[Count]:
    """Converts tallies, listed by round and then by side, to a flat list of counts."""
    return [
        Count(number, side, tally)
        for number, tallies in enumerate(rounds, 1)
        for side, tally in enumerate(tallies)
    ]


@dataclass(frozen=True)
class Description(Facts):
    rules: Rules
    sides: Sequence[Side]
    counts: Sequence[Count] = ()
    # The uid of the game that this one is a rematch of.
    after: str = ""
    # When each kind in CHANGES was last made, in UTC. In a merge, the later change wins.
    changed: Mapping[str, datetime] = field(default_factory=dict)

    @property
    def facts(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in FACTS}

    @property
    def names(self) -> list[str]:
        return side_names(self.sides)

    @property
    def rounds(self) -> Rounds:
        return rounds_of({(c.round, c.side): c.tally for c in self.counts}, len(self.sides))

    @property
    def standings(self) -> Standings:
        seats = [len(side.players) for side in self.sides]
        return score_game(
            self.rules, seats, self.rounds, ended=self.ended, left_after=self.left_after
        )

    @property
    def sheet(self) -> Sheet:
        shown = {each.name: getattr(self, each.name) for each in fields(Sheet)}
        return Sheet(**shown)

    @property
    def from_paper(self) -> bool:
        """Whether the game's scores were typed in as totals from a paper score sheet."""
        return self.final_only or any(
            c.tally and c.operation.startswith(PAPER) for c in self.counts
        )

    def differs_from(self, other: "Description", kind: str) -> bool:
        """Returns whether `other` differs in any of the fields listed in `CHANGES[kind]`."""
        return any(getattr(self, name) != getattr(other, name) for name in CHANGES[kind])

    def as_data(self) -> dict[str, Any]:
        """Returns the description as JSON values, which `read_description` reads back."""
        return self.facts | {
            "played_on": self.played_on and self.played_on.isoformat(),
            "rules": self.rules.as_data(),
            "sides": [{"name": side.name, "players": list(side.players)} for side in self.sides],
            "counts": [count.as_data() for count in self.counts],
            "after": self.after or None,
            "changed": {kind: f"{at.isoformat()}Z" for kind, at in self.changed.items()},
        }
