"""Plays the computer levels against each other and the yardstick, and times Expert's moves."""

import time
from collections.abc import Iterator

from benchmarks.stage import Row, ms
from scorekeeper.game.computer.arena import Entrant, built_in, match_result
from scorekeeper.game.computer.levels import choose
from scorekeeper.game.presets import preset

GAMES = 1000
# The arena's default. Tuning uses other seeds, so Expert was not trained on these deals.
SEED = 0
TARGETS = {
    ("expert", "yardstick"): 0.94,
    ("expert", "standard"): 0.75,
    ("standard", "easy"): 0.80,
    ("standard", "yardstick"): 0.50,
}
TIMED_GAMES = 200


def share(a: Entrant, b: Entrant, target: float) -> Row:
    result = match_result(a, b, preset("standard"), games=GAMES, seed=SEED)
    won = result.wins[0] / GAMES
    return Row(
        f"Games that {a.name} wins against {b.name}, of {GAMES:,}",
        f"{won:.1%}, by {result.margin:,.0f} a round",
        "",
        f"{target:.0%}",
        won >= target,
    )


def speed() -> Iterator[Row]:
    rules, moves = preset("standard"), []

    def timed(view, _):
        began = time.process_time()
        move = choose("expert", view, rules).move
        moves.append(time.process_time() - began)
        return move

    expert, began = Entrant("expert", lambda _: timed), time.process_time()
    match_result(expert, expert, rules, games=TIMED_GAMES, seed=SEED)
    seconds, slow = time.process_time() - began, sorted(moves)[len(moves) * 99 // 100]
    yield Row("Expert's move, 99th percentile, CPU time", ms(slow), "", "50 ms", slow <= 0.05)
    name = f"{TIMED_GAMES} games among four Experts, CPU time"
    yield Row(name, f"{seconds:.0f} s", "", "300 s", seconds <= 300)


def rows() -> Iterator[Row]:
    for (a, b), target in TARGETS.items():
        yield share(built_in(a), built_in(b), target)
    yield from speed()
