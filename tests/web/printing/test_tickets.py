"""A roomful that prints at once: everybody gets their own sheet, and sees that it is coming."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from urllib.request import urlopen

import psutil
import pytest
from playwright.sync_api import expect

from scorekeeper import limits
from scorekeeper.printing.document import Document
from scorekeeper.printing.renderer import renderer
from scorekeeper.printing.typesetter import make_pdf
from scorekeeper.store import links
from scorekeeper.store.models.groups import Role
from scorekeeper.web.printing import pdfs, tickets
from tests.fixtures.apps import new_game
from tests.fixtures.browsers import check_page
from tests.fixtures.homes import eventually
from tests.fixtures.playing import as_keeper
from tests.fixtures.servers import HOST_NAME
from tests.printing.reading import pages_in, text_of

BROWSER = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.8"}

pytestmark = pytest.mark.usefixtures("pango")


@pytest.fixture
def go_on(monkeypatch):
    """Puts a PDF at the head of the queue that takes until this event is set."""
    go_on, one_at_a_time = threading.Event(), ThreadPoolExecutor(1)

    def make(document):
        go_on.wait()
        return renderer.run(make_pdf, document) if document.html else b""

    monkeypatch.setattr(renderer, "submit", lambda _, page: one_at_a_time.submit(make, page))
    monkeypatch.setattr(pdfs, "BROWSER_SECONDS", 0.01)
    tickets.start("first", Document(""))
    yield go_on
    go_on.set()
    one_at_a_time.shutdown()


def onward(response):
    return response.headers["Refresh"].partition("url=")[2]


def until_all_are_made():
    tickets.start("last", Document("")).result(120)
    eventually(lambda: not tickets._unfinished)


@pytest.mark.sweep
def test_fifteen_tables_each_get_their_own_sheet(keeper, group, go_on, monkeypatch):
    # Looking again is not printing again.
    monkeypatch.setitem(limits.RATES, "pdfs", "15 per hour")
    games = [new_game(group, place=f"Table no. {number}.").id for number in range(15)]
    waiting = [keeper.get(f"/games/{game}/sheet.pdf?paper=a4", headers=BROWSER) for game in games]
    assert "There is 1 other ahead of it" in waiting[0].text
    assert "There are 15 others ahead" in keeper.get(onward(waiting[-1]), headers=BROWSER).text
    go_on.set()
    until_all_are_made()
    for number, page in enumerate(waiting):
        ready = keeper.get(onward(page), headers=BROWSER)
        assert "Open it" in ready.text
        sheet = keeper.get(onward(ready), headers=BROWSER)
        assert f"Table no. {number}." in text_of(pages_in(sheet.data)[0])


def test_a_ticket_opens_only_its_own_address_and_only_with_a_link(app, keeper, group, go_on):
    secret, shared = new_game(group, place="Secret"), new_game(group, place="Shared")
    address = onward(keeper.get(f"/games/{secret.id}/sheet.pdf", headers=BROWSER))
    go_on.set()
    watcher = app.test_client().follow(links.game_link(shared, Role.WATCHER))
    assert watcher.get(address).status_code == 404
    sheet = watcher.get(address.replace(secret.id, shared.id))
    assert "Shared" in text_of(pages_in(sheet.data)[0])


def test_a_ticket_that_is_no_longer_known_gets_the_sheet_made_again(keeper, go_on):
    address = onward(keeper.get("/print.pdf", headers=BROWSER))
    go_on.set()
    until_all_are_made()
    assert tickets.find("last")
    tickets._finished.expire(time.monotonic() + limits.PDF_KEPT_SECONDS)
    assert tickets.find("last") is None
    assert pages_in(keeper.get(address).data)


def test_a_full_queue_says_so_and_then_makes_room(stranger, go_on):
    for number in range(limits.MAX_PDFS_QUEUED - 1):
        last = tickets.start(str(number), Document(""))
    full = stranger.get("/print.pdf", headers=BROWSER)
    assert (full.status_code, full.headers["Refresh"]) == (503, "3")
    go_on.set()
    last.result(60)
    assert stranger.get("/print.pdf").mimetype == "application/pdf"


@pytest.mark.sweep
def test_programs_wait_for_the_pdf_itself_up_to_the_limit(app, go_on):
    def ask(_):
        with app.app_context():
            return app.test_client().get("/print.pdf")

    with ThreadPoolExecutor(limits.MAX_PDFS_IN_HAND + 1) as pool:
        asked = [pool.submit(ask, number) for number in range(limits.MAX_PDFS_IN_HAND + 1)]
        refused = next(as_completed(asked)).result()
        go_on.set()
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "3")
    kinds = [each.result().mimetype for each in asked]
    assert kinds.count("application/pdf") == limits.MAX_PDFS_IN_HAND


def test_a_phone_sees_its_page_coming_gets_it_and_can_go_back(server, open_phone, group):
    phone = as_keeper(open_phone, server, group, "/print")
    urlopen(f"http://127.0.0.1:{server.port}/print.pdf").close()
    # With the renderer paused, the PDF is sure to take longer than a browser waits.
    paused = psutil.Process(server.process.pid).children()

    def send_as_a_download(route):
        """A desktop's Chromium would show the PDF in its own viewer. A phone's downloads it."""
        answer = route.fetch(
            url=route.request.url.replace(HOST_NAME, "127.0.0.1"),
            headers=route.request.all_headers(),
        )
        route.fulfill(
            response=answer, headers=answer.headers | {"content-disposition": "attachment"}
        )

    phone.route("**/*&open=1", send_as_a_download)
    with phone.expect_download(timeout=120_000) as download:
        try:
            for process in paused:
                process.suspend()
            phone.get_by_role("button", name="Print", exact=True).tap()
            expect(phone.get_by_role("status")).to_contain_text("will open by itself")
        finally:
            for process in paused:
                process.resume()
    assert pages_in(download.value.path().read_bytes())
    expect(phone.get_by_role("link", name="Open it")).to_be_visible()
    check_page(phone)
    phone.go_back()
    assert phone.url == f"{server.url}/print"
