"""Measures the server under polls at full speed, and under 200 phones at 50 tables."""

import asyncio
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil

from benchmarks import room
from benchmarks.room import Answer, Client
from benchmarks.stage import Row, Stage, ms, staged
from scorekeeper.limits import MB
from tests.fixtures.servers import Server

TABLES, SECONDS, RUNS = 50, 60, 5
SECONDS_BETWEEN_SAVES = 20


async def _rate(clients: list[Client], path: str, expected: int) -> float:
    async def hammer(client: Client) -> int:
        await client.poll(path)
        count = 0
        while time.monotonic() < end:
            if (await client.ask("GET", path)).status != expected:
                raise RuntimeError(f"{path} did not answer {expected}")
            count += 1
        client.close()
        return count

    end = time.monotonic() + 2
    return sum(await asyncio.gather(*map(hammer, clients))) / 2


def _polls(stage: Stage) -> Row:
    path = f"/api/games/{stage.phone().new_game(2)}"

    def rate(port: int, expected: int) -> float:
        return asyncio.run(_rate([Client(stage.phone(), port) for _ in range(4)], path, expected))

    empty = [sys.executable, str(Path(__file__).with_name("empty_route.py"))]
    with Server(stage.settings, empty) as bare:
        turns = [(rate(stage.server.port, 304), rate(bare.port, 200)) for _ in range(3)]
    ours, theirs = map(median, zip(*turns, strict=True))
    result, baseline = f"{ours:,.0f}/s ({ours / theirs:.0%})", f"empty route: {theirs:,.0f}/s"
    return Row("An unchanged poll", result, baseline, "40%", ours >= 0.4 * theirs)


def _run(stage: Stage, seed: int) -> tuple[float, list[Answer]]:
    """Returns the time of a save on an idle server, and the answers in a minute of 200 phones."""
    phone = stage.phone()
    games = [phone.new_game(1) for _ in range(TABLES)]
    idle = room.idle_save(phone)
    clients = [Client(stage.phone()) for _ in range(TABLES * room.PHONES_A_TABLE)]

    async def play() -> None:
        async with room.playing(clients, games, SECONDS_BETWEEN_SAVES, seed):
            await asyncio.sleep(SECONDS)

    asyncio.run(play())
    return idle, room.answers_to(clients)


def _room(stage: Stage) -> Iterator[Row]:
    runs = [_run(stage, seed) for seed in range(RUNS)]
    asked = [each for _, answers in runs for each in answers]
    errors = room.errors_in(asked)
    measure = "50 tables and 200 phones, five runs of a minute: errors"
    yield Row(measure, f"{errors} in {len(asked):,} requests", "", "none", not errors)
    idles = [idle for idle, _ in runs]
    for name, method in (("polls", "GET"), ("saves", "PUT")):
        ratios = [
            room.percentile_95(room.times_of(answers, method)) / idle for idle, answers in runs
        ]
        yield Row(
            f"The same: 95th percentile of {name}",
            ", ".join(f"{ratio:.1f}×" for ratio in ratios),
            f"idle save: {ms(min(idles))} to {ms(max(idles))}",
            "10× in each",
            max(ratios) <= 10,
        )
    memory = psutil.Process(stage.server.process.pid).memory_info().rss / MB
    yield Row("The same: server memory", f"{memory:.0f} MB", "", "150 MB", memory <= 150)


def rows() -> Iterator[Row]:
    with staged(100) as stage:
        yield _polls(stage)
        yield from _room(stage)
