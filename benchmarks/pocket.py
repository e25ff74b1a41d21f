"""Measures the pocket edition in Chromium, against the server and against release 1.0's edition."""

import gzip
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks.stage import Row, Stage, ratio_row, staged, timed
from benchmarks.starting import wait_for_home_page
from scorekeeper.store.database import new_id
from tests.fixtures.apps import WORKED_EXAMPLE
from tests.fixtures.browsers import CHROMIUM_ARGUMENTS, PHONE, find_chromium
from tests.fixtures.playing import all_sent
from tests.fixtures.pocket import START_MS, Pocket, StaticHost, tap
from tests.fixtures.pocket_database import put_database

ROOT = Path(__file__).parents[1]
RELEASE = "e9ad34e"
MB = 1_000_000
LATER_PAGES = ("/games", "/leaderboard", "/players", "/nights", "")

# Notes when a scoreboard or a list of games is first drawn, counting from the top page's start.
NOTE_WHEN_DRAWN = """new MutationObserver((_, observer) => {
  if (!document.querySelector("#totals li, main .leads")) return;
  top.drawnAfter ??= top.performance.now() / 1000;
  observer.disconnect();
}).observe(document, { childList: true, subtree: true })"""
SECONDS_TO_LOAD = "() => performance.getEntriesByType('navigation')[0].loadEventEnd / 1000"
SECONDS_TO_SAVE = """async (game) => {
  const headers = { "X-Requested-With": "page", "Content-Type": "application/json" };
  const body = JSON.stringify({ games: [game] });
  const began = performance.now();
  const answer = await (await fetch("/api/games/sync", { method: "POST", headers, body })).json();
  if (!answer.games[0].done?.length) throw new Error(JSON.stringify(answer));
  return (performance.now() - began) / 1000;
}"""
# WebAssembly's memory never shrinks, so this is its peak. The data folder is in memory beside it.
BYTES_HELD = """async () => {
  const { FS, _module } = (await import(location.href)).python;
  const sizes = FS.readdir("/data").map((name) => FS.stat(`/data/${name}`).size);
  return sizes.reduce((sum, size) => sum + size, _module.HEAPU8.length);
}"""


def _in_turn(times: int, *measures: Callable[[], float]) -> list[float]:
    """Returns each measure's median. The first turn only warms up."""
    taken = [[measure() for measure in measures] for _ in range(times + 1)]
    return [median(column) for column in zip(*taken[1:], strict=True)]


def _build(source: Path, folder: Path) -> Path:
    """Builds an edition with the source's own libraries, since the release needs other ones."""
    command = [sys.executable, "scripts/run.py", "pocket", "-o", str(folder)]
    subprocess.run(command, cwd=source, check=True, stdout=subprocess.DEVNULL)
    return folder


def _released_source(folder: Path) -> Path:
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


@contextmanager
def _hosted(edition: Path) -> Iterator[StaticHost]:
    """Serves an edition from an origin of its own, just long enough for a phone to cache it."""
    with tempfile.TemporaryDirectory() as root:
        host = StaticHost(Path(root))
        host.publish(edition)
        yield host
        host.stop()


def _download(edition: Path) -> Row:
    files = (path for path in edition.rglob("*") if path.is_file())
    size = sum(
        path.stat().st_size if path.suffix == ".bin" else len(gzip.compress(path.read_bytes()))
        for path in files
    )
    return Row("The pocket edition's download", f"{size / MB:.1f} MB", "", "12 MB", size <= 12 * MB)


def _installed(phone: BrowserContext, edition: Path, stage: Stage) -> Pocket:
    """Returns an edition that is cached, holds the server's games, and has just started a game."""
    with _hosted(edition) as host:
        put_database(page := phone.new_page(), host, stage.settings)
        pocket = Pocket(page, host.url).ready()
    tap(pocket.app, "Start a game", "button")
    pocket.app.wait_for_url(lambda url: "/app/games/" in url)
    all_sent(pocket.app)
    return pocket


def _released_scoreboard(page: Page, edition: Path) -> str:
    with _hosted(edition) as host:
        page.goto(host.url)
        page.get_by_text("Ready to work with no connection").wait_for()
    tap(page, "Start a game", "button")
    page.wait_for_selector("#totals li")
    return page.url


def _seconds_to_draw(page: Page, address: str) -> float:
    page.goto(address)
    seconds = page.wait_for_function("() => window.drawnAfter", timeout=START_MS).json_value()
    # Leaving stops Python, which would slow whatever is measured next.
    page.goto("about:blank")
    return float(seconds)


def _openings(pocket: Pocket, stage: Stage, released: Path) -> Iterator[Row]:
    page, scoreboard = pocket.page, pocket.page.url
    old_scoreboard = _released_scoreboard(page, released)
    page.goto("about:blank")
    ours, theirs = _in_turn(
        15,
        lambda: _seconds_to_draw(page, scoreboard),
        lambda: _seconds_to_draw(page, old_scoreboard),
    )
    yield ratio_row("Pocket: opening to a working scoreboard", ours, "release 1.0", theirs, 1.25)

    def server_start() -> float:
        stage.server.kill()
        return timed(lambda: (stage.server.launch(), wait_for_home_page(stage.server.port)))

    history = f"{pocket.url}#/groups/{stage.group}/games"
    ours, theirs = _in_turn(5, lambda: _seconds_to_draw(page, history), server_start)
    label = "Pocket: opening to the first page from Python, cached"
    yield ratio_row(label, ours, "the server's start", theirs, 4)


def _later_pages(pocket: Pocket, stage: Stage) -> Row:
    served = pocket.page.context.new_page()
    served.goto(f"{stage.server.url}/j/{stage.key}")
    paths = [f"/groups/{stage.group}{path}" for path in LATER_PAGES]

    def in_phone(path: str) -> float:
        return float(pocket.goto(path).wait_for_function(SECONDS_TO_LOAD).json_value())

    def on_server(path: str) -> float:
        served.goto(stage.server.url + path)
        return float(served.wait_for_function(SECONDS_TO_LOAD).json_value())

    ours, theirs = _in_turn(
        7,
        lambda: sum(map(in_phone, paths)) / len(paths),
        lambda: sum(map(on_server, paths)) / len(paths),
    )
    served.close()
    return ratio_row("Pocket: a later page", ours, "from the server", theirs, 3)


def _saver(pocket: Pocket, stage: Stage) -> Callable[[], float]:
    """Returns a function that corrects a count, and gives the seconds until that is stored."""
    game_id = pocket.page.url.rpartition("/")[2]
    copy = pocket.page.evaluate(
        "async (id) => (await (await fetch(`/api/games/${id}?kit=`)).json()).copy", game_id
    )
    game = {"uid": copy["game"]["uid"], "id": game_id, "digest": copy["digest"]}
    operations: list[str | None] = [None]

    def save() -> float:
        tally = WORKED_EXAMPLE | {"left": {"K": 1 + len(operations) % 5}}
        change = {"round": 1, "side": 0, "tally": tally, "replaces": operations[-1]}
        operations.append(new_id())
        changes = [change | {"operation": operations[-1]}]
        return float(pocket.page.evaluate(SECONDS_TO_SAVE, game | {"changes": changes}))

    # The scoreboard's polls would get in the way.
    pocket.goto(f"/groups/{stage.group}")
    return save


def _heap(pocket: Pocket, stage: Stage) -> Row:
    for path in (*LATER_PAGES, "/copy.txt"):
        status = pocket.page.evaluate(
            "async (path) => (await fetch(path)).status", f"/groups/{stage.group}{path}"
        )
        assert status == 200, path
    [worker] = pocket.page.workers
    held = worker.evaluate(BYTES_HELD)
    label = "Pocket: heap with 5,000 games, after the standings and a copy"
    return Row(label, f"{held / MB:.0f} MB", "", "200 MB", held <= 200 * MB)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright, staged(50) as few:
        scratch = Path(name)
        edition = _build(ROOT, scratch / "edition")
        yield _download(edition)
        released = _build(_released_source(scratch / "source"), scratch / "released")
        # With a profile, storage is on disk, as a phone's is.
        phone = playwright.chromium.launch_persistent_context(
            scratch / "profile",
            executable_path=find_chromium(),
            args=CHROMIUM_ARGUMENTS,
            viewport=PHONE,
            has_touch=True,
        )
        phone.set_default_timeout(START_MS)
        phone.add_init_script(NOTE_WHEN_DRAWN)
        small = _installed(phone, edition, few)
        scoreboard = small.page.url
        yield from _openings(small, few, released)
        small.page.goto(scoreboard)
        save_small = _saver(small.until("ready"), few)
        yield _later_pages(small, few)

        with staged(5000) as many:
            large = _installed(phone, edition, many)
        ours, theirs = _in_turn(50, _saver(large, many), save_small)
        yield ratio_row("Pocket: a save with 5,000 games kept", ours, "50 games", theirs, 2)
        yield _heap(large, many)
        phone.close()
