"""The seats of a playing table. A seat is played by a person, or by the computer at some level."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.game.computer.levels import LEVELS
from scorekeeper.game.names import name_key
from scorekeeper.game.table import Side
from scorekeeper.store.links import new_token
from scorekeeper.store.models.playing import PlayingTable

LEVEL_NAMES = {level: level.capitalize() for level in LEVELS}
FRIEND = "friend"
# The seat name of a host who gave none: "You" at first, and "Host" once others sit down.
UNNAMED, HOST = "You", "Host"
_COMPUTERS = ("Ruby", "Otto", "Hazel", "Felix", "Pearl", "Gus", "Iris", "Ace")


class Seat(NamedTuple):
    name: str
    # The level at which the computer is playing this seat, or empty.
    level: str = ""
    # A person's secret, for the API and for moving to another phone. Empty in a computer's seat.
    key: str = ""
    # The id of the browser that has this seat.
    holder: str = ""
    # Whether anyone with the table's link may sit down here.
    open: bool = False
    # How many rounds' results the person has read.
    seen: int = 0
    # The id of a browser that has asked for this person's seat, and is waiting for an answer.
    asked_by: str = ""

    @property
    def name_for_others(self) -> str:
        """The seat's name as other people read it. A host who gave no name is "Host"."""
        return HOST if self.name == UNNAMED else self.name

    @property
    def request_number(self) -> str:
        """A four-digit code for a request for this seat. The requester and the host both see it."""
        digest = hashlib.sha256(f"{self.key} {self.asked_by}".encode()).hexdigest()
        return str(1000 + int(digest, 16) % 9000)


def person(name: str, holder: str) -> Seat:
    return Seat(name, key=new_token(), holder=holder)


def computer_names(taken: Iterable[str]) -> Iterator[str]:
    """Yields the computer players' names that aren't among `taken`."""
    keys = {name_key(name) for name in taken}
    return (name for name in _COMPUTERS if name_key(name) not in keys)


def computers(wanted: Sequence[str], taken: Iterable[str]) -> list[Seat]:
    """Returns a computer's seat for each level in `wanted`, with names that aren't in `taken`.

    For `FRIEND` the seat is left open, and the computer plays it only if nobody comes.
    """
    return [
        Seat(name, "standard" if level == FRIEND else level, open=level == FRIEND)
        for level, name in zip(wanted, computer_names(taken), strict=False)
    ]


def with_computers(name: str, holder: str, others: Sequence[str]) -> list[Seat]:
    """Returns the host's seat, and a seat for each of `others`: a computer level, or `FRIEND`."""
    return [person(name or UNNAMED, holder), *computers(others, [name])]


def seats_of(table: PlayingTable) -> list[Seat]:
    return [Seat(**each) for each in table.seats]


def sides_of(table: PlayingTable) -> tuple[Side, ...]:
    names = [seat.name for seat in seats_of(table)]
    return tuple(Side(tuple(names[side :: table.sides])) for side in range(table.sides))
