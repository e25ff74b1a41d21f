"""What a phone pays: touches, bytes and milliseconds, in Chromium on a plain-HTTP host name."""

import socket
import threading
from collections.abc import Iterator
from contextlib import suppress
from statistics import median

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.stage import Row, staged
from scorekeeper.limits import KB
from tests.fixtures.browsers import PHONE, launch_chromium
from tests.fixtures.playing import COUNT_TOUCHES, all_sent, enter_worked_example, more, save
from tests.fixtures.servers import HOST_NAME

FRAME_MS = 1000 / 60
LATER_PAGES = (
    *("", "/rounds/1/sides/0", "/rounds/2/sides/1/count", "/meld", "/display", "/menu"),
    *("/changes", "/invite", "/seats", "/sheet", "/story", "/how-to-play"),
)
# From the tap's click to the new total laid out.
TIME_TAPS = """() => { window.taps = [];
  addEventListener("click", () => { window.began = performance.now() }, true);
  addEventListener("click", () => { document.body.offsetHeight;
    taps.push(performance.now() - began) }) }"""


class Wire:
    """Relays to the server, and counts every byte of HTTP in each direction."""

    def __init__(self, port: int) -> None:
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://{HOST_NAME}:{self.listener.getsockname()[1]}"
        self.up: list[int] = []
        self.down: list[int] = []
        threading.Thread(target=self._accept, args=[port], daemon=True).start()

    def _accept(self, port: int) -> None:
        with suppress(OSError):
            while phone := self.listener.accept()[0]:
                server = socket.create_connection(("127.0.0.1", port))
                for way in ((phone, server, self.up), (server, phone, self.down)):
                    threading.Thread(target=self._relay, args=way, daemon=True).start()

    def _relay(self, source: socket.socket, sink: socket.socket, sizes: list[int]) -> None:
        with suppress(OSError):
            while data := source.recv(65536):
                sizes.append(len(data))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


def _first_visit(page: Page, wire: Wire, key: str) -> Row:
    page.goto(f"{wire.url}/j/{key}")
    page.get_by_role("button", name="Start a game").tap()
    page.wait_for_load_state("networkidle")
    page.locator("#score").tap()
    expect(page.locator("#count .step button").first).to_be_visible()
    up, down = sum(wire.up) / KB, sum(wire.down) / KB
    result = f"{up + down:.1f} KB ({down:.1f} down, {up:.1f} up)"
    return Row("First visit through to round entry", result, "", "30 KB", up + down <= 30)


def _touches(page: Page) -> Row:
    page.evaluate(COUNT_TOUCHES)
    enter_worked_example(page)
    save(page)
    all_sent(page)
    expect(page.locator("#totals")).to_contain_text("1,695")
    touches = page.evaluate("touches")
    return Row("Taps and keystrokes, the worked example", str(touches), "", "18", touches <= 18)


def _touch_to_total(page: Page) -> Row:
    page.locator("#score").tap()
    page.evaluate(TIME_TAPS)
    slowed = page.context.new_cdp_session(page)
    slowed.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    more(page, "lines.clean", 40)
    slowed.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    expect(page.locator("#typed")).to_have_text("20,000")
    taps = sorted(page.evaluate("taps"))
    result = f"median {median(taps):.1f} ms, 90th percentile {taps[35]:.1f} ms"
    return Row("Touch to new total, CPU slowed 4×", result, "", "16.7 ms", taps[35] <= FRAME_MS)


def _later_pages(page: Page, game: str) -> Iterator[Row]:
    sizes = {}
    for path in LATER_PAGES:
        answer = page.goto(game + path)
        assert answer
        assert answer.ok, path
        size = answer.request.sizes()
        sizes[path] = (size["responseBodySize"] + size["responseHeadersSize"]) / KB
    largest = max(sizes.values())
    yield Row(
        "Largest later page of a finished game", f"{largest:.1f} KB", "", "6 KB", largest <= 6
    )
    page.goto(game)
    again = page.evaluate("""performance.getEntriesByType("resource")
      .filter((each) => each.name.includes("/static/")).map((each) => each.transferSize)""")
    result = f"{sum(map(bool, again))} of {len(again)}"
    yield Row("Static files fetched again", result, "", "none", bool(again) and not any(again))


def rows() -> Iterator[Row]:
    with staged() as stage, sync_playwright() as playwright:
        wire = Wire(stage.server.port)
        page = launch_chromium(playwright).new_page(viewport=PHONE, has_touch=True)
        yield _first_visit(page, wire, stage.key)
        yield _touches(page)
        yield _touch_to_total(page)
        yield from _later_pages(page, f"{wire.url}/games/{stage.phone().new_game(4)}")
        wire.listener.close()
