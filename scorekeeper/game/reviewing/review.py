"""Reviews a finished round: the computer's reasons, where Expert differs, and Expert's score."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.game.computer.levels import choose
from scorekeeper.game.playing import turn
from scorekeeper.game.playing.game import Setup, replay
from scorekeeper.game.playing.position import Move
from scorekeeper.game.playing.view import view_of
from scorekeeper.game.reviewing.differences import Difference, differences
from scorekeeper.game.reviewing.turns import Play, turns_in
from scorekeeper.game.rules import Rules

# The level that plays a person's seat when a deal is played again.
STAND_IN = "standard"
# Under some rules, players can take the pile from each other for ever.
_MOST_MOVES = 3_000


class Review(NamedTuple):
    # By turn and then by move: why the computer made it, or "" if that isn't known.
    reasons: list[list[str]]
    differences: list[Difference]
    # Each side's score with Expert in the player's seat. Empty if there is none.
    experts_scores: list[int]


def review(setup: Setup, moves: Sequence[Move], levels: Sequence[str], seat: int | None) -> Review:
    """Reviews a round for the player in `seat`, or for a watcher if `seat` is None.

    `setup` describes only that round. `levels` has each seat's computer level, or "" for a person.
    """
    turns = turns_in(setup, moves)
    reasons = [[_reason(play, levels, setup.rules) for play in each.plays] for each in turns]
    if seat is None:
        return Review(reasons, [], [])
    players = ["expert" if at == seat else level or STAND_IN for at, level in enumerate(levels)]
    return Review(reasons, [*differences(turns, seat, setup.rules)], _scores(setup, players))


def _reason(play: Play, levels: Sequence[str], rules: Rules) -> str:
    """Returns the computer's reason for a stored move, if it would still make that move today."""
    seat = play.move["seat"]
    if not levels[seat]:
        return ""
    move, reason = choose(levels[seat], view_of(play.before, seat), rules)
    # The engine tidies a move as it stores it.
    return reason if turn.after(play.before, seat, move).moves[-1] == play.move else ""


def _scores(setup: Setup, levels: Sequence[str]) -> list[int]:
    """Plays a round with the computer in every seat, and returns each side's score."""
    game = replay(setup)
    while not game.over and len(game.position.moves) < _MOST_MOVES:
        seat = game.position.turn
        game = game.after(seat, choose(levels[seat], game.view(seat), setup.rules).move)
    return [score.total for row in game.standings.rounds for score in row if score]
