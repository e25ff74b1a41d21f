"""A whole game, tracked on one phone and counted on two, then printed and found again."""

from playwright.sync_api import expect

from scorekeeper.game.table import Side
from scorekeeper.store.models.groups import Role
from tests.browser.scoring.test_notes_and_counts import note
from tests.fixtures.apps import new_game
from tests.fixtures.playing import all_sent, expect_totals, join, press, save
from tests.printing.reading import missing_from, pages_in

SIDES = [Side(("Margaret", "Christopher")), Side(("Bernadette", "Maximilian"))]
# 1,600 in books, a red three, going out, and 560 on the table: 2,360.
WENT_OUT = (2, 2, 0, 1, "Yes", 2, 8, 22, 16)
# 800 in books, and 340 on the table, less 30 left over: 1,110.
CAUGHT = (1, 1, 0, 0, "No", 1, 4, 16, 10, 0, 0, 0, 3)


def count(phone, number, side, keys):
    phone.locator("#rounds tbody tr").nth(number - 1).locator("a").nth(side).tap()
    for key in keys:
        # A phone that has heard who went out doesn't ask.
        if key != "No" or phone.locator("#pad.yes").count():
            press(phone, key)
    save(phone)


def test_a_tracked_game_on_two_phones_is_printed_and_found(server, open_phone, group):
    game = new_game(group, sides=SIDES)
    one, two = join(open_phone, server, game), join(open_phone, server, game, Role.PLAYER)
    for number in range(1, 5):
        # In round 2 one phone is cut off, and the other notes a book too many.
        one.context.set_offline(number == 2)
        note(two, 0, "dirty", *["clean"] * (3 if number == 2 else 2))
        note(two, 1, "dirty")
        all_sent(two)
        count(one, number, 0, WENT_OUT)
        if number != 2:
            # Otherwise the news of who went out could change the pad between two taps.
            expect_totals(two, f"{2360 * number:,}", f"{1110 * (number - 1):,}")
        count(two, number, 1, CAUGHT)
        one.context.set_offline(False)
        for phone in (one, two):
            expect_totals(phone, f"{2360 * number:,}", f"{1110 * number:,}")
            all_sent(phone)
    expect(one.locator("#board-warnings h2")).to_have_count(1)
    expect(one.locator("#board-warnings")).to_contain_text("3 noted during play, but 2 counted")

    address = one.get_by_role("link", name="Print the sheet").get_attribute("href")
    fetch = "async (url) => [...new Uint8Array(await (await fetch(url)).arrayBuffer())]"
    sheet = pages_in(bytes(one.evaluate(fetch, address)))
    assert missing_from(sheet, ["2,360", "1,110", "9,440", "4,440"]) == []
    one.goto(f"{server.url}/groups/{group.id}/games")
    expect(one.locator("main")).to_contain_text("9,440")
    one.get_by_role("link", name="Scoreboard").tap()
    expect_totals(one, "9,440", "4,440")
