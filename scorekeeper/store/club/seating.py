"""Assigns and swaps the seats for a club night's games, and starts the games.

Callers pass the game number that the organiser's page showed. A repeated request, from a double tap
or a second organiser, therefore changes nothing.
"""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import delete, select, tuple_

from scorekeeper.club.room import Seating, Sides
from scorekeeper.club.seating import seat_game
from scorekeeper.club.tally_cards import printed_games, seat_holders
from scorekeeper.game.description import Description
from scorekeeper.game.short_game import short_game
from scorekeeper.game.table import Side
from scorekeeper.game.words import listed
from scorekeeper.limits import MAX_NIGHT_GAMES, MIN_NIGHT_PLAYERS
from scorekeeper.refusal import Refusal
from scorekeeper.store.club.state import NightGame, NightState, Table, games_of, state_of
from scorekeeper.store.database import db, writing
from scorekeeper.store.merging.nights import editing_night
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.nights import Night, NightPlace, NightTable
from scorekeeper.store.scoring.amendments import change_seating, set_deleted
from scorekeeper.store.scoring.games import add_games
from scorekeeper.store.scoring.sheets import entries_of

# How many earlier nights count as "lately".
NIGHTS_REMEMBERED = 4


class Place(NamedTuple):
    """A player's table and side, as a page showed them. Table 0 means resting."""

    player: int
    table: int
    side: int


@contextmanager
def changing(night: Night) -> Iterator[NightState]:
    """Opens a transaction that changes the night, and yields its state as read under the lock."""
    night_id = night.id
    with writing(night.group_id):
        if db.session.scalar(select(Night).where(Night.id == night_id)) is None:
            raise Refusal("This night has been deleted.")
        with editing_night(night):
            yield state_of(night)


def earlier_nights(night: Night, most: int) -> list[Night]:
    """Returns up to `most` earlier nights at which a game was started, latest first."""
    before = tuple_(Night.held_on, Night.created_at) < (night.held_on, night.created_at)
    played = select(NightTable.night_id).where(NightTable.night_id == Night.id).exists()
    query = select(Night).where(Night.group_id == night.group_id, before, played)
    order = (Night.held_on.desc(), Night.created_at.desc())
    return list(db.session.scalars(query.order_by(*order).limit(most)))


def _store_places(night: Night, number: int, seating: Seating) -> None:
    db.session.execute(delete(NightPlace).filter_by(night_id=night.id, game_number=number))
    places = [*seating.tables.items(), (None, (seating.resting,))]
    db.session.add_all(
        NightPlace(night_id=night.id, game_number=number, player_id=p, table_number=at, side=index)
        for at, sides in places
        for index, side in enumerate(sides)
        for p in side
    )


def _by_cards(state: NightState, cards: int) -> Seating:
    """Returns the next game's seating as it is printed on the tally cards."""
    if without := state.without_cards:
        names = listed(player.name for player in state.by_name(without))
        raise Refusal(f"Give a tally card to {names}, or stop using the cards.")
    printed = printed_games(cards, state.next_number, state.fours_only)[-1]
    seating = seat_holders(printed, {state.cards[player]: player for player in state.here})
    if not seating.tables:
        raise Refusal("Too few of the tally cards are left in play. Stop using the cards.")
    return seating


def _by_search(state: NightState) -> Seating:
    ids = [night.id for night in earlier_nights(state.night, NIGHTS_REMEMBERED)]
    earlier = games_of(state.people, Night.id.in_(ids))
    lately = [[game.seating for game in earlier[each] if game.started] for each in ids]
    tonight = [game.seating for game in state.played]
    return seat_game(state.here, state.wishes, tonight, lately, seed=secrets.randbits(32))


def _seat_next(state: NightState) -> None:
    seating = _by_cards(state, state.tally_cards) if state.tally_cards else _by_search(state)
    _store_places(state.night, state.next_number, seating)


def seat(night: Night, number: int, *, instead_of: str = "") -> None:
    """Seats the night's next game. To replace a seating, pass its fingerprint as `instead_of`."""
    with changing(night) as state:
        if number > state.next_number:
            raise Refusal(f"Game {state.next_number} comes first.")
        if number > MAX_NIGHT_GAMES:
            raise Refusal(f"A night can have at most {MAX_NIGHT_GAMES} games.")
        wanted = state.waiting is None or state.waiting.fingerprint == instead_of
        if number == state.next_number and wanted:
            _seat_next(state)


def reseat_if_changed(before: NightState) -> bool:
    """Reseats the game waiting to start, if the night's `seating_inputs` differ from `before`.

    Returns whether it reseated the game. If no seating is possible now, it clears the game's
    seating and returns False.
    """
    state = state_of(before.night)
    if state.waiting is None or before.seating_inputs == state.seating_inputs:
        return False
    if len(state.here) < MIN_NIGHT_PLAYERS or state.without_cards:
        _store_places(state.night, state.waiting.number, Seating({}))
        return False
    _seat_next(state)
    return True


def _game(state: NightState, number: int) -> NightGame:
    if (game := state.game(number)) is None:
        raise Refusal(f"Game {number} is not seated.")
    return game


def _named(state: NightState, sides: Sides) -> list[Side]:
    return [Side(tuple(state.people[player].name for player in side)) for side in sides]


def unplayed_games(tables: Iterable[Table], advice: str) -> dict[int, Game]:
    """Returns the tables' games by table number. If any has a score, refuses with `advice`."""
    games = {
        table.number: db.session.get_one(Game, table.game_id)
        for table in tables
        if table.game_id and not table.deleted
    }
    for number, game in games.items():
        if any(entry.tally or entry.deal for row in entries_of(game) for entry in row):
            raise Refusal(f"Table {number} has scores already. {advice}")
    return games


def swap(night: Night, number: int, one: Place, other: Place, phone: str) -> None:
    """Exchanges two players' seats in one game of the night, if neither's table has a score.

    A started table keeps its `Game`, so the QR code on its printed sheet still works.
    """
    with changing(night) as state:
        game = _game(state, number)
        if one.player == other.player:
            raise Refusal("Choose two different people.")
        if one[1:] == other[1:]:
            raise Refusal("Those two are partners." if one.table else "Both are resting.")
        places = game.places()
        now = (places.get(one.player), places.get(other.player))
        if now == (other[1:], one[1:]):
            return
        if now != (one[1:], other[1:]) or not (game.started or state.seats_everyone(game)):
            raise Refusal("The tables have changed since this page was opened. Choose again.")

        seating = game.seating.swapped(one.player, other.player)
        touched = (table for table in game.tables if table.number in (one.table, other.table))
        hint = "To correct a name, open that table's game."
        first, second = state.people[one.player].name, state.people[other.player].name
        exchanged = {first: second, second: first}
        for played in unplayed_games(touched, hint).values():
            # Start from the game's own sides, which may have team names or an unnamed seat.
            sides = [
                Side(tuple(exchanged.get(name, name) for name in side.players), side.name)
                for side in played.sides
            ]
            change_seating(played, sides, played.first_dealer, phone)
        _store_places(night, number, Seating({}, seating.resting) if game.started else seating)


def start(night: Night, number: int, fingerprint: str, phone: str) -> None:
    """Starts a seated game of the night, by adding a `Game` to score for each of its tables."""
    with changing(night) as state:
        game = _game(state, number)
        if game.started:
            return
        if game.fingerprint != fingerprint:
            raise Refusal("The tables have changed since this page was opened. Check them first.")
        if not state.seats_everyone(game):
            raise Refusal(f"The players have changed since game {number} was seated.")
        length = night.rounds_a_game
        rules = short_game(night.rules, length, number) if length else night.rules
        new = [
            Description(
                rules,
                _named(state, table.sides),
                played_on=night.held_on,
                first_dealer=secrets.randbelow(sum(map(len, table.sides))),
                title=f"Game {number}, table {table.number}",
            )
            for table in game.tables
        ]
        ids = add_games(night.group, new, phone, night.id)
        db.session.add_all(
            NightTable(night_id=night.id, game_number=number, table_number=at.number, game_id=id_)
            for at, id_ in zip(game.tables, ids, strict=True)
        )
        _store_places(night, number, Seating({}, game.resting))


def seat_and_start(night: Night, number: int, phone: str) -> None:
    """Seats the night's game `number` and starts it, unless that game is seated already."""
    with changing(night) as state:
        if state.game(number) is None:
            seat(night, number)
            start(night, number, _game(state_of(night), number).fingerprint, phone)


def detach_games(tables: Iterable[Table], phone: str) -> None:
    """Removes these tables' games from their night, and marks the games as deleted.

    The games are not erased, because a phone may still have a count to send for one.
    """
    for table in tables:
        if table.game_id:
            game = db.session.get_one(Game, table.game_id)
            set_deleted(game, True, phone)
            game.night_id = None
            db.session.execute(delete(NightTable).filter_by(game_id=game.id))


def take_back(night: Night, number: int, fingerprint: str, phone: str) -> None:
    """Undoes the seating and start of the night's last game, if none of its tables has a score."""
    with changing(night) as state:
        game = state.game(number)
        if game is None:
            return
        if game.fingerprint != fingerprint:
            raise Refusal("The tables have changed since this page was opened. Check them first.")
        if game is not state.games[-1]:
            raise Refusal(f"Take back game {state.games[-1].number} first.")
        unplayed_games(game.tables, f"Game {number} can't be taken back.")
        detach_games(game.tables, phone)
        _store_places(night, number, Seating({}))
