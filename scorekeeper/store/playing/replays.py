"""Replays a stored table's moves to get the engine's game."""

import json
import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from scorekeeper.game.playing import turn
from scorekeeper.game.playing.deck import Deal
from scorekeeper.game.playing.game import Game, LoneRound, Setup, replay
from scorekeeper.game.table import Sheet
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.seating import sides_of

_CACHE_SIZE = 100
# A cache of each table's moves and the game after them, so that only newer moves are replayed.
_cache: OrderedDict[str, tuple[str, Game]] = OrderedDict()
_cache_lock = threading.Lock()


def as_lines(moves: Iterable[Mapping[str, Any]]) -> str:
    """Serialises moves for `PlayingTable.moves`, as one line of JSON per move."""
    return "".join(f"{json.dumps(move, separators=(',', ':'))}\n" for move in moves)


def without_last(lines: str, count: int) -> str:
    """Returns stored moves without the last `count` of them."""
    return "".join(lines.splitlines(keepends=True)[: -count or None])


def deals_from(stored: Iterable[Sequence[Any]]) -> tuple[Deal, ...]:
    return tuple(
        Deal(tuple(tuple(map(tuple, seat)) for seat in piles), upcard, tuple(stock))
        for piles, upcard, stock in stored
    )


def _setup_of(table: PlayingTable) -> Setup:
    seats, prepared, practice = len(table.seats), deals_from(table.prepared), table.practice
    lone = LoneRound(practice["number"], tuple(practice["totals"])) if practice else None
    return Setup(table.rules, seats, table.sides, table.shuffle, table.first, prepared, lone)


def _at_last_deal(game: Game) -> Game:
    """Returns an unfinished game as it stood before the first move of its present round."""
    now = game.position
    totals = [side.total for side in now.sides]
    return game._replace(position=turn.dealt(now.terms, now.deal, now.first, totals))


def game_at(table: PlayingTable) -> Game:
    """Returns the game after all of a table's stored moves."""
    lines, game = _cache.get(table.id, ("", None))
    if game and not game.over and not table.moves.startswith(lines):
        # A meld was taken back, which changes only the present round.
        lines, game = without_last(lines, len(game.position.moves)), _at_last_deal(game)
    if game is None or game.setup.shuffle != table.shuffle or not table.moves.startswith(lines):
        lines, game = "", replay(_setup_of(table))
    for move in map(json.loads, table.moves[len(lines) :].splitlines()):
        game = game.after(move["seat"], move)
    with _cache_lock:
        _cache[table.id] = table.moves, game
        _cache.move_to_end(table.id)
        if len(_cache) > _CACHE_SIZE:
            _cache.popitem(last=False)
    return game


def sheet_at(table: PlayingTable) -> Sheet:
    dealer = (table.first - 1) % len(table.seats)
    return Sheet(sides_of(table), game_at(table).standings, dealer, place="On the screen")
