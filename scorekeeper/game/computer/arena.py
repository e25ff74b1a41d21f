"""Plays matches between two computer players, with each deal played from both sides."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from scorekeeper.game.computer.levels import LEVELS
from scorekeeper.game.computer.yardstick import Yardstick
from scorekeeper.game.playing.game import Game, Setup, replay
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.playing.view import View, view_of
from scorekeeper.game.rules import Rules
from scorekeeper.refusal import Refusal

Player = Callable[[View, Terms], object]

BUILT_IN = (*LEVELS, "yardstick")
_MOST_OF_A_MOVE_SHOWN = 400


class Entrant(NamedTuple):
    """A named contestant in a match."""

    name: str
    # Returns a player for one game, given a random seed.
    make_player: Callable[[str], Player]


def built_in(name: str) -> Entrant:
    if name == "yardstick":
        return Entrant(name, lambda seed: Yardstick(Random(seed)))
    level = LEVELS[name]
    return Entrant(name, lambda _: lambda view, terms: level(view, terms).move)


def play_game(setup: Setup, entrants: Sequence[Entrant]) -> Game:
    """Plays a whole game and returns the finished game. `entrants` has an entrant for each side."""
    players = [each.make_player(f"{setup.shuffle}/side {n}") for n, each in enumerate(entrants)]
    game = replay(setup)
    while not game.over:
        position = game.position
        seat = position.turn
        move = players[seat % setup.sides](view_of(position, seat), position.terms)
        try:
            game = game.after(seat, move)
        except Refusal as refusal:
            raise Refusal(
                f"{entrants[seat % setup.sides].name}, in seat {seat} in round "
                f"{position.terms.number}, made the illegal move {_shown(move)}: {refusal}"
            ) from None
    return game


def _shown(move: object) -> str:
    try:
        return json.dumps(move)[:_MOST_OF_A_MOVE_SHOWN]
    except (TypeError, ValueError):
        return repr(move)[:_MOST_OF_A_MOVE_SHOWN]


@dataclass
class Result:
    """The running score of a match between entrants A and B, the `a` and `b` of `match_result`."""

    wins: list[int] = field(default_factory=lambda: [0, 0])
    ties: int = 0
    rounds: int = 0
    # A's totals less the mean of the other sides', over all games.
    lead: float = 0

    def add(self, game: Game, side: int) -> None:
        totals, winners = game.standings.totals, game.standings.winners
        if side in winners and len(winners) > 1:
            self.ties += 1
        else:
            self.wins[side not in winners] += 1
        self.rounds += len(game.rounds)
        self.lead += totals[side] - (sum(totals) - totals[side]) / (len(totals) - 1)

    @property
    def games(self) -> int:
        return sum(self.wins) + self.ties

    @property
    def margin(self) -> float:
        """A's mean lead per round."""
        return self.lead / self.rounds

    def as_data(self) -> dict[str, Any]:
        margin = round(self.margin, 1)
        return {"games": self.games, "wins": self.wins, "ties": self.ties, "margin": margin}


def match_result(
    a: Entrant,
    b: Entrant,
    rules: Rules,
    *,
    seats: int = 4,
    sides: int = 2,
    games: int,
    seed: int | str,
    record: Callable[[dict[str, Any]], None] | None = None,
) -> Result:
    """Plays each deal with `a` as side 0 and then as side 1. `record` is called with each game."""
    result = Result()
    for number in range(games):
        deal, side = divmod(number, 2)
        entrants = [a if each == side else b for each in range(sides)]
        game = play_game(Setup(rules, seats, sides, f"{seed}/{deal}", first=deal % seats), entrants)
        result.add(game, side)
        if record:
            record(game.record() | {"players": [each.name for each in entrants]})
    return result
