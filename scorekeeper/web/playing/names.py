"""Shortens the names at a playing table, since a phone has no room for four whole names."""

from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.seating import Seat, seats_of

_YOU = "You"
_LONGEST_KEPT_WHOLE = 12
# A shorter first part, such as "Mrs" or "Auntie", needs an initial to tell who is meant.
_SHORTEST_ALONE = 7


def _short(name: str) -> str:
    """Shortens a long name by dropping its last word, or by cutting that word to an initial."""
    rest, _, last = name.rpartition(" ")
    if not rest or len(name) <= _LONGEST_KEPT_WHOLE:
        return name
    return rest if len(rest) >= _SHORTEST_ALONE else f"{rest} {last[0]}."


def _whole_name(table: PlayingTable, seat: Seat) -> str:
    waits_for_friend = seat.open and not (seat.key or table.started)
    return "A friend" if waits_for_friend else seat.name_for_others


def names_for(table: PlayingTable, seat: int | None) -> list[str]:
    """Returns each seat's short name, with "You" for `seat`.

    Names that would be the same when shortened are left whole.
    """
    whole = [_whole_name(table, each) for each in seats_of(table)]
    short = [_short(name) for name in whole]
    names = [s if short.count(s) == 1 else w for s, w in zip(short, whole, strict=True)]
    return [_YOU if at == seat else name for at, name in enumerate(names)]


def side_names_for(table: PlayingTable, seat: int | None) -> list[str]:
    names = names_for(table, seat)
    sides = (names[side :: table.sides] for side in range(table.sides))
    return [" & ".join(sorted(side, key=lambda name: name != _YOU)) for side in sides]
