"""Works out the standings of a night or a season, and a night's high score."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.club.ranking import RankBy, Standing, rank_players
from scorekeeper.game.names import alphabetical
from scorekeeper.store.club.state import (
    NightGame,
    NightState,
    People,
    games_of,
    outcomes_of,
    people_of,
)
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.nights import Night, Season


@dataclass(frozen=True)
class Ranking:
    # Each standing with its player's name. Players who share a place are in alphabetical order.
    standings: Sequence[tuple[str, Standing]]
    rank_by: RankBy
    nights: int
    still_playing: int

    @property
    def placed(self) -> list[tuple[str, Standing]]:
        return [standing for standing in self.standings if standing[1].place]

    @property
    def unplaced(self) -> list[tuple[str, Standing]]:
        return [standing for standing in self.standings if not standing[1].place]


class HighScore(NamedTuple):
    total: int
    names: list[str]
    game: int
    table: int


def _ranking(
    people: People, nights: Sequence[Sequence[NightGame]], rank_by: RankBy, least_nights: int = 1
) -> Ranking:
    outcomes = outcomes_of(nights)
    counted = {outcome.night for outcome in outcomes}
    rests = {
        (night, player)
        for night in counted
        for game in nights[night]
        if game.started
        for player in game.resting
    }
    ranked = rank_players(outcomes, rank_by, least_nights=least_nights, rests=rests)
    ranked.sort(key=lambda s: (s.place is None, s.place, alphabetical(people[s.player].name)))
    return Ranking(
        [(people[standing.player].name, standing) for standing in ranked],
        rank_by,
        len(counted),
        sum(table.playing for games in nights for game in games for table in game.tables),
    )


def night_ranking(state: NightState) -> Ranking:
    return _ranking(state.people, [state.games], state.night.rank_by)


def season_ranking(group: Group, season: Season) -> Ranking:
    people = people_of(group)
    within = Night.held_on.between(season.first_day, season.last_day)
    nights = games_of(people, Night.group_id == group.id, within)
    return _ranking(people, list(nights.values()), season.rank_by, season.least_nights)


def high_scores(state: NightState) -> list[HighScore]:
    """Returns the night's highest total in one finished game, once for each side that made it."""
    scores = [
        HighScore(total, [state.people[player].name for player in side], game.number, table.number)
        for game in state.games
        for table in game.tables
        if table.counts
        for side, total in zip(table.sides, table.totals, strict=True)
        if side
    ]
    best = max((score.total for score in scores), default=0)
    return [score for score in scores if score.total == best]
