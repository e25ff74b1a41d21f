"""Opening, finding and clearing away playing tables, and changing who sits at them."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Engine, Text, bindparam, cast, delete, func, or_, select
from sqlalchemy.orm import defer

from scorekeeper.game.names import name_key
from scorekeeper.game.playing.cut import cut_for_first
from scorekeeper.game.playing.deck import Deal
from scorekeeper.game.playing.reshuffling import reshuffled
from scorekeeper.game.playing.unplayed import check_table
from scorekeeper.game.rules import Rules
from scorekeeper.limits import IDLE_TABLE_DAYS, MAX_OPEN_TABLES, MAX_PRACTICE_GAMES
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db, now, writing
from scorekeeper.store.links import count_replacement, new_token
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.playing import PlayingTable, Practice
from scorekeeper.store.playing.replays import game_at
from scorekeeper.store.playing.seating import UNNAMED, Seat, computer_names, person, seats_of
from scorekeeper.store.rules.stored_rules import rules_to_text

# How many seconds each of the computer's turns stays in view before the next.
PACES = {"slow": 5.0, "steady": 2.5, "quick": 1.0, "instant": 0.0}
# A longer wait than this means that the clock was set back, so the turn is played at once.
_LONGEST_WAIT = timedelta(seconds=max(PACES.values()))

_UNCHANGED = select(PlayingTable.id).where(
    PlayingTable.id == bindparam("table"),
    PlayingTable.invite == bindparam("invite"),
    PlayingTable.version == bindparam("version"),
    or_(
        PlayingTable.due_at.is_(None),
        PlayingTable.due_at.between(bindparam("now"), bindparam("latest")),
    ),
)


class NewTable(NamedTuple):
    rules: Rules
    seats: Sequence[Seat]
    sides: int
    first: int = 0
    prepared: Sequence[Deal] = ()
    guided: bool = False
    pace: str = "steady"
    practice: Practice | None = None
    # The moves that are already made, as they are stored.
    moves: str = ""
    # Whether to cut for the first player, in place of `first`.
    cut: bool = False
    # The secret for the table's link. A random one is made if this is empty.
    invite: str = ""


def find_table(table_id: str) -> PlayingTable | None:
    return db.session.get(PlayingTable, table_id)


def invited_to(invite: str) -> PlayingTable | None:
    return db.session.scalar(select(PlayingTable).where(PlayingTable.invite == invite))


def tables_of(
    group: Group | None, invites: Sequence[str] = (), holder: str = ""
) -> list[PlayingTable]:
    """Returns the playing tables that a visitor can list, the most recently played first.

    A table is listed if it belongs to `group` or its invitation is in `invites`. Unless `invites`
    is empty, so is any table at which the browser `holder` has a seat.
    """
    wanted = [
        PlayingTable.group_id == (group.id if group else ""),
        PlayingTable.invite.in_(invites),
    ]
    if holder and invites:
        # A guest keeps their seat even after the table's invitation is replaced.
        wanted.append(cast(PlayingTable.seats, Text).contains(f'"{holder}"'))
    query = select(PlayingTable).where(or_(*wanted))
    query = query.options(defer(PlayingTable.moves), defer(PlayingTable.rules_text))
    return list(db.session.scalars(query.order_by(PlayingTable.moved_at.desc())))


def is_unchanged(engine: Engine, table_id: str, invite: str, version: int) -> bool:
    """Whether a table still has this invitation and version, and no computer turn is due.

    This needs no Flask app context, so a poll that finds no change can skip the view function.
    """
    with engine.connect() as connection:
        connection.execution_options(one_statement=True)
        values = {"table": table_id, "invite": invite, "version": version}
        waiting = {"now": now(), "latest": now() + _LONGEST_WAIT}
        return connection.scalar(_UNCHANGED, values | waiting) is not None


def seconds_until_due(table: PlayingTable) -> float | None:
    """Returns the seconds until the computer's turn is due, or None if no such turn is next."""
    if table.due_at is None:
        return None
    wait = table.due_at - now()
    return wait.total_seconds() if timedelta(0) < wait <= _LONGEST_WAIT else 0


def open_table(group: Group, new: NewTable, table_id: str) -> PlayingTable:
    """Stores a new playing table with this id, or returns the table that already has the id."""
    check_table(new.rules, len(new.seats), new.sides)
    first, cut_rank = new.first, None
    if new.cut:
        first, cut_rank = cut_for_first(len(new.seats), secrets.SystemRandom())
    with writing(group.id):
        if table := find_table(table_id):
            return table
        if new.practice:
            _clear_oldest_practice(group)
        elif _open_games(group) >= MAX_OPEN_TABLES:
            raise Refusal(
                f"You have {MAX_OPEN_TABLES} unfinished games, which is the most. "
                "Finish one, or clear it away from its menu."
            )
        table = PlayingTable(
            id=table_id,
            group_id=group.id,
            invite=new.invite or new_token(),
            version=0,
            created_at=now(),
            started=False,
            finished=False,
            guided=new.guided,
            practice=new.practice,
            computer_played=False,
            pace=new.pace,
            sides=new.sides,
            first=first,
            cut_rank=cut_rank,
            totals=new.practice["totals"] if new.practice else [0] * new.sides,
            seats=[],
            operations=[],
            shuffle=secrets.token_hex(32),
            prepared=list(new.prepared),
            rules_text=rules_to_text(new.rules),
            moves=new.moves,
        )
        _store_seats(table, new.seats)
        db.session.add(table)
    return table


def _open_games(group: Group) -> int:
    in_use = PlayingTable.moved_at >= now() - timedelta(days=IDLE_TABLE_DAYS)
    real = (PlayingTable.group_id == group.id, PlayingTable.practice.is_(None))
    counting = select(func.count()).where(*real, ~PlayingTable.finished, in_use)
    return db.session.scalars(counting).one()


def _clear_oldest_practice(group: Group) -> None:
    """Deletes a group's least recently played practice games, to make room for a new one."""
    practice = (PlayingTable.group_id == group.id, PlayingTable.practice.is_not(None))
    newest_first = select(PlayingTable.id).where(*practice).order_by(PlayingTable.moved_at.desc())
    oldest = db.session.scalars(newest_first.offset(MAX_PRACTICE_GAMES - 1)).all()
    db.session.execute(delete(PlayingTable).where(PlayingTable.id.in_(oldest)))


def note_change(table: PlayingTable, turn: int | None) -> None:
    """Increments a table's version and schedules the computer's turn. Call it inside `writing`.

    `turn` is the seat that must move, or None once the game is over.
    """
    table.version += 1
    table.moved_at = now()
    computers = table.started and turn is not None and table.seats[turn]["level"]
    table.due_at = now() + timedelta(seconds=PACES[table.pace]) if computers else None


@contextmanager
def changing_seats(table: PlayingTable) -> Iterator[list[Seat]]:
    """Locks a table and yields a list of its seats. Changes to the list are stored at the end."""
    with writing(table.group_id):
        seats = seats_of(table)
        yield seats
        _store_seats(table, seats)


def _store_seats(table: PlayingTable, seats: Sequence[Seat]) -> None:
    """Stores a table's seats if they have changed, and starts its game once no seat is open."""
    starts = not table.started and not any(seat.open for seat in seats)
    if starts or list(seats) != seats_of(table):
        table.seats, table.started = [seat._asdict() for seat in seats], table.started or starts
        note_change(table, None if table.finished else game_at(table).position.turn)


def take_seat(table: PlayingTable, number: int, name: str, holder: str) -> None:
    with changing_seats(table) as seats:
        if any(seat.holder == holder for seat in seats):
            return
        if not (0 <= number < len(seats) and seats[number].open):
            raise Refusal("Somebody has just taken that seat.")
        if name_key(name) in ("", name_key(UNNAMED)):
            raise Refusal("Give your name, so that the others know who you are.", "name")
        seats[:] = [seat._replace(name=seat.name_for_others) for seat in seats]
        others = [at for at in range(len(seats)) if at != number]
        namesake = next((at for at in others if name_key(seats[at].name) == name_key(name)), None)
        if namesake is not None and seats[namesake].key:
            raise Refusal(
                f"There is a {name} at this table already. Add an initial or, if that is you, "
                "ask for your seat back below.",
                "name",
            )
        if not seats[number].key:
            _reshuffle(table)
        seats[number] = person(name, holder)._replace(seen=seats[number].seen)
        if namesake is not None:
            # A computer player gives up its name to a person.
            unused = next(computer_names(seats[at].name for at in others))
            seats[namesake] = seats[namesake]._replace(name=unused)


def _reshuffle(table: PlayingTable) -> None:
    """Reshuffles the cards that no person has seen, before a person takes a computer's seat.

    Otherwise an earlier backup would show the newcomer's cards.
    """

    # Backups hold neither a table that is waiting to start nor a guided one.
    if table.started and not (table.guided or table.finished):
        computers = [number for number, seat in enumerate(seats_of(table)) if not seat.key]
        setup = reshuffled(game_at(table), computers, secrets.token_hex(32))
        table.shuffle, table.prepared = setup.shuffle, list(setup.prepared)


def replace_invite(table: PlayingTable, old_invite: str) -> None:
    """Gives a table a new invitation, unless `old_invite` has been replaced already.

    Pending requests for seats are dropped. Players keep their seats, except any seat that the host
    has offered to others. That seat is unlinked from its browser and gets a new key, because the
    host may be locking out a lost phone.
    """
    with changing_seats(table) as seats:
        if table.invite == old_invite:
            count_replacement()
            table.invite = new_token()
            for number, seat in enumerate(seats):
                is_lost = seat.open and seat.key
                kept = seat._replace(key=new_token(), holder="") if is_lost else seat
                seats[number] = kept._replace(asked_by="")


def move_seat(table: PlayingTable, key: str, holder: str) -> None:
    """Moves the seat with this key to the browser `holder`, which must have no other seat."""
    with changing_seats(table) as seats:
        if any(seat.holder == holder and seat.key != key for seat in seats):
            raise Refusal("This phone has another seat at the table already.")
        seats[:] = [seat._replace(holder=holder) if seat.key == key else seat for seat in seats]


def start(table: PlayingTable) -> None:
    """Starts a table's game by giving the computer every seat that is still open."""
    with changing_seats(table) as seats:
        for number, seat in enumerate(seats):
            if seat.open and not table.started:
                seats[number] = seat._replace(level=seat.level or "standard", open=False)


def hand_over(table: PlayingTable, number: int, to: str) -> None:
    """Changes who plays the seat with this number.

    `to` is "computer", "person" to give the seat back to its player, "anyone" to offer the seat to
    whoever has the link, or "nobody" to stop offering it.
    """
    with changing_seats(table) as seats:
        seat = seats[number]
        if to == "anyone" and table.practice:
            raise Refusal("A practice game is for one person. Send its deal when it is over.")
        if to == "computer":
            seats[number] = seat._replace(level=seat.level or "standard")
        elif to == "person" and seat.key:
            seats[number] = seat._replace(level="", open=False)
        elif to == "anyone" or (to == "nobody" and table.started):
            seats[number] = seat._replace(open=to == "anyone")


def note_seen(table: PlayingTable, number: int, rounds: int) -> None:
    """Records that the player in seat `number` has read the results of `rounds` rounds.

    The table's version is not incremented, because no other player's page needs to refresh.
    """
    with writing(table.group_id):
        seats = seats_of(table)
        if rounds > seats[number].seen:
            seats[number] = seats[number]._replace(seen=rounds)
            table.seats = [seat._asdict() for seat in seats]
            table.due_at = table.due_at and now() + timedelta(seconds=PACES[table.pace])


def set_pace(table: PlayingTable, pace: str) -> None:
    with writing(table.group_id):
        table.pace = pace


def clear_away(table: PlayingTable) -> None:
    with writing(table.group_id):
        db.session.execute(delete(PlayingTable).where(PlayingTable.id == table.id))
