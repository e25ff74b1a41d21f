"""Scores a whole game from its tallies: totals, minimums, the end and the winners."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from scorekeeper.game.miscounts import miscounts
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import Item, score_items
from scorekeeper.game.tally import Tally
from scorekeeper.game.warnings import CountWarning, broken_rules
from scorekeeper.limits import MAX_ROUNDS

Rounds = Sequence[Sequence[Tally | None]]
# Per side, the last round that it played, or None if it stayed. Empty or None if all stayed.
LeftAfter = Sequence[int | None] | None


def sides_in(number: int, sides: int, left_after: LeftAfter) -> list[int]:
    """Returns the sides that play this round."""
    lasts = left_after or [None] * sides
    return [side for side, last in enumerate(lasts) if last is None or number <= last]


def merits_of(totals: Sequence[int], left_after: LeftAfter) -> list[tuple[bool, int]]:
    """Returns each side's ranking key. A side that left the game early ranks below the rest."""
    lasts = left_after or [None] * len(totals)
    return [(last is None, total) for last, total in zip(lasts, totals, strict=True)]


def leaders_of(totals: Sequence[int], left_after: LeftAfter) -> tuple[int, ...]:
    merits = merits_of(totals, left_after)
    best = max(merits)
    return tuple(side for side, merit in enumerate(merits) if merit == best)


@dataclass(frozen=True)
class Score:
    tally: Tally
    items: tuple[Item, ...]
    total: int
    minimum: int | str


@dataclass(frozen=True)
class Standings:
    rules: Rules
    # How many sit on each side; 0 where that isn't known.
    players: tuple[int, ...]
    rounds: tuple[tuple[Score | None, ...], ...]
    totals: tuple[int, ...]
    # The first round that is not complete, counted from 1.
    next_round: int
    # The round after which the rules ended the game, if they have.
    decided_after: int | None
    finished: bool
    left_after: LeftAfter = None

    @property
    def rounds_begun(self) -> int:
        return max((number for number, row in enumerate(self.rounds, 1) if any(row)), default=0)

    @property
    def leaders(self) -> tuple[int, ...]:
        return leaders_of(self.totals, self.left_after)

    @property
    def places(self) -> list[int]:
        """Each side's place, starting at 1. Sides with equal totals share a place."""
        merits = merits_of(self.totals, self.left_after)
        return [1 + sum(other > merit for other in merits) for merit in merits]

    @property
    def staying(self) -> list[int]:
        return self.sides_in(MAX_ROUNDS + 1)

    @property
    def lead(self) -> int | None:
        """The points between first and second place, ignoring sides that left the game.

        None if fewer than two sides remain.
        """
        totals = sorted(self.totals[side] for side in self.staying)
        return totals[-1] - totals[-2] if len(totals) > 1 else None

    @property
    def playing(self) -> int:
        """The number of the round in play. It advances as soon as any side saves a count."""
        last = self.rules.end.rounds or MAX_ROUNDS
        return max(self.next_round, min(self.rounds_begun + 1, last))

    @property
    def extra_rounds(self) -> range:
        """The rounds that were counted after the game was decided."""
        return range((self.decided_after or self.rounds_begun) + 1, self.rounds_begun + 1)

    def sides_in(self, number: int) -> list[int]:
        return sides_in(number, len(self.players), self.left_after)

    def seated(self, number: int) -> int:
        """Returns how many people play this round, or 0 if that isn't known."""
        seats = [self.players[side] for side in self.sides_in(number)]
        return sum(seats) if all(seats) else 0

    def to_count(self, number: int) -> list[int]:
        return [side for side in self.sides_in(number) if not self.score(number, side)]

    def known_minimums(self, number: int) -> dict[int, int | str | None]:
        """Returns each playing side's minimum meld, or None if it depends on a missing count."""
        earlier = range(self.next_round, number) if self.rules.minimum.by_score else ()
        unknown = {side for each in earlier for side in self.to_count(each)}
        minimums = self.minimums(number)
        return {s: None if s in unknown else minimums[s] for s in self.sides_in(number)}

    @property
    def winners(self) -> tuple[int, ...]:
        return self.leaders if self.finished and self.rounds_begun else ()

    def score(self, number: int, side: int) -> Score | None:
        return self.rounds[number - 1][side] if number <= len(self.rounds) else None

    def tallies(self, number: int) -> list[Tally | None]:
        scores = (self.score(number, side) for side in range(len(self.players)))
        return [score.tally if score else None for score in scores]

    def totals_after(self, number: int) -> tuple[int, ...]:
        return tuple(
            sum(score.total for row in self.rounds[:number] if (score := row[side]))
            for side in range(len(self.players))
        )

    def minimums(self, number: int) -> tuple[int | str, ...]:
        before = self.totals_after(number - 1)
        return tuple(self.rules.minimum.needed(number, total) for total in before)

    def warnings(self, number: int, side: int) -> list[CountWarning]:
        if (score := self.score(number, side)) is None:
            return []
        tallies = self.tallies(number)
        rules = self.rules.for_players(self.seated(number))
        found = [
            *broken_rules(rules, tallies, side, number, score.minimum),
            *miscounts(self.rules, tallies, side, number, self.players),
        ]
        if self.decided_after and number > self.decided_after:
            text = f"The game was decided after round {self.decided_after}, yet this round counts."
            found.append(CountWarning("after-the-end", text))
        return found

    def as_result(self) -> dict[str, Any]:
        """Returns the standings as JSON values: the "score result" of docs/formats.md."""
        numbers, sides = range(1, len(self.rounds) + 1), range(len(self.players))
        return {
            "rounds": [[self._score_result(number, side) for side in sides] for number in numbers],
            "totals": list(self.totals),
            "finished": self.finished,
            "winners": list(self.winners),
            "next_minimums": list(self.minimums(self.next_round)),
        }

    def _score_result(self, number: int, side: int) -> dict[str, Any] | None:
        if (score := self.score(number, side)) is None:
            return None
        items = [{"label": i.label, "count": i.count, "points": i.points} for i in score.items]
        return {
            "total": score.total,
            "minimum": score.minimum,
            "items": items,
            "warnings": [asdict(warning) for warning in self.warnings(number, side)],
        }


def rounds_of(tallies: Mapping[tuple[int, int], Tally | None], sides: int) -> Rounds:
    """Turns tallies keyed by (round, side) into a list of rounds."""
    last = max((number for number, _ in tallies), default=0)
    return [[tallies.get((n, side)) for side in range(sides)] for n in range(1, last + 1)]


def score_game(
    rules: Rules,
    players: Sequence[int],
    rounds: Rounds,
    *,
    ended: bool = False,
    left_after: LeftAfter = None,
) -> Standings:
    """Scores a whole game. `ended` is true if the players chose to end the game early."""
    totals = [0] * len(players)
    staying = sides_in(MAX_ROUNDS + 1, len(players), left_after)
    scored = []
    complete = 0
    end_reached = over = False
    tie_breaks = 0
    decided_after = None
    for number, tallies in enumerate(rounds, 1):
        row: list[Score | None] = [None] * len(players)
        for side, tally in enumerate(tallies):
            if tally is not None:
                items = score_items(rules, tally, number)
                total = sum(item.points for item in items)
                row[side] = Score(tally, items, total, rules.minimum.needed(number, totals[side]))
                totals[side] += total
        scored.append(tuple(row))
        playing = sides_in(number, len(players), left_after)
        if complete == number - 1 and all(row[side] for side in playing):
            complete = number
            rivals = [totals[side] for side in staying]
            best = max(rivals)
            if end_reached:
                tie_breaks += 1
            on_target = rules.end.target is not None and best >= rules.end.target
            end_reached = end_reached or on_target or number == rules.end.rounds
            settled = tie_breaks >= rules.end.tie_breaks or rivals.count(best) == 1
            over = (end_reached and settled) or number == MAX_ROUNDS
            decided_after = decided_after or (number if over else None)
        elif any(row):
            over = False
    all_but_one_left = len(staying) == 1 and len(players) > 1
    return Standings(
        rules=rules,
        players=tuple(players),
        rounds=tuple(scored),
        totals=tuple(totals),
        next_round=complete + 1,
        decided_after=decided_after,
        finished=ended or over or all_but_one_left,
        left_after=left_after,
    )
