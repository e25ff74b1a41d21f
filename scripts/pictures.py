"""Plays a game in Chromium, and redraws the README's picture: python -m scripts.pictures"""

import tempfile
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from scorekeeper.settings import Settings
from tests.fixtures.browsers import PHONE, launch_chromium
from tests.fixtures.playing import all_sent, box, more, save, score_round, type_in
from tests.fixtures.servers import Server

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "pictures" / "phones.png"
FRAME = "width: 360px; margin: 8px; border: 1px solid #888; border-radius: 18px"


def _shot(page: Page) -> bytes:
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    return page.screenshot()


def _play(page: Page) -> list[bytes]:
    for seat, name in enumerate(("Ann", "Cy", "Bo", "Di")):
        page.fill(f"#name_{seat}", name)
    page.get_by_role("button", name="Start the game").tap()
    score_round(page, 1695, -135)
    score_round(page, 2115, 3305)
    all_sent(page)
    board = _shot(page)

    page.locator("#score").tap()
    for row, count in (
        ("lines.clean", 2),
        ("lines.dirty", 2),
        ("lines.red3", 1),
        ("melded.joker", 2),
    ):
        more(page, row, count)
    box(page, "lines.out").check()
    for row, count in (("melded.A", 9), ("melded.K", 21), ("melded.7", 12)):
        type_in(page, row, str(count))
    form = _shot(page)

    save(page)
    score_round(page, None, 2840)
    score_round(page, 2600, 1945)
    page.locator("#story svg").first.wait_for()
    return [board, form, _shot(page)]


with (
    tempfile.TemporaryDirectory() as folder,
    Server(Settings(Path(folder) / "data")) as server,
    sync_playwright() as playwright,
):
    phone = launch_chromium(playwright).new_page(
        viewport=PHONE, has_touch=True, device_scale_factor=1.5
    )
    phone.goto(f"{server.url}/games/new")
    shots = [b64encode(shot).decode() for shot in _play(phone)]
    phone.goto("about:blank")
    images = "".join(f'<img style="{FRAME}" src="data:image/png;base64,{s}">' for s in shots)
    phone.set_viewport_size({"width": 1200, "height": 800})
    phone.set_content(f'<div style="display: inline-flex">{images}</div>')
    phone.locator("div").screenshot(path=PICTURE, omit_background=True)
