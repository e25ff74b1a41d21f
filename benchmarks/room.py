"""Simulates many phones in one process, each sending the requests that the app's scripts do."""

import asyncio
import gzip
import json
import re
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from random import Random
from statistics import quantiles
from typing import NamedTuple

from benchmarks.stage import LOSING_ROUND, Phone, medians
from scorekeeper.store.database import new_id
from tests.fixtures.apps import WORKED_EXAMPLE

PHONES_A_TABLE = 4


class Answer(NamedTuple):
    method: str
    sent: float
    seconds: float
    status: int
    head: str
    body: bytes

    def header(self, name: str) -> str:
        found = re.search(rf"^{name}: (.*)\r$", self.head, re.IGNORECASE | re.MULTILINE)
        return found[1] if found else ""

    @property
    def text(self) -> str:
        zipped = self.header("Content-Encoding") == "gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode()


class Client:
    """A minimal HTTP client that records its answers. It leaves most of the CPU to the server."""

    def __init__(self, phone: Phone, port: int = 0) -> None:
        self.port = port or phone.connection.port
        self.headers = {"Host": "127.0.0.1", **phone.headers}
        self.answers: list[Answer] = []
        self._stream: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        phone.connection.close()

    async def ask(self, method: str, path: str, body: bytes = b"", **more: str) -> Answer:
        sent = time.perf_counter()
        self._stream = self._stream or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._stream
        headers = self.headers | {"Content-Length": str(len(body))} | more
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode() + body)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        answer = Answer(method, sent, 0, int(head[9:12]), head, b"")
        content = await reader.readexactly(int(answer.header("Content-Length") or 0))
        answer = answer._replace(seconds=time.perf_counter() - sent, body=content)
        if answer.header("Connection") == "close":
            self.close()
        self.answers.append(answer)
        return answer

    async def poll(self, path: str) -> Answer:
        return self.remember_etag(await self.ask("GET", path))

    def remember_etag(self, answer: Answer) -> Answer:
        if tag := answer.header("ETag"):
            self.headers["If-None-Match"] = tag
        return answer

    async def open_page(self, path: str) -> Answer:
        """Gets a page, and follows its Refresh headers as a browser does."""
        while True:
            answer = await self.ask("GET", path, Accept="text/html,application/xhtml+xml")
            if not (refresh := answer.header("Refresh")):
                return answer
            seconds, _, onward = refresh.partition("; url=")
            path = onward or path
            await asyncio.sleep(int(seconds))

    def close(self) -> None:
        if self._stream:
            self._stream[1].close()
        self._stream = None


async def _keep_score(
    client: Client, game: str, seat: int, saves_every: int, chance: Random
) -> None:
    """Polls once a second, and saves a count every `saves_every` seconds, retrying on failure."""
    await asyncio.sleep(chance.random())
    path, replaces, unsent = f"/api/games/{game}", None, ""
    place = f"{path}/rounds/{2 + seat // 2}/sides/{seat % 2}"
    turn, began = chance.randrange(saves_every), time.monotonic()
    for second in range(600):
        await client.poll(path)
        if unsent := unsent or (new_id() if second % saves_every == turn else ""):
            tally = (WORKED_EXAMPLE, LOSING_ROUND)[seat % 2]
            save = {"operation": unsent, "replaces": replaces, "tally": tally}
            answer = await client.ask("PUT", place, json.dumps(save).encode())
            if client.remember_etag(answer).status == 200:
                replaces, unsent = unsent, ""
        await asyncio.sleep(began + second + 1 - time.monotonic())


@asynccontextmanager
async def playing(
    clients: Sequence[Client], games: Sequence[str], saves_every: int, seed: int = 0
) -> AsyncIterator[None]:
    """Spreads these phones over the games, and has them keep score until the block ends."""
    seats = [(game, seat) for game in games for seat in range(len(clients) // len(games))]
    async with asyncio.TaskGroup() as room:
        phones = [
            room.create_task(_keep_score(client, *seat, saves_every, Random(f"{seed} {number}")))
            for number, (client, seat) in enumerate(zip(clients, seats, strict=True))
        ]
        yield
        for phone in phones:
            phone.cancel()
    for client in clients:
        client.close()


def answers_to(clients: Iterable[Client], began: float = 0, ended: float = 1e18) -> list[Answer]:
    return [each for client in clients for each in client.answers if began <= each.sent <= ended]


def times_of(answers: Iterable[Answer], method: str) -> list[float]:
    return [each.seconds for each in answers if each.method == method]


def percentile_95(seconds: Sequence[float]) -> float:
    """Returns the 95th percentile."""
    return quantiles(seconds, n=20, method="inclusive")[-1]


def errors_in(answers: Iterable[Answer]) -> int:
    return sum(each.status >= 400 for each in answers)


def idle_save(phone: Phone) -> float:
    game = phone.new_game(1)
    return medians(100, lambda: phone.save(game, 2))[0]
