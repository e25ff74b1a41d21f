"""Measures the error of "If it ended now" at each turn of a round.

Run it with `python -m benchmarks.estimate`. docs/miscounts.md gives the method.
"""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median, quantiles
from typing import NamedTuple

from scorekeeper.game.computer.arena import built_in
from scorekeeper.game.playing.game import Setup, replay
from scorekeeper.game.presets import preset
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import holdings, round_points
from scorekeeper.game.tally import Tally, counts_of
from scorekeeper.game.tracker import tracked_lines, tracker_list

GAMES = 25
# static/scoring/tracker/tracker.js names no leader below this.
CLOSE = 300


def estimate(rules: Rules, noted: Mapping[str, int], number: int) -> int:
    """Returns the tracker's estimate of a side's score. A test compares estimate.js with this."""
    cards = tracker_list(rules)["cardsABook"] * holdings(rules, Tally(noted))["books"]
    return round_points(rules, Tally(noted, cards=cards), number)


def notes_of(rules: Rules, tally: Tally) -> dict[str, int]:
    counts = counts_of(tally.lines)
    return {x.key: counts[x.key] for x in tracked_lines(rules) if counts.get(x.key)}


class Lead(NamedTuple):
    """Returns the first side's lead over the second, in one round."""

    guessed: int
    true: int

    @property
    def error(self) -> int:
        return abs(self.guessed - self.true)


def lead_in(rules: Rules, tallies: Sequence[Tally], number: int) -> Lead:
    guessed = [estimate(rules, notes_of(rules, tally), number) for tally in tallies[:2]]
    true = [round_points(rules, tally, number) for tally in tallies[:2]]
    return Lead(guessed[0] - guessed[1], true[0] - true[1])


def mid_round_leads(games: int = GAMES) -> Iterator[Lead]:
    """Yields the estimated and the true lead before each draw at which the tracker shows one."""
    rules, player = preset("standard"), built_in("standard").make_player("")
    for index in range(games):
        game = replay(Setup(rules, seats=4, sides=2, shuffle=f"estimate {index}"))
        while not game.over:
            position = game.position
            tallies = position.tallies() if position.phase == "draw" else ()
            if any(notes_of(rules, tally) for tally in tallies):
                yield lead_in(rules, tallies, position.terms.number)
            game = game.after(position.turn, player(game.view(position.turn), position.terms))


def spread(errors: Sequence[int]) -> str:
    return f"median {median(errors):,.0f}, 90th percentile {quantiles(errors, n=10)[-1]:,.0f}"


def main() -> None:
    leads = list(mid_round_leads())
    called = [lead for lead in leads if abs(lead.guessed) >= CLOSE]
    right = sum(lead.guessed * lead.true > 0 for lead in called) / len(called)
    print(f"Error of the lead at {len(leads):,} turns: {spread([x.error for x in leads])}")
    print(f"From level totals, a leader is named at {len(called):,}, and rightly at {right:.1%}")


if __name__ == "__main__":
    main()
