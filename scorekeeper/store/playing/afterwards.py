"""Win-loss records, rematches and score-book ids for finished games played on the screen."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date

from scorekeeper.game.description import Description, counts_in
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db, new_id, writing
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.replays import game_at, sheet_at
from scorekeeper.store.playing.seating import LEVEL_NAMES, seats_of, sides_of
from scorekeeper.store.playing.tables import NewTable, find_table, hand_over, open_table
from scorekeeper.store.scoring.games import start_game


def records(tables: Iterable[PlayingTable]) -> dict[str, dict[str, Counter[str]]]:
    """Counts each person's wins, losses and ties, by the strongest computer level they faced."""
    found: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for table in tables:
        if not table.finished or table.guided or table.practice:
            continue
        seats, best = seats_of(table), max(table.totals)
        for number, seat in enumerate(seats):
            side = number % table.sides
            faced = {s.level for at, s in enumerate(seats) if at % table.sides != side}
            level = next((each for each in reversed(LEVEL_NAMES) if each in faced), None)
            if level and not seat.level:
                ahead = "won" if table.totals.count(best) == 1 else "tied"
                found[seat.name][level][ahead if table.totals[side] == best else "lost"] += 1
    return found


def id_of(sequel: str, table: PlayingTable) -> str:
    """Returns the id under which to store a table's rematch, or its game in the score book.

    `sequel` is "rematch" or "game". The id is a hash of the table's, so neither is stored twice.
    """
    return hashlib.sha256(f"{sequel} {table.id}".encode()).hexdigest()[: len(new_id())]


def rematch_of(table: PlayingTable) -> PlayingTable | None:
    return find_table(id_of("rematch", table)) if table.finished else None


def rematch_invite(table: PlayingTable) -> str:
    """Returns the initial invitation token for a table's rematch, derived from the table's token.

    Watchers of the old table can open the rematch only until the host replaces this token.
    """
    return hashlib.sha256(f"rematch {table.invite}".encode()).hexdigest()[: len(table.invite)]


def join_rematch(table: PlayingTable, holder: str) -> PlayingTable:
    """Returns a table's rematch, and starts the rematch if nobody has yet.

    `holder` identifies a browser. If the computer has taken over that browser's seat in the
    rematch, the seat is given back.
    """
    if not table.finished:
        raise Refusal("This game isn’t over yet.")
    if table.practice:
        raise Refusal("A practice game has no rematch. Go over it to play its deal again.")
    with writing(table.group_id):
        again = rematch_of(table) or _start_rematch(table)
        for number, seat in enumerate(seats_of(again)):
            if seat.holder == holder and seat.level and not again.finished:
                hand_over(again, number, "person")
    return again


def _start_rematch(table: PlayingTable) -> PlayingTable:
    seats = [seat._replace(seen=0, open=False, asked_by="") for seat in seats_of(table)]
    first, invite = (table.first + 1) % len(seats), rematch_invite(table)
    again = NewTable(table.rules, seats, table.sides, first, pace=table.pace, invite=invite)
    # A new version makes the pages that still poll the old table show the rematch.
    table.version += 1
    return open_table(db.session.get_one(Group, table.group_id), again, id_of("rematch", table))


def add_to_score_book(table: PlayingTable, phone: str, day: date) -> Game:
    if not table.finished or table.computer_played or table.practice:
        raise Refusal("Only a finished game that people alone played can go in the score book.")
    rounds = [each.tallies() for each in game_at(table).rounds]
    sheet = sheet_at(table)
    game = Description(
        table.rules,
        sides_of(table),
        counts_in(rounds),
        played_on=day,
        first_dealer=sheet.first_dealer,
        place=sheet.place,
        # The uid follows from the table's, so copies of one table add the same game.
        uid=hashlib.sha256(f"played at {table.uid}".encode()).hexdigest()[:20],
    )
    return start_game(db.session.get_one(Group, table.group_id), game, phone, id_of("game", table))
