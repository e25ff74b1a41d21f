"""A game typed in from a paper score sheet: each side's round totals, final total, or both."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.game.table import Side
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import figure
from scorekeeper.limits import MAX_SEATS, MIN_SIDES
from scorekeeper.refusal import Refusal


@dataclass(frozen=True)
class Column:
    """What was typed for one side of a paper game. An empty name is "", and an empty score None."""

    players: Sequence[str]
    rounds: Sequence[int | None]
    final: int | None

    @property
    def last_round(self) -> int:
        return max((n for n, total in enumerate(self.rounds, 1) if total is not None), default=0)

    @property
    def empty(self) -> bool:
        return not any(self.players) and not self.last_round and self.final is None


@dataclass(frozen=True)
class PaperGame:
    sides: list[Side]
    rounds: list[list[Tally]]
    final_only: bool
    # Maps each seat's field to the box that it was typed in. They differ if boxes were left empty.
    boxes: dict[str, str]


def read_columns(columns: Sequence[Column]) -> PaperGame:
    """Builds a PaperGame from the form's columns, one for each side.

    A Refusal's field names the input at fault, such as `sides.1.final`.
    """
    used = {index: column for index, column in enumerate(columns) if not column.empty}
    if len(used) < MIN_SIDES:
        first_empty = min(set(range(MIN_SIDES)) - used.keys())
        cause = "A game needs two sides or more. Type this side's players and scores."
        raise Refusal(cause, f"sides.{first_empty}.players.0")
    sides = [Side(tuple(filter(None, column.players))) for column in used.values()]
    if (seated := sum(len(side.players) for side in sides)) > MAX_SEATS:
        raise Refusal(f"A game has at most {MAX_SEATS} players, and this one names {seated}.")

    played = max(column.last_round for column in used.values())
    scores = []
    for index, column in used.items():
        try:
            scores.append(_scores(column, played))
        except Refusal as refusal:
            raise refusal.within(f"sides.{index}") from None
    rounds = [[Tally(total=total) for total in row] for row in zip(*scores, strict=True)]
    boxes = {
        f"sides.{side}.players.{place}": f"sides.{index}.players.{box}"
        for side, (index, column) in enumerate(used.items())
        for place, box in enumerate(box for box, name in enumerate(column.players) if name)
    }
    return PaperGame(sides, rounds, not played, boxes)


def _scores(column: Column, played: int) -> list[int]:
    if not played:
        if column.final is None:
            raise Refusal("Type this side's final total, or its score in each round.", "final")
        return [column.final]
    scores = [total for total in column.rounds[:played] if total is not None]
    if len(scores) < played:
        missing = [*column.rounds, None].index(None)
        cause = "Type this round's score, even if it was 0. Or give final totals and no rounds."
        raise Refusal(cause, f"rounds.{missing}")
    if column.final not in (None, sum(scores)):
        cause = f"The rounds add up to {figure(sum(scores))}. Correct a round, or leave this empty."
        raise Refusal(cause, "final")
    return scores
