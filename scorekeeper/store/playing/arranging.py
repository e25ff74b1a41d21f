"""Changes who sits where at a playing table, before the cards are dealt."""

from collections.abc import Sequence

from scorekeeper.refusal import Refusal
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.seating import FRIEND, LEVEL_NAMES, Seat, computers
from scorekeeper.store.playing.tables import changing_seats

DEALT = "The cards have been dealt, so the seats can’t be changed now."


def occupant(seat: Seat) -> str:
    """Returns the seating form's value for a seat: "person NAME", a computer level or `FRIEND`."""
    if seat.key:
        return f"person {seat.name}"
    return FRIEND if seat.open else seat.level


def arrange(table: PlayingTable, wanted: Sequence[str]) -> None:
    """Rearranges a table's seats, and starts the game if no seat is left for a friend.

    `wanted` has a value from `occupant` for each seat, in playing order.
    """
    with changing_seats(table) as seats:
        if list(wanted) == [*map(occupant, seats)]:
            return
        if table.started:
            raise Refusal(DEALT)
        people = {occupant(seat): seat for seat in seats if seat.key}
        if not {*wanted} <= {*people, *LEVEL_NAMES, FRIEND}:
            raise Refusal("Somebody has just left the table. Look at the seats again.")
        for word, seat in people.items():
            if word not in wanted:
                raise Refusal(f"{seat.name} has no seat. Everyone who has come needs one.")
            if wanted.count(word) > 1:
                raise Refusal(f"{seat.name} has more than one seat.")
        others = [word for word in wanted if word not in people]
        filling = iter(computers(others, [seat.name for seat in people.values()]))
        seats[:] = [people.get(word) or next(filling) for word in wanted]


def move_to_empty_seat(table: PlayingTable, holder: str, number: int) -> None:
    """Moves the player whose browser is `holder` to a seat that is waiting for a friend."""
    with changing_seats(table) as seats:
        own = next((at for at, seat in enumerate(seats) if seat.holder == holder), None)
        if own is None or own == number:
            return
        if table.started:
            raise Refusal(DEALT)
        if not (0 <= number < len(seats) and occupant(seats[number]) == FRIEND):
            raise Refusal("Somebody has just taken that seat.")
        seats[own], seats[number] = seats[number], seats[own]
