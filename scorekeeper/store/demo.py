"""Generates a demo group's games by simulating rounds. The same seed gives the same games."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import islice
from random import Random
from typing import NamedTuple

from scorekeeper.game.computer.self_play import play_round
from scorekeeper.game.description import Description, counts_in
from scorekeeper.game.presets import preset
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import left_points, melded_points, round_points
from scorekeeper.game.table import Side
from scorekeeper.game.tally import Tally
from scorekeeper.store.bulk import GAMES_AT_ONCE
from scorekeeper.store.models.groups import Group
from scorekeeper.store.scoring.games import add_games, today

# From the strongest player to the weakest.
PLAYERS = ("Ruth", "Walter", "Mei", "Dolores", "Hank", "Priya", "José", "Frank", "Zoë", "Otis")
# The rules, the players on each side, and how often that game is played.
KINDS_OF_GAME = {
    ("standard", (2, 2)): 14,
    ("standard", (2, 2, 2)): 2,
    ("standard", (1, 1, 1)): 1,
    ("basic", (2, 2)): 3,
}
PLACES = ("Ruth's kitchen", "The lake house", "Community hall", "Hank's porch", "")
NOTES = (
    "Peach pie between rounds.",
    "The power went out, so we finished by candlelight.",
    "A birthday game.",
    "The cat sat on the discard pile.",
    "First game with the new decks.",
    "Snowed in.",
)
# Playing a round takes about 10 ms, so a long history reuses rounds. For each round number, a kind
# of game gets this many new ones, times its frequency above.
_NEW_ROUNDS = 2
# Only this many of the latest games count their cards. Older ones give points, which score faster.
_COUNTED_BY_VALUE = 200
_LONGEST_HISTORY_DAYS = 3650


class _Count(NamedTuple):
    total: int
    by_value: Tally
    in_points: Tally


def _count(rules: Rules, tally: Tally, number: int) -> _Count:
    in_points = Tally(tally.lines, melded_points(rules, tally), left_points(rules, tally))
    return _Count(round_points(rules, tally, number), tally, in_points)


class _Deals:
    """Simulates rounds for the demo, and caches each round's scores, highest first, for reuse."""

    def __init__(self, chance: Random) -> None:
        self.chance = chance
        self.kept: dict[tuple[str, tuple[int, ...], int], list[list[_Count]]] = {}

    def round(self, rules_name: str, sizes: tuple[int, ...], number: int) -> list[_Count]:
        kept = self.kept.setdefault((rules_name, sizes, number), [])
        if len(kept) == _NEW_ROUNDS * KINDS_OF_GAME[rules_name, sizes]:
            return self.chance.choice(kept)
        rules = preset(rules_name)
        played = [
            _count(rules, tally, number) for tally in play_round(rules, sizes, number, self.chance)
        ]
        kept.append(sorted(played, key=lambda score: -score.total))
        return kept[-1]

    def game(
        self, rules_name: str, sizes: tuple[int, ...], skills: Sequence[float]
    ) -> list[list[_Count]]:
        """Returns a made-up game's counts, by round and side. Stronger sides tend to score more."""
        end = preset(rules_name).end
        rounds: list[list[_Count]] = []
        totals = [0] * len(sizes)
        while len(rounds) < (end.rounds or 1) or (
            end.tie == "extra-round" and totals.count(max(totals)) > 1
        ):
            played = self.round(rules_name, sizes, len(rounds) + 1)
            form = [skill + self.chance.gauss(0, 1) for skill in skills]
            order = sorted(range(len(sizes)), key=form.__getitem__, reverse=True)
            scores = [played[order.index(side)] for side in range(len(sizes))]
            rounds.append(scores)
            totals = [total + score.total for total, score in zip(totals, scores, strict=True)]
        return rounds


def _skill(side: Side) -> float:
    return -sum(map(PLAYERS.index, side.players)) / len(side.players) / 7


def made_up_games(count: int, seed: int, until: date) -> Iterator[Description]:
    """Yields finished games, oldest first: two a week, or more often to fit in ten years."""
    chance = Random(seed)
    deals = _Deals(chance)
    days_apart = min(3.5, _LONGEST_HISTORY_DAYS / max(count, 1))
    for to_come in reversed(range(count)):
        rules_name, sizes = chance.choices(list(KINDS_OF_GAME), list(KINDS_OF_GAME.values()))[0]
        seated = iter(chance.sample(PLAYERS, sum(sizes)))
        sides = [Side(tuple(islice(seated, size))) for size in sizes]
        rounds = deals.game(rules_name, sizes, [_skill(side) for side in sides])
        recent = to_come < _COUNTED_BY_VALUE
        yield Description(
            rules=preset(rules_name),
            sides=sides,
            counts=counts_in([[e.by_value if recent else e.in_points for e in r] for r in rounds]),
            played_on=until - timedelta(days=int(to_come * days_apart)),
            first_dealer=chance.randrange(sum(sizes)),
            place=chance.choice(PLACES),
            note=chance.choice(NOTES) if chance.random() < 0.15 else "",
        )


def fill_group(group: Group, count: int, seed: int = 1) -> None:
    games = made_up_games(count, seed, today())
    # Each batch is a transaction: a running server's saves wait for one, not for them all.
    while batch := list(islice(games, GAMES_AT_ONCE)):
        add_games(group, batch, "The demo")
