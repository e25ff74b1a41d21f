"""Splits a finished round into its turns, with the position before and after each move."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from scorekeeper.game.playing import turn
from scorekeeper.game.playing.deck import Cards
from scorekeeper.game.playing.game import Game, LoneRound, Setup, replay
from scorekeeper.game.playing.position import Move, Position


class Play(NamedTuple):
    """One move, with the positions before and after it."""

    before: Position
    move: Move
    after: Position

    @property
    def kind(self) -> str:
        return str(self.move["do"])

    @property
    def gained(self) -> Cards:
        """The cards that this move took from the stock or from the discard pile."""
        before, after = self.before, self.after
        if self.kind == "draw":
            return before.stock[: len(before.stock) - len(after.stock)]
        return before.pile[len(after.pile) :]

    @property
    def picked_up(self) -> str:
        """The name of the waiting pile that the player picked up after this move, or ""."""
        before, after = (len(x.waiting[self.before.player]) for x in (self.before, self.after))
        return self.before.terms.next_pile(before) if after < before else ""


class Turn(NamedTuple):
    """All the moves from one player's draw to their discard, a partner's answer included."""

    plays: tuple[Play, ...]

    @property
    def start(self) -> Position:
        return self.plays[0].before

    @property
    def end(self) -> Position:
        return self.plays[-1].after

    @property
    def seat(self) -> int:
        return self.start.player

    def find(self, *kinds: str) -> Play | None:
        """Returns the first play of one of these kinds."""
        return next((play for play in self.plays if play.kind in kinds), None)


def alone(game: Game, number: int) -> Setup:
    """Returns a setup for replaying one finished round, which reveals no other round's cards."""
    position, setup = game.rounds[number - 1], game.setup
    lone = LoneRound(position.terms.number, tuple(side.total for side in position.sides))
    return Setup(setup.rules, setup.seats, setup.sides, "", position.first, (position.deal,), lone)


def turns_in(setup: Setup, moves: Iterable[Move]) -> list[Turn]:
    """Replays the moves of a setup's first round, and groups them into turns."""
    position, plays = replay(setup).position, []
    for move in moves:
        plays.append(Play(position, move, turn.after(position, move["seat"], move)))
        position = plays[-1].after
    return [Turn(tuple(run)) for _, run in groupby(plays, key=lambda play: play.before.player)]


def taken_off(turns: Sequence[Turn], index: int) -> Cards:
    """Returns the cards that the next player took from the pile after this turn, if any."""
    take = turns[index + 1].find("take") if index + 1 < len(turns) else None
    return take.gained if take else ()
