"""A group's standings, best partnerships and records, for a year or for all time."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from scorekeeper.club.ratings import Rating
from scorekeeper.game.names import alphabetical
from scorekeeper.game.table import Side, side_names
from scorekeeper.store.database import db, writing
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.statistics.ledger import Period
from scorekeeper.store.statistics.ledger_cache import ledger_of
from scorekeeper.store.statistics.running_totals import RECORDS, Broken, Points, Record, Wins

# A percentage of wins from fewer games than this says little, so it is ranked below the rest.
ENOUGH_GAMES = 5
ENOUGH_TOGETHER = 3
BEST_PARTNERSHIPS = 5


class Person(NamedTuple):
    id: int
    name: str
    retired: bool


class Standing(NamedTuple):
    place: int
    person: Person
    wins: Wins
    rating: Rating | None


class Partnership(NamedTuple):
    people: list[Person]
    wins: Wins


class HeldRecord(NamedTuple):
    """A record such as the highest game, with the names of the sides that hold it."""

    label: str
    value: int
    names: list[str]
    game_id: str
    played_on: date | None


class RulesChoice(NamedTuple):
    key: str
    label: str
    games: int


@dataclass(frozen=True)
class UnderRules:
    """The players' average points, and the records, from the games under one rule set."""

    rules: RulesChoice
    averages: list[tuple[Person, Points]]
    records: list[HeldRecord]
    # How many games ended early or had extra rounds, and so can't hold a record for a whole game.
    uneven: int


@dataclass(frozen=True)
class Leaderboard:
    # None for all time.
    year: int | None
    years: list[int]
    games: int
    order: str
    standings: list[Standing]
    partnerships: list[Partnership]
    # The games that a partnership needs to be among the best.
    together: int
    choices: list[RulesChoice]
    under: list[UnderRules]


ORDERS: dict[str, Callable[[Wins, Rating | None], tuple[float, ...]]] = {
    "wins": lambda wins, _: (wins.won, wins.won / wins.games),
    "share": lambda wins, _: (wins.games >= ENOUGH_GAMES, wins.won / wins.games, wins.won),
    "rating": lambda _, rating: (not rating.provisional, rating.shown) if rating else (-1,),
}


def people_in(group: Group) -> dict[int, Person]:
    """Returns the group's players by id, in alphabetical order, without those merged away."""
    query = select(Player.id, Player.name, Player.retired)
    rows = db.session.execute(query.filter_by(group_id=group.id, merged_into_id=None))
    return {row.id: Person(*row) for row in sorted(rows, key=lambda row: alphabetical(row.name))}


def hide_ratings(group: Group, hidden: bool) -> None:
    with writing(group.id):
        group.hide_ratings = hidden


def leaderboard_of(
    group: Group, year: int | None = None, order: str = "wins", rules: str | None = ""
) -> Leaderboard:
    """Returns the leaderboard for a year, or for all time.

    `rules` is the `Rules.scoring_key` for averages and records. An unknown key gives the most
    played rules, and None gives every set.
    """
    if order not in ORDERS or (order == "rating" and group.hide_ratings):
        order = "wins"
    ledger = ledger_of(group)
    people = people_in(group)
    period = ledger.period(year)
    choices = rules_choices(period, ledger.all_time)
    chosen = choices if rules is None else choose(choices, rules)
    most_together = max((wins.games for wins in period.pairs.values()), default=0)
    together = max(ENOUGH_TOGETHER, most_together // 10)
    return Leaderboard(
        year=year,
        years=sorted((year for year, each in ledger.years.items() if each.games), reverse=True),
        games=period.games,
        order=order,
        standings=_standings(period, people, order, not group.hide_ratings),
        partnerships=_partnerships(period, people, together),
        together=together,
        choices=choices,
        under=[_under_rules(period, people, choice) for choice in chosen],
    )


def standings_of(group: Group, year: int | None) -> list[Standing]:
    """Returns the standings of a year, or of all time, ordered by wins."""
    period = ledger_of(group).period(year)
    return _standings(period, people_in(group), "wins", not group.hide_ratings)


def latest_year(group: Group, this_year: int) -> int | None:
    """Returns the latest year, no later than `this_year`, in which the group finished a game."""
    return max((year for year in ledger_of(group).years if year <= this_year), default=None)


def records_broken(game: Game) -> Sequence[Broken]:
    """Returns the all-time records that this game broke when it was played, under its rules.

    The first game under those rules breaks none. A later, better game doesn't change the answer.
    """
    if not game.finished or game.deleted:
        return ()
    return ledger_of(game.group).broken.get(game.id, ())


def rules_choices(period: Period, all_time: Period) -> list[RulesChoice]:
    """Returns a choice for each rule set played in `period`, the most played first.

    Labels are built from `all_time`, so a rule set has the same unique label in every year.
    """
    lengths: dict[str, set[str]] = {}
    for scoring in all_time.scorings.values():
        lengths.setdefault(scoring.name, set()).add(scoring.length)
    choices = []
    used: Counter[str] = Counter()
    for key, scoring in all_time.scorings.items():
        label = scoring.name + (f", {scoring.length}" if len(lengths[scoring.name]) > 1 else "")
        used[label] += 1
        if key in period.scorings:
            label += f" (version {used[label]})" if used[label] > 1 else ""
            choices.append(RulesChoice(key, label, period.scorings[key].games))
    return sorted(choices, key=lambda choice: -choice.games)


def choose(choices: list[RulesChoice], key: str) -> list[RulesChoice]:
    """Returns a one-item list of the choice with this key, or `choices[:1]` if none matches."""
    return [choice for choice in choices if choice.key == key] or choices[:1]


def _standings(
    period: Period, people: Mapping[int, Person], order: str, rated: bool
) -> list[Standing]:
    merit = ORDERS[order]
    rows = [
        (person, period.wins[person.id], period.ratings.get(person.id) if rated else None)
        for person in people.values()
        if person.id in period.wins
    ]
    rows.sort(key=lambda row: merit(*row[1:]), reverse=True)
    places: dict[tuple[float, ...], int] = {}
    return [
        Standing(places.setdefault(merit(*row[1:]), place), *row)
        for place, row in enumerate(rows, 1)
    ]


def _partnerships(period: Period, people: Mapping[int, Person], least: int) -> list[Partnership]:
    """Returns the pairs with the best win percentages, among those with `least` or more games."""
    by_name = {person: position for position, person in enumerate(people.values())}

    def best_first(partnership: Partnership) -> tuple[float, ...]:
        pair, wins = partnership
        return -wins.won / wins.games, -wins.games, by_name[pair[0]], by_name[pair[1]]

    partnerships = [
        Partnership(sorted((people[one], people[other]), key=lambda p: by_name[p]), wins)
        for (one, other), wins in period.pairs.items()
        if wins.games >= least and wins.won and one in people and other in people
    ]
    return sorted(partnerships, key=best_first)[:BEST_PARTNERSHIPS]


def _under_rules(period: Period, people: Mapping[int, Person], rules: RulesChoice) -> UnderRules:
    averages = [
        (person, points)
        for person in people.values()
        if (points := period.points.get((rules.key, person.id))) and points.rounds
    ]
    averages.sort(key=lambda row: -row[1].points / row[1].rounds)
    kept = {
        label: r for kind, label in RECORDS.items() if (r := period.records.get((rules.key, kind)))
    }
    games = Game.id.in_([record.game_id for record in kept.values()])
    rows = db.session.execute(select(Game.id, Game.team_names).where(games))
    teams = {row.id: row.team_names for row in rows}
    records = [
        HeldRecord(label, r.value, _holders(r, teams[r.game_id], people), r.game_id, r.played_on)
        for label, r in kept.items()
        if r.game_id in teams
    ]
    return UnderRules(rules, averages, records, period.scorings[rules.key].uneven)


def _holders(record: Record, team_names: list[str], people: Mapping[int, Person]) -> list[str]:
    sides = [
        Side(tuple(people[p].name if p is not None and p in people else "" for p in seats), name)
        for seats, name in zip(record.seats, team_names, strict=True)
    ]
    names = side_names(sides)
    return [names[side] for side in record.sides]
