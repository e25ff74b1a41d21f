"""Finds a visitor's seat and role at a playing table."""

from flask import abort, g, redirect, request, session, url_for

from scorekeeper.store.links import new_token
from scorekeeper.store.models.groups import Role
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.seating import seats_of
from scorekeeper.store.playing.tables import find_table
from scorekeeper.web import visitor

_MOST_INVITES = 10
_NO_WAY_IN = (
    "This table was cleared away, or this phone has no link to it. To watch, or to get your seat "
    "back, open the link that you were invited with. The host can send it again."
)


def browser() -> str:
    """Returns the random id that identifies this browser as a seat's holder."""
    if "player" not in session:
        session["player"] = new_token()
        session.permanent = True
    return str(session["player"])


def invites() -> list[str]:
    return list(session.get("tables", ()))


def keep_invite(table: PlayingTable) -> None:
    others = (each for each in invites() if each != table.invite)
    session["tables"] = [table.invite, *others][:_MOST_INVITES]
    session.permanent = True


def seat_at(table: PlayingTable, key: str | None = None) -> int | None:
    """Returns the number of this browser's seat, or None if it has none.

    If an API `key` is given, the seat with that key is looked for instead.
    """
    mine = (
        number
        for number, seat in enumerate(seats_of(table))
        if seat.key
        and (seat.holder == session.get("player", "?") if key is None else seat.key == key)
    )
    return next(mine, None)


def open_table(table_id: str) -> tuple[PlayingTable, Role] | None:
    """Returns the table with this id and the visitor's role there, and sets `g.seat`.

    If the table is missing or forbidden, a page answers 404 and the API gets None.
    """
    table = find_table(table_id)
    if table and (role := role_at(table)) is not None:
        return table, role
    if table is None and request.endpoint == "seats.clear":
        # A second tap on “Clear it away” goes where the first one went.
        abort(redirect(url_for("lobby.index"), 303))
    if not request.path.startswith("/api/"):
        abort(404, _NO_WAY_IN)
    return None


def role_at(table: PlayingTable) -> Role | None:
    key = visitor.api_key() if request.path.startswith("/api/") else None
    g.seat = seat_at(table, key)
    links = visitor.my_links()
    if any(link.role == Role.KEEPER and link.group_id == table.group_id for link in links):
        return Role.KEEPER
    if g.seat is not None:
        return Role.PLAYER
    return Role.WATCHER if table.invite in (invites() if key is None else [key]) else None


def my_seat() -> int:
    if g.seat is None:
        abort(403, "You have no seat at this table.")
    return int(g.seat)


def posted_seat(table: PlayingTable) -> int:
    """Returns the seat number that the form sent, or answers 400 if the table has no such seat."""
    number = request.form.get("seat", -1, type=int)
    if not 0 <= number < len(table.seats):
        abort(400)
    return number


def may_act_for(seat: int) -> bool:
    """Returns whether the visitor is the table's host, or is the player in `seat`."""
    return bool(g.role == Role.KEEPER or g.seat == seat)
