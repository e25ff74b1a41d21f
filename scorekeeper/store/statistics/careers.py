"""One player's statistics."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.club.ratings import Rating
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.statistics.leaderboard import (
    ENOUGH_TOGETHER,
    Person,
    RulesChoice,
    choose,
    people_in,
    rules_choices,
)
from scorekeeper.store.statistics.ledger import Ledger
from scorekeeper.store.statistics.ledger_cache import ledger_of
from scorekeeper.store.statistics.running_totals import (
    FORM_GAMES,
    FORM_SHOWN,
    WON,
    Played,
    Points,
    Wins,
    percent,
)


class Form(NamedTuple):
    """A player's win percentage over the FORM_GAMES games that end with their `number`th game."""

    number: int
    game: Played
    percent: int


class Year(NamedTuple):
    year: int
    wins: Wins
    rating: Rating | None


@dataclass(frozen=True)
class Career:
    wins: Wins
    rating: Rating | None
    # The rules that the player has played by, the ones chosen, and the points made under those.
    choices: list[RulesChoice]
    rules: RulesChoice | None
    points: Points
    # Both lists are oldest first.
    form: list[Form]
    years: list[Year]
    # Both lists start with whoever has shared the most games.
    partners: list[tuple[Person, Wins]]
    opponents: list[tuple[Person, Wins]]
    # The games that the player has won in a row, up to the latest.
    streak: int

    @property
    def best_partner(self) -> tuple[Person, Wins] | None:
        """The regular partner with whom the player has won the highest percentage of games."""
        won = [row for row in _regulars(self.partners) if row[1].won]
        return max(won, key=lambda row: row[1].won / row[1].games, default=None)

    @property
    def toughest_opponent(self) -> tuple[Person, Wins] | None:
        """The regular opponent who has beaten the player in the highest percentage of games."""
        lost = [row for row in _regulars(self.opponents) if row[1].lost]
        return max(lost, key=lambda row: row[1].lost / row[1].games, default=None)


def career_of(group: Group, player: Player, rules: str = "") -> Career:
    """Returns a player's statistics.

    Points can't be compared across rules, so they cover only the games whose `Rules.scoring_key`
    equals `rules`. The default is the key under which the player has played the most games.
    """
    me, rated = player.id, not group.hide_ratings
    ledger = ledger_of(group)
    people = people_in(group).values()
    all_time = ledger.all_time
    choices = [
        choice._replace(games=points.games)
        for choice in rules_choices(all_time, all_time)
        if (points := all_time.points.get((choice.key, me)))
    ]
    choices.sort(key=lambda choice: -choice.games)
    chosen = next(iter(choose(choices, rules)), None)
    wins = all_time.wins.get(me, Wins())
    latest = [g if rated else g._replace(rating=None) for g in ledger.latest.get(me, ())]
    return Career(
        wins=wins,
        rating=all_time.ratings.get(me) if rated else None,
        choices=choices,
        rules=chosen,
        points=all_time.points[chosen.key, me] if chosen else Points(),
        form=_form(latest, wins.games),
        years=[
            Year(year, period.wins[me], period.ratings.get(me) if rated else None)
            for year, period in sorted(ledger.years.items())
            if me in period.wins
        ],
        partners=_most_met(
            (other, all_time.pairs.get((min(me, other.id), max(me, other.id)))) for other in people
        ),
        opponents=_most_met((other, _against(ledger, me, other.id)) for other in people),
        streak=all_time.streaks[me].current if wins.games else 0,
    )


def everyone_in(group: Group) -> list[tuple[Person, Wins]]:
    """Returns the group's players and their wins alphabetically, including those with no games."""
    wins = ledger_of(group).all_time.wins
    return [(person, wins.get(person.id, Wins())) for person in people_in(group).values()]


def _form(latest: Sequence[Played], games: int) -> list[Form]:
    form = []
    for end in range(max(len(latest) - FORM_SHOWN, 0) + 1, len(latest) + 1):
        run = latest[max(end - FORM_GAMES, 0) : end]
        share = percent(sum(game.ending == WON for game in run), len(run))
        form.append(Form(games - len(latest) + end, run[-1], share))
    return form


def _against(ledger: Ledger, me: int, other: int) -> Wins | None:
    """Returns how often player `me` has finished ahead of `other`, or None if they never met."""
    if theirs := ledger.rivals.get((other, me)):
        return Wins(theirs.games, theirs.lost, theirs.tied)
    return ledger.rivals.get((me, other))


def _regulars(met: list[tuple[Person, Wins]]) -> list[tuple[Person, Wins]]:
    """Keeps the partners or opponents who were met often enough for a percentage to mean much.

    `met` starts with the person met most often, who is always kept.
    """
    most = met[0][1].games if met else 0
    least = min(most, max(ENOUGH_TOGETHER, most // 3))
    return [row for row in met if row[1].games >= least]


def _most_met(records: Iterable[tuple[Person, Wins | None]]) -> list[tuple[Person, Wins]]:
    met = [(person, wins) for person, wins in records if wins]
    return sorted(met, key=lambda row: -row[1].games)
