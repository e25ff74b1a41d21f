"""Makes and stores moves at a playing table.

A move is worked out before the lock is taken, and stored only if the table hasn't changed since.
"""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from scorekeeper.game.computer.levels import choose
from scorekeeper.game.learning.guide import prepared_move
from scorekeeper.game.playing.game import Game
from scorekeeper.limits import MAX_TABLE_MOVES
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import writing
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.replays import as_lines, game_at, without_last
from scorekeeper.store.playing.seating import seats_of
from scorekeeper.store.playing.tables import note_change, seconds_until_due

TAKE_BACK = {"do": "take back"}
_OPERATIONS_KEPT = 30
# One computer turn is worked out at a time. A second thread would only slow pages and saves.
_thinking = threading.Lock()


class MovedOn(Refusal):
    """Refuses a move that was chosen before the table last changed."""

    def __init__(self) -> None:
        super().__init__("The table had changed, so that wasn’t played. This is how it stands.")


def was_played(table: PlayingTable, operation: str) -> bool:
    return any(known == operation for known, _ in table.operations)


@contextmanager
def _storing(table: PlayingTable, version: int, game: Game, moves: str) -> Iterator[None]:
    """Stores `moves` and the outcome of `game`. Raises MovedOn unless the table is at `version`."""
    with writing(table.group_id):
        if table.version != version:
            raise MovedOn
        table.moves, table.finished = moves, game.over
        table.totals = list(game.standings.totals)
        note_change(table, None if game.over else game.position.turn)
        yield


def _after(table: PlayingTable, seat: int, move: object) -> tuple[Game, str]:
    """Returns the game and the moves to store after a person's move, or refuses the move."""
    if not table.started:
        raise Refusal("The game hasn’t started: the table is waiting for its players.")
    if seats_of(table)[seat].level:
        raise Refusal("The computer is playing your seat. Take it back first.")
    game = game_at(table)
    if move == TAKE_BACK:
        if game.position.turn != seat or not game.position.can_take_back:
            raise Refusal("A lay can be taken back only until something hidden has been seen.")
        # Undoing a meld changes neither the turn nor the totals, so the game isn't replayed here.
        return game, without_last(table.moves, 1)
    if table.moves.count("\n") >= MAX_TABLE_MOVES:
        raise Refusal(f"This game has had {MAX_TABLE_MOVES:,} moves, which is the most.")
    game = game.after(seat, move)
    return game, table.moves + as_lines(game.moves[-1:])


def make_move(table: PlayingTable, seat: int, move: object, operation: str, version: int) -> None:
    """Plays and stores a person's move, or does nothing if its `operation` id is already stored.

    Raises MovedOn if the table is no longer at `version`.
    """
    described = json.dumps([seat, move], sort_keys=True)[:1000]
    if was_played(table, operation):
        if [operation, described] not in table.operations:
            raise Refusal("This was already used for a different move.", "operation")
        return
    if version != table.version:
        raise MovedOn
    try:
        with _storing(table, version, *_after(table, seat, move)):
            table.operations = [*table.operations, [operation, described]][-_OPERATIONS_KEPT:]
    except MovedOn:
        # A second copy of this request may have stored the move while this one waited.
        if [operation, described] not in table.operations:
            raise


def play_if_due(table: PlayingTable) -> None:
    """Plays the computer's turn at a table, if that turn is due.

    Only requests for the table call this function, so a game pauses while nobody is watching.
    """
    if seconds_until_due(table) != 0 or not _thinking.acquire(timeout=0.05):
        return
    try:
        version, seats, game = table.version, seats_of(table), game_at(table)
        player, rounds = game.position.player, len(game.rounds)
        while (game.position.player, len(game.rounds)) == (player, rounds):
            turn = game.position.turn
            if not seats[turn].level:
                break
            move = prepared_move(game.position) if table.guided else None
            move = move or choose(seats[turn].level, game.view(turn), table.rules).move
            game = game.after(turn, move)
        moves = table.moves + as_lines(game.moves[table.moves.count("\n") :])
        # Another process may have played the same turn.
        with suppress(MovedOn), _storing(table, version, game, moves):
            table.computer_played = True
    finally:
        _thinking.release()
