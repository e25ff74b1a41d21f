"""Gives a seat back to a player who returns in a new browser.

Anyone with the table's link could claim to be that player, so the host must approve the request.
The new browser and the host are shown the same four-digit number, and the seat goes only to the
browser with that number.
"""

from scorekeeper.refusal import Refusal
from scorekeeper.store.links import new_token
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.seating import Seat
from scorekeeper.store.playing.tables import changing_seats


def ask_for_seat(table: PlayingTable, name: str, browser: str) -> None:
    """Records that a browser asks for the named player's seat, and drops its earlier request."""
    with changing_seats(table) as seats:
        if any(seat.holder == browser for seat in seats):
            return
        at = next((at for at, seat in enumerate(seats) if seat.key and seat.name == name), None)
        if at is None:
            raise Refusal("That player is no longer at this table.")
        seats[:] = _without_request(seats, browser)
        seats[at] = seats[at]._replace(asked_by=browser)


def withdraw_request(table: PlayingTable, browser: str) -> None:
    with changing_seats(table) as seats:
        seats[:] = _without_request(seats, browser)


def _without_request(seats: list[Seat], browser: str) -> list[Seat]:
    return [s._replace(asked_by="") if s.asked_by == browser else s for s in seats]


def answer_request(table: PlayingTable, at: int, number: str, *, agreed: bool) -> None:
    """Grants or declines the request for the seat `at`, if its request number is still `number`.

    A seat that moves gets a new key, so that a lost phone can't take the seat back.
    """
    with changing_seats(table) as seats:
        seat = seats[at]
        if not seat.asked_by or seat.request_number != number:
            return
        if agreed and all(each.holder != seat.asked_by for each in seats):
            seat = seat._replace(holder=seat.asked_by, key=new_token(), level="", open=False)
        seats[at] = seat._replace(asked_by="")
