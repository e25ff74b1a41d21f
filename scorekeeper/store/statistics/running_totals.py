"""The totals that a ledger keeps. They are immutable, so copies of a ledger can share them."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from scorekeeper.club.ratings import Rating
from scorekeeper.game.figures import SideFigures

WON, TIED, LOST = "won", "tied", "lost"
# A player's form is the share won of their last FORM_GAMES games. The chart shows it after each of
# their last FORM_SHOWN games.
FORM_GAMES, FORM_SHOWN = 10, 12

# Each record's label, by the field of `SideFigures` whose highest value it is.
RECORDS = {
    "total": "Highest game",
    "best_round": "Biggest round",
    "margin": "Widest win",
    "comeback": "Biggest comeback",
    "most_books": "Most books in a round",
}


def percent(part: int, whole: int) -> int:
    """Returns `part` / `whole` as a rounded percentage. It is 0 or 100 only if that is exact."""
    rounded = (200 * part + whole) // (2 * whole) if whole else 0
    return min(max(rounded, 1), 99) if 0 < part < whole else rounded


class Wins(NamedTuple):
    games: int = 0
    won: int = 0
    tied: int = 0

    def plus(self, ending: str) -> "Wins":
        return Wins(self.games + 1, self.won + (ending == WON), self.tied + (ending == TIED))

    @property
    def lost(self) -> int:
        return self.games - self.won - self.tied

    @property
    def percent(self) -> int:
        return percent(self.won, self.games)

    @property
    def lost_percent(self) -> int:
        return percent(self.lost, self.games)


class Best(NamedTuple):
    value: int
    game_id: str
    played_on: date | None


def _better(best: Best | None, value: int | None, game_id: str, day: date | None) -> Best | None:
    if value is None or (best and value <= best.value):
        return best
    return Best(value, game_id, day)


class Streak(NamedTuple):
    """A player's current and longest runs of games won in a row. A tie ends a run."""

    current: int = 0
    longest: int = 0

    def plus(self, ending: str) -> "Streak":
        current = self.current + 1 if ending == WON else 0
        return Streak(current, max(current, self.longest))


class Points(NamedTuple):
    """One player's totals under one set of rules.

    Not every game records rounds, books or who went out, so each total has its own counts of the
    games and rounds that it covers.
    """

    games: int = 0
    round_games: int = 0
    rounds: int = 0
    points: int = 0
    book_games: int = 0
    book_rounds: int = 0
    books: int = 0
    out_games: int = 0
    out_rounds: int = 0
    outs: int = 0
    best_round: Best | None = None
    best_game: Best | None = None

    def plus(self, side: SideFigures, game_id: str, played_on: date | None) -> "Points":
        return Points(
            self.games + 1,
            self.round_games + (side.rounds > 0),
            self.rounds + side.rounds,
            self.points + side.points,
            self.book_games + (side.book_rounds > 0),
            self.book_rounds + side.book_rounds,
            self.books + side.books,
            self.out_games + (side.out_rounds > 0),
            self.out_rounds + side.out_rounds,
            self.outs + side.outs,
            _better(self.best_round, side.best_round, game_id, played_on),
            _better(self.best_game, side.total, game_id, played_on),
        )

    @property
    def average_round(self) -> int | None:
        return (2 * self.points + self.rounds) // (2 * self.rounds) if self.rounds else None

    @property
    def books_per_round(self) -> float | None:
        """The average number of books in a round, to one decimal place."""
        rounds = self.book_rounds
        return (20 * self.books + rounds) // (2 * rounds) / 10 if rounds else None

    @property
    def out_percent(self) -> int | None:
        return percent(self.outs, self.out_rounds) if self.out_rounds else None


class Record(NamedTuple):
    value: int
    game_id: str
    played_on: date | None
    # The sides of that game that reached the value, and the seats of all its sides.
    sides: tuple[int, ...]
    seats: Sequence[Sequence[int | None]]


class Played(NamedTuple):
    """One of a player's latest games: whether they won, tied or lost, and their rating after it."""

    game_id: str
    played_on: date | None
    ending: str
    rating: Rating | None


class Scoring(NamedTuple):
    """The number of games played under one `Rules.scoring_key`, and those rules' latest name."""

    name: str
    length: str
    games: int
    # The games that ended early or had extra rounds, whose totals can't be compared with the rest.
    uneven: int = 0


class Broken(NamedTuple):
    """A record that a game broke. `value` is in books for "most_books", and else in points."""

    # A key of RECORDS, and its label.
    kind: str
    label: str
    sides: tuple[int, ...]
    value: int
    previous: int
