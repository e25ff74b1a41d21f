"""Checks that the computer levels keep their order at other tables and under other rules."""

from collections.abc import Iterator

from benchmarks.stage import Row
from scorekeeper.game.computer.arena import built_in, match_result
from scorekeeper.game.playing.unplayed import usual_sides
from scorekeeper.game.presets import PRESETS, preset

GAMES = 60
TABLES = [*(("standard", seats) for seats in (2, 3, 6)), *((name, 4) for name in PRESETS[1:])]
MATCHES = (("expert", "standard"), ("standard", "easy"))


def rows() -> Iterator[Row]:
    for name, seats in TABLES:
        sides = usual_sides(seats)
        results = [
            match_result(
                built_in(a),
                built_in(b),
                preset(name),
                seats=seats,
                sides=sides,
                games=GAMES,
                seed=0,
            )
            for a, b in MATCHES
        ]
        yield Row(
            f"Expert over Standard, Standard over Easy, of {GAMES}: {name}, {seats} players",
            " and ".join(str(result.wins[0]) for result in results),
            f"{GAMES / sides:.0f} if equal",
            "more",
            all(result.wins[0] > GAMES / sides and result.margin > 0 for result in results),
        )
