"""A group's statistics, added up one game at a time in the order played."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from scorekeeper.club.ratings import Rating, rate_game
from scorekeeper.game.figures import Figures
from scorekeeper.store.statistics.results import Result
from scorekeeper.store.statistics.running_totals import (
    FORM_GAMES,
    FORM_SHOWN,
    LOST,
    RECORDS,
    TIED,
    WON,
    Broken,
    Played,
    Points,
    Record,
    Scoring,
    Streak,
    Wins,
)

# How many of each player's games it takes to work out their form.
LATEST = FORM_GAMES + FORM_SHOWN - 1

_NO_WINS, _NO_POINTS, _NO_STREAK = Wins(), Points(), Streak()


@dataclass
class Period:
    """A group's statistics for one year, or for all time.

    In the dictionaries' keys, a player is an id and a rule set is its `Rules.scoring_key`.
    """

    wins: dict[int, Wins] = field(default_factory=dict)
    streaks: dict[int, Streak] = field(default_factory=dict)
    # The games played in each month, from 1 for January.
    months: dict[int, int] = field(default_factory=dict)
    # As they stood after each player's last rated game of the period.
    ratings: dict[int, Rating] = field(default_factory=dict)
    # Partnerships, with the lower id first.
    pairs: dict[tuple[int, int], Wins] = field(default_factory=dict)
    scorings: dict[str, Scoring] = field(default_factory=dict)
    points: dict[tuple[str, int], Points] = field(default_factory=dict)
    records: dict[tuple[str, str], Record] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return sum(scoring.games for scoring in self.scorings.values())

    def copy(self) -> "Period":
        return Period(**{name: dict(sums) for name, sums in vars(self).items()})

    def add(self, result: Result, figures: Figures, endings: Sequence[str]) -> None:
        """Adds a game to the wins and points. `endings` has each side's WON, TIED or LOST."""
        key = figures.scoring_key
        so_far = self.scorings.get(key) or Scoring("", "", 0)
        uneven = so_far.uneven + all(side.total is None for side in figures.sides)
        self.scorings[key] = Scoring(figures.rules_name, figures.length, so_far.games + 1, uneven)
        if day := result.played_on:
            self.months[day.month] = self.months.get(day.month, 0) + 1
        for side, ending in zip(figures.sides, endings, strict=True):
            players = sorted(filter(None, side.players))
            for player in players:
                self.wins[player] = self.wins.get(player, _NO_WINS).plus(ending)
                self.streaks[player] = self.streaks.get(player, _NO_STREAK).plus(ending)
                points = self.points.get((key, player), _NO_POINTS)
                self.points[key, player] = points.plus(side, result.game_id, day)
            for pair in combinations(players, 2):
                self.pairs[pair] = self.pairs.get(pair, _NO_WINS).plus(ending)


@dataclass
class Ledger:
    all_time: Period = field(default_factory=Period)
    years: dict[int, Period] = field(default_factory=dict)
    # Pairs of opponents, with the lower id first. The wins are that first player's.
    rivals: dict[tuple[int, int], Wins] = field(default_factory=dict)
    # Each player's latest games, oldest first.
    latest: dict[int, tuple[Played, ...]] = field(default_factory=dict)
    # The all-time records that each game broke, by the game's id.
    broken: dict[str, tuple[Broken, ...]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        """The ledger's approximate size in memory: the number of values, plus 200 for overhead."""
        periods = (self.all_time, *self.years.values())
        values = sum(len(sums) for period in periods for sums in vars(period).values())
        return 200 + values + len(self.rivals) + LATEST * len(self.latest)

    def period(self, year: int | None) -> Period:
        """Returns the sums for a year, or for all time if `year` is None."""
        return self.all_time if year is None else self.years.get(year, Period())

    def copy(self) -> "Ledger":
        """Returns a ledger that games can be added to without changing this one."""
        years = {year: period.copy() for year, period in self.years.items()}
        return Ledger(
            self.all_time.copy(), years, dict(self.rivals), dict(self.latest), dict(self.broken)
        )

    def add(self, result: Result) -> None:
        """Adds a game that was played after all those added so far."""
        if (figures := result.figures) is None:
            return
        places = [side.place for side in figures.sides]
        first = WON if places.count(1) == 1 else TIED
        endings = [first if place == 1 else LOST for place in places]
        seats = [side.players for side in figures.sides]
        ratings = rate_game(self.all_time.ratings, seats, places)
        periods = [self.all_time]
        if result.played_on:
            periods.append(self.years.setdefault(result.played_on.year, Period()))
        for period in periods:
            period.add(result, figures, endings)
            period.ratings.update(ratings)
        self._add_records(periods, result, figures)
        seated = sorted((p, side) for side, team in enumerate(seats) for p in team if p)
        self._add_rivals(seated, places)
        for player, side in seated:
            rating = self.all_time.ratings.get(player)
            played = Played(result.game_id, result.played_on, endings[side], rating)
            self.latest[player] = (*self.latest.get(player, ())[1 - LATEST :], played)

    def _add_rivals(self, seated: Sequence[tuple[int, int]], places: Sequence[int]) -> None:
        """Counts who finished ahead of whom. `seated` has (player, side) pairs, lowest id first."""
        for (one, side), (other, other_side) in combinations(seated, 2):
            if side != other_side:
                ahead = places[other_side] - places[side]
                ending = WON if ahead > 0 else LOST if ahead else TIED
                self.rivals[one, other] = self.rivals.get((one, other), _NO_WINS).plus(ending)

    def _add_records(self, periods: Sequence[Period], result: Result, figures: Figures) -> None:
        """Updates each period's records with any that the game beats, not merely equals."""
        broken = []
        for kind, label in RECORDS.items():
            values = [getattr(side, kind) for side in figures.sides]
            if (value := max((each for each in values if each is not None), default=None)) is None:
                continue
            key = figures.scoring_key, kind
            for period in periods:
                old = period.records.get(key)
                if old and value <= old.value:
                    continue
                sides = tuple(side for side, each in enumerate(values) if each == value)
                seats = [side.players for side in figures.sides]
                new = Record(value, result.game_id, result.played_on, sides, seats)
                period.records[key] = new
                if old and period is self.all_time:
                    broken.append(Broken(kind, label, sides, value, old.value))
        if broken:
            self.broken[result.game_id] = tuple(broken)
