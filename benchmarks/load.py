"""Polls at full speed, and a room of 50 tables and 200 phones."""

import asyncio
import json
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil

from benchmarks.stage import LOSING_ROUND, Row, Stage, medians, ratio_row, staged
from scorekeeper.limits import MB
from scorekeeper.store.database import new_id
from tests.fixtures.apps import WORKED_EXAMPLE
from tests.fixtures.servers import Server

TABLES, PHONES_A_TABLE, SECONDS = 50, 4, 60
SECONDS_BETWEEN_SAVES = 20


class Line:
    """The lightest client that will do, so that the server gets most of the machine."""

    def __init__(self, port: int, cookie: str) -> None:
        self.port, self.tag = port, ""
        self.headers = f"Host: 127.0.0.1\r\nCookie: {cookie}\r\nX-Requested-With: page\r\n"

    async def open(self) -> "Line":
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def ask(self, method: str, path: str, body: str = "") -> int:
        more = f"If-None-Match: {self.tag}\r\nAccept-Encoding: gzip\r\nContent-Length: {len(body)}"
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\n{self.headers}{more}\r\n\r\n{body}".encode()
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        if length := re.search(r"Content-Length: (\d+)", head, re.I):
            await self.reader.readexactly(int(length[1]))
        if tag := re.search(r"ETag: (\S+)", head, re.I):
            self.tag = tag[1]
        if "Connection: close" in head:
            self.writer.close()
            await self.open()
        return int(head[9:12])


async def _rate(port: int, cookie: str, path: str, expected: int) -> float:
    async def hammer(line: Line) -> int:
        await line.ask("GET", path)
        count = 0
        while time.monotonic() < end:
            if await line.ask("GET", path) != expected:
                raise RuntimeError(f"{path} did not answer {expected}")
            count += 1
        line.writer.close()
        return count

    lines = [await Line(port, cookie).open() for _ in range(4)]
    end = time.monotonic() + 2
    return sum(await asyncio.gather(*map(hammer, lines))) / 2


def _polls(stage: Stage) -> Row:
    phone = stage.phone()
    asked = phone.headers["Cookie"], f"/api/games/{phone.new_game(2)}"
    empty = [sys.executable, str(Path(__file__).with_name("empty_route.py"))]
    with Server(stage.settings, empty) as bare:
        turns = [
            [asyncio.run(_rate(port, *asked, status)) for port, status in servers]
            for servers in [((stage.server.port, 304), (bare.port, 200))] * 3
        ]
    ours, theirs = map(median, zip(*turns, strict=True))
    result, baseline = f"{ours:,.0f}/s ({ours / theirs:.0%})", f"empty route: {theirs:,.0f}/s"
    return Row("An unchanged poll", result, baseline, "40%", ours >= 0.4 * theirs)


async def _play(line: Line, game: str, seat: int, chance: Random) -> list[tuple[str, int, float]]:
    """Each phone polls once a second, and keeps correcting a count of its own."""
    await asyncio.sleep(chance.random())
    await line.open()
    path, replaces, taken = f"/api/games/{game}", None, []
    turn, began = chance.randrange(SECONDS_BETWEEN_SAVES), time.monotonic()
    for second in range(SECONDS):
        asks = [("GET", path, "")]
        if second % SECONDS_BETWEEN_SAVES == turn:
            tally = (WORKED_EXAMPLE, LOSING_ROUND)[seat % 2]
            save = {"operation": new_id(), "replaces": replaces, "tally": tally}
            place = f"{path}/rounds/{2 + seat // 2}/sides/{seat % 2}"
            asks.append(("PUT", place, json.dumps(save)))
            replaces = save["operation"]
        for method, address, body in asks:
            sent = time.perf_counter()
            taken.append(
                (method, await line.ask(method, address, body), time.perf_counter() - sent)
            )
        await asyncio.sleep(began + second + 1 - time.monotonic())
    line.writer.close()
    return taken


def _room(stage: Stage) -> Iterator[Row]:
    phone = stage.phone()
    idle_game, *games = (phone.new_game(1) for _ in range(TABLES + 1))
    [idle] = medians(100, lambda: phone.save(idle_game, 2))
    cookies = [stage.phone().headers["Cookie"] for _ in range(TABLES * PHONES_A_TABLE)]

    async def everyone() -> list[list[tuple[str, int, float]]]:
        lines = [Line(stage.server.port, cookie) for cookie in cookies]
        seats = [(game, seat) for game in games for seat in range(PHONES_A_TABLE)]
        return await asyncio.gather(
            *(_play(lines[n], *seat, Random(n)) for n, seat in enumerate(seats))
        )

    taken = [each for one_phone in asyncio.run(everyone()) for each in one_phone]
    errors = sum(status not in (200, 304) for _, status, _ in taken)
    room = "50 tables and 200 phones for a minute"
    yield Row(f"{room}: errors", f"{errors} in {len(taken):,} requests", "", "none", not errors)
    for name, method in (("polls", "GET"), ("saves", "PUT")):
        slow = quantiles([seconds for kind, _, seconds in taken if kind == method], n=20)[-1]
        yield ratio_row(f"The same: 95th percentile of {name}", slow, "idle save", idle, 10)
    memory = psutil.Process(stage.server.process.pid).memory_info().rss / MB
    yield Row("The same: server memory", f"{memory:.0f} MB", "", "150 MB", memory <= 150)


def rows() -> Iterator[Row]:
    with staged(100) as stage:
        yield _polls(stage)
        yield from _room(stage)
