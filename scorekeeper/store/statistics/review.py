"""A group's year in review: its leaderboard, the games of each month, and its honours."""

from calendar import month_name
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scorekeeper.game.words import figure
from scorekeeper.store.models.groups import Group
from scorekeeper.store.statistics.leaderboard import ENOUGH_GAMES, Leaderboard, leaderboard_of
from scorekeeper.store.statistics.ledger import Period
from scorekeeper.store.statistics.ledger_cache import ledger_of

# The most people who are named as sharing an honour or the lead.
MOST_NAMED = 3


class Honour(NamedTuple):
    """One of a year's awards, such as "Longest winning run", ["Ann"], "won 5 in a row"."""

    label: str
    names: list[str]
    detail: str


class Review(NamedTuple):
    board: Leaderboard
    # The number of games played in each month, by the month's name.
    months: dict[str, int]
    honours: list[Honour]


def review_of(group: Group, year: int) -> Review:
    board, ledger = leaderboard_of(group, year), ledger_of(group)
    this_year, last_year = ledger.period(year), ledger.period(year - 1)
    months = {month_name[month]: this_year.months.get(month, 0) for month in range(1, 13)}
    return Review(board, months, list(_honours(board, this_year, last_year)))


def _honours(board: Leaderboard, this_year: Period, last_year: Period) -> Iterator[Honour]:
    for people, wins in board.partnerships[:1]:
        detail = f"won {figure(wins.won)} of {figure(wins.games)} together"
        yield Honour("Best partnership", [person.name for person in people], detail)

    people = [row.person for row in board.standings]
    runs = {p.name: this_year.streaks[p.id].longest for p in people if p.id in this_year.streaks}
    yield from _highest(runs, "Longest winning run", "won {} in a row")
    games = {row.person.name: row.wins.games for row in board.standings}
    yield from _highest(games, "Most often at the table", "played {} games")

    rises = [
        (row.person.name, before.percent, row.wins.percent)
        for row in board.standings
        if (before := last_year.wins.get(row.person.id))
        and min(row.wins.games, before.games) >= ENOUGH_GAMES
        and row.wins.percent > before.percent
    ]
    if rises:
        name, then, now = max(rises, key=lambda rise: rise[2] - rise[1])
        yield Honour("Most improved", [name], f"won {now}% of games, up from {then}%")


def _highest(counts: Mapping[str, int], label: str, detail: str) -> Iterator[Honour]:
    """Yields an honour for the names with the highest count.

    Yields nothing if that count is less than 2, or if more than MOST_NAMED names tie for it.
    """
    top = max(counts.values(), default=0)
    names = [name for name, count in counts.items() if count == top]
    if top > 1 and len(names) <= MOST_NAMED:
        yield Honour(label, names, detail.format(figure(top)))
