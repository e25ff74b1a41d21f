"""Times seating a club night, and checks its promises: `python -m benchmarks.seating`."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from benchmarks.stage import Row
from scorekeeper.club.room import Seating, Wishes
from scorekeeper.club.seating import seat_game, seat_night

GAMES = 4
# Players, and the seconds that one game may take.
TARGETS = {8: 1.0, 60: 1.0, 200: 5.0}


def slowest_game(players: int, *, regulars: bool = False) -> float:
    """Returns the seconds that it took to seat the slowest of a night's games.

    `regulars` is the harder case: four earlier nights, couples, and players who keep a table.
    """
    everyone = range(1, players + 1)
    lately = [seat_night(players, GAMES, fours_only=False, seed=n) for n in range(4 * regulars)]
    couples = [(n, n + 1) for n in everyone[::12]] if regulars else []
    staying: dict[int, int | None] = dict.fromkeys(everyone[2::15] if regulars else ())
    night: list[Seating] = []
    slowest = 0.0
    for _ in range(GAMES):
        began = time.perf_counter()
        game = seat_game(everyone, Wishes(False, couples, staying), night, lately, seed=9)
        slowest = max(slowest, time.perf_counter() - began)
        night.append(game)
        for number, sides in game.tables.items():
            staying |= {player: number for side in sides for player in side if player in staying}
    return slowest


def measure() -> list[tuple[str, float, float]]:
    """Returns the name, the seconds and the target of each timing."""
    return [
        (f"Seat a game for {players}, {kind}", slowest_game(players, regulars=regulars), target)
        for players, target in TARGETS.items()
        for kind, regulars in (("first night", False), ("regulars", True))
    ]


def broken_promises(players: int, night: Sequence[Seating]) -> list[str]:
    everyone = list(range(1, players + 1))
    broken = []
    if any(sorted([*game.playing, *game.resting]) != everyone for game in night):
        broken.append("someone is not placed exactly once")
    if any(n > 1 for n in Counter(pair for game in night for pair in game.partners()).values()):
        broken.append("a partner is repeated")
    for turn in ("alone", "resting"):
        turns = Counter(dict.fromkeys(everyone, 0))
        for game in night:
            turns.update(getattr(game, turn))
            if max(turns.values()) - min(turns.values()) > 1:
                broken.append(f"turns {turn} differ by more than one")
    if any(set(game.resting) & set(after.resting) for game, after in pairwise(night)):
        broken.append("someone rests twice running")
    opposed = Counter(pair for game in night for pair in game.opponents())
    if players % 4 == 0 and max(opposed.values()) > 2:
        broken.append("two players are opposed more than twice")
    return broken


def sweep(seeds: int) -> list[str]:
    """Lists every broken promise for 5 to 60 players, in both ways of seating, over these seeds."""
    return [
        f"{players} players, fours only {fours}, seed {seed}: {promise}"
        for players in range(5, 61)
        for fours in (False, True)
        for seed in range(seeds)
        for promise in broken_promises(
            players, seat_night(players, GAMES, fours_only=fours, seed=seed)
        )
    ]


def rows() -> Iterator[Row]:
    for name, seconds, target in measure():
        yield Row(name, f"{seconds:.3f} s", "", f"{target:g} s", seconds < target)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="seeds to check at each size")
    seeds = parser.parse_args().seeds
    timings = measure()
    for name, seconds, target in timings:
        print(f"{name:36}{seconds:7.3f} s  (target {target:g} s)")
    broken = sweep(seeds)
    print(*broken, f"Sizes 5 to 60, {seeds} seeds each: {len(broken)} promises broken", sep="\n")
    return int(bool(broken) or any(seconds >= target for _, seconds, target in timings))


if __name__ == "__main__":
    raise SystemExit(main())
