"""Builds the forms that seat a game's players. Known players are picked, and new ones typed."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from wtforms import IntegerField, SelectField

from scorekeeper.game.names import name_key
from scorekeeper.game.table import Side, seat_order, side_names
from scorekeeper.game.unlikely import sides_called_alike, unlikely_names
from scorekeeper.refusal import Refusal
from scorekeeper.store.club.double_seats import at_other_tables
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Player
from scorekeeper.store.players import active_players, all_players
from scorekeeper.web.forms import Form, NameField
from scorekeeper.web.questions import ask_if_meant
from scorekeeper.web.repeats import Shown

NEW = "new"


class SeatForm(Form):
    """A form for who sits where. Seat N, from 0, has a list `pick_N` and a box `name_N`."""

    known: dict[str, str]
    seats: range
    # At a club night: the table of each player who sits elsewhere, by the key of their name.
    elsewhere: Mapping[str, int] = {}

    first_dealer = IntegerField("Deals first", default=0)

    def __init__(self, *given: Any, **options: Any) -> None:
        super().__init__(*given, **options)
        for seat in self.seats:
            pick = self[f"pick_{seat}"]
            # A page from before the group had players has boxes to type in, and no lists.
            if self[f"name_{seat}"].data and not (self.known and pick.raw_data):
                pick.data = NEW

    def _name_at(self, seat: int) -> str:
        pick = self[f"pick_{seat}"].data
        return (self[f"name_{seat}"].data or "") if pick == NEW else self.known.get(pick, "")

    def _box_of(self, seat: int) -> str:
        picked = self.known and self[f"pick_{seat}"].data != NEW
        return f"{'pick' if picked else 'name'}_{seat}"

    def answers(self) -> dict[str, str]:
        """Returns the form's answers, with one for each seat, whether picked or typed."""
        teams = {box: text for box, text in super().answers().items() if box.startswith("team_")}
        seats = {f"pick_{seat}": self._name_at(seat) for seat in self.seats}
        return seats | teams | {"first_dealer": f"seat {(self.first_dealer.data or 0) + 1}"}

    def sides(self, sizes: Sequence[int], team_names: Sequence[str] = ()) -> list[Side]:
        """Returns the sides with their players, as entered in the form.

        Raises Refusal if a new player's name is missing, or Question to confirm an unlikely name.
        """
        order = seat_order(sizes)
        players: list[list[str]] = [[] for _ in sizes]
        for seat, (side, _) in enumerate(order):
            pick, name = self[f"pick_{seat}"], self._name_at(seat)
            if pick.data == NEW and not name and pick.object_data:
                cause = "Type the new player's name, or choose someone from the list."
                raise Refusal(cause, f"name_{seat}")
            if name or sizes[side]:
                players[side].append(name)
        teams = team_names or [""] * len(sizes)
        sides = [Side(tuple(names), team) for names, team in zip(players, teams, strict=True)]
        ask_if_meant(list(self._unlikely(len(order), sides)))
        return sides

    def _unlikely(self, seats: int, sides: Sequence[Side]) -> Iterator[Refusal]:
        names = {self._box_of(seat): self._name_at(seat) for seat in range(seats)}
        yield from unlikely_names(names, self.known.values())
        if any(side.name for side in sides):
            yield from sides_called_alike({f"team_{n}": x for n, x in enumerate(side_names(sides))})
        for box, name in names.items():
            if table := self.elsewhere.get(name_key(name)):
                cause = f"{name} is at table {table} in this game, and would be ranked twice."
                yield Refusal(cause, box)

    def dealer(self, sizes: Sequence[int]) -> int:
        seat = self.first_dealer.data or 0
        return seat if 0 <= seat < len(seat_order(sizes)) else 0

    @contextmanager
    def refusals_at_seats(self, sizes: Sequence[int]) -> Iterator[None]:
        """Moves a refusal about a side's player to the box of that player's seat."""
        try:
            yield
        except Refusal as refusal:
            for seat, (side, place) in enumerate(seat_order(sizes)):
                if refusal.field == f"sides.{side}.players.{place}":
                    refusal.field = self._box_of(seat)
            raise


F = TypeVar("F", bound=SeatForm)


def with_seats(base: type[F], count: int, players: Sequence[Player], **fields: Any) -> type[F]:
    known = {str(player.id): player.name for player in players}
    choices = {"": "No name yet", NEW: "Someone new…", **known}
    for seat in range(count):
        fields[f"pick_{seat}"] = SelectField(f"Seat {seat + 1}", choices=choices, default="")
        fields[f"name_{seat}"] = NameField(f"Name for seat {seat + 1}")
    return type(base.__name__, (base,), {"known": known, "seats": range(count), **fields})


def names_and_seats(game: Game, **options: Any) -> SeatForm:
    """Returns the form for changing the names and seats of a game that has started."""
    order = seat_order([len(players) for players in game.players])
    seated = [(game.players[side] or [None])[place] for side, place in order]
    active = active_players(game.group)
    retired = [player for player in seated if player and player not in active]
    teams = {f"team_{side}": NameField(f"Team name for {n}") for side, n in enumerate(game.names)}
    form = with_seats(SeatForm, len(order), active + retired, shown=Shown(), **teams)(
        data={f"pick_{seat}": str(player.id) for seat, player in enumerate(seated) if player}
        | {f"team_{side}": name for side, name in enumerate(game.team_names)},
        first_dealer=game.first_dealer,
        **options,
    )
    tables = at_other_tables(game)
    form.elsewhere = {
        player.name_key: tables[player.current.id]
        for player in all_players(game.group)
        if player.current.id in tables and player.current not in seated
    }
    return form
