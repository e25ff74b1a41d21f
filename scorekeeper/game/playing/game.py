"""A whole game: its rules, its shuffle and its moves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from scorekeeper.game.playing import turn
from scorekeeper.game.playing.deck import Deal, deal_out, shuffled
from scorekeeper.game.playing.position import Move, Position
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.playing.unplayed import check_table
from scorekeeper.game.playing.view import View, view_of
from scorekeeper.game.rules import Rules
from scorekeeper.game.standings import Standings, score_game
from scorekeeper.refusal import Refusal


class LoneRound(NamedTuple):
    """Makes a game of a single round, such as a practice game: its number and earlier totals."""

    number: int
    # Each side's score before it.
    totals: tuple[int, ...]


class Setup(NamedTuple):
    """Everything about a game that is fixed before the first move."""

    rules: Rules
    seats: int
    sides: int
    # Every round's cards follow from this text, so no player may see it.
    shuffle: str
    # The seat that plays first in round 1.
    first: int = 0
    # Deals for the first rounds, in place of shuffled ones.
    prepared: tuple[Deal, ...] = ()
    # If set, the game is this one round: `prepared` has its deal, and `first` plays first in it.
    lone: LoneRound | None = None


class Game(NamedTuple):
    """A game at one moment. The value is immutable, and `after` returns the game after a move."""

    setup: Setup
    # The last position of each round that has ended.
    rounds: tuple[Position, ...]
    standings: Standings
    # The round being played or, once the game is over, the last one.
    position: Position

    @property
    def over(self) -> bool:
        return self.standings.finished

    @property
    def moves(self) -> list[Move]:
        """Every move of every round, each with its seat."""
        rounds = self.rounds if self.over else (*self.rounds, self.position)
        return [move for each in rounds for move in each.moves]

    def view(self, seat: int | None) -> View:
        return view_of(self.position, seat)

    def after(self, seat: int, move: object) -> "Game":
        """Returns the game after a move. If the move ends a round, the next round is dealt."""
        if self.over:
            raise Refusal("The game is over.")
        position = turn.after(self.position, seat, move)
        if position.ended:
            return _next_round(self.setup, (*self.rounds, position))
        return self._replace(position=position)

    def record(self) -> dict[str, Any]:
        """Returns the finished rounds as plain data, hidden cards included."""
        return {
            "rules": self.setup.rules.as_data(),
            "sides": self.setup.sides,
            "rounds": [
                {
                    "first": each.first,
                    "piles": [[list(pile) for pile in piles] for piles in each.deal.piles],
                    "stock": list(each.deal.stock),
                    "upcard": each.deal.upcard,
                    "moves": list(each.moves),
                    "scores": [score.total for score in scores if score],
                }
                for each, scores in zip(self.rounds, self.standings.rounds, strict=True)
            ],
        }


def replay(setup: Setup, moves: Iterable[Mapping[str, Any]] = ()) -> Game:
    """Deals a new game, plays these moves, and returns the game. Each move names its seat."""
    check_table(setup.rules, setup.seats, setup.sides)
    game = _next_round(setup, ())
    for move in moves:
        game = game.after(move["seat"], move)
    return game


def _standings(setup: Setup, rounds: Sequence[Position]) -> Standings:
    players = [setup.seats // setup.sides] * setup.sides
    tallies = [each.tallies() for each in rounds]
    if setup.lone is None:
        return score_game(setup.rules, players, tallies)
    # Bonuses may go by the round's number, so it is scored after that many empty rounds.
    number, before = setup.lone
    scored = score_game(setup.rules, players, [*[()] * (number - 1), *tallies], ended=bool(rounds))
    totals = tuple(map(sum, zip(before, scored.totals, strict=True)))
    return replace(scored, rounds=scored.rounds[number - 1 :], totals=totals)


def _next_round(setup: Setup, rounds: Sequence[Position]) -> Game:
    """Scores the finished rounds, and deals the next unless the game is over."""
    rules, seats, sides = setup.rules, setup.seats, setup.sides
    standings = _standings(setup, rounds)
    if standings.finished:
        return Game(setup, tuple(rounds), standings, rounds[-1])
    number = len(rounds) + 1
    terms = Terms(rules, seats, sides, setup.lone.number if setup.lone else number)
    if number <= len(setup.prepared):
        deal = setup.prepared[number - 1]
    else:
        cards = shuffled(f"{setup.shuffle}/{number}", terms.decks)
        deal = deal_out(cards, seats, terms.piles.values())
    position = turn.dealt(terms, deal, (setup.first + number - 1) % seats, standings.totals)
    if position.ended:
        # The stock was too small even to replace the red threes that were dealt.
        return _next_round(setup, (*rounds, position))
    return Game(setup, tuple(rounds), standings, position)
