"""The table in a real browser."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from scorekeeper.game.computer.levels import choose
from scorekeeper.game.playing.choosing import cards_in
from scorekeeper.game.playing.deck import RANK_OF
from scorekeeper.game.words import figure
from scorekeeper.store.database import db, writing
from scorekeeper.store.playing.replays import as_lines, game_at
from tests.fixtures.browsers import check_page
from tests.fixtures.tables import deal, new_table, seat_link, short_rules

THIRTY_THREE = "joker 2S 2H 3S 4D 5D " + " ".join(
    rank + suit for rank in ("A", "K", "Q", "J", "10", "9", "8", "7", "6") for suit in "SCH"
)
_OUT_OF_VIEW = """[...document.querySelectorAll(".heap, .meld, .book, .stack, .moves button")]
  .filter((each) => { const box = each.getBoundingClientRect();
    return box.top < 0 || box.bottom > innerHeight || box.right > innerWidth; }).length
  + document.documentElement.scrollHeight - innerHeight"""


def seated(open_phone, server, table, **options):
    page = open_phone(server.url + seat_link(table), **options)
    page.click("text=Play on this phone")
    page.wait_for_selector("#table")
    return page


def press(page, selector):
    """Taps a button that sends a form, and waits until the table has been drawn again."""
    drawn = page.query_selector("#table > div")
    page.locator(selector).first.tap(force=True)
    page.wait_for_function("(drawn) => !drawn.isConnected", arg=drawn, polling=10)
    # Otherwise a quick machine's next tap in the same place would be ignored as a double tap.
    page.dispatch_event("#table", "click")


def tap_out(page, move):
    """Makes a move one lay at a time, on its meld if there is one."""
    for step in [{"do": "meld", "melds": [lay]} for lay in move.get("melds", ())] or [move]:
        for rank, count in Counter(RANK_OF[card] for card in cards_in(step)).items():
            while page.get_attribute(f"#stack-{rank}", "data-chosen") != str(count):
                page.tap(f"#stack-{rank}", force=True)
        buttons = [f"#meld-{lay['rank']}" for lay in step.get("melds", ())]
        buttons = [".moves [value=take]"] * (move["do"] == "take") + buttons
        press(page, next(filter(page.query_selector, [*buttons, f".moves [value={step['do']}]"])))
        assert not page.query_selector(".reply.refusal"), move
    if page.query_selector(".offers"):
        press(page, ".offers [name=move]")


def test_a_whole_game_is_played_to_its_end_by_taps(open_phone, server, group):
    # The first round is a quick one, and the second is shuffled.
    quick = deal("AH " * 5, stock=("AS",) * 9, foot=("9S",) * 4, seats=2)
    table = new_table(group, ["expert"], short_rules(2), prepared=[quick])
    page = seated(open_phone, server, table, reduced_motion="reduce")
    rounds = 0
    while "Game over" not in page.wait_for_selector("h1:has-text('over'), #hint").inner_text():
        db.session.rollback()
        if page.query_selector("#hint"):
            tap_out(page, choose("standard", game_at(table).view(0), table.rules).move)
        else:
            rounds += 1
            page.tap("text=On to round 2")
            expect(page.locator("h1")).to_have_text("Round 2")
    assert rounds == 1
    check_page(page)
    db.session.rollback()
    expect(page.locator("tfoot").first).to_contain_text(f"{abs(table.totals[0]):,}")
    page.click("text=Play again")
    expect(page.locator("h1")).to_have_text("Round 1")


def test_two_browsers_and_two_computers_finish_a_round_across_a_restart(open_phone, server, group):
    table = new_table(group, ["easy", "friend", "expert"], short_rules())
    host = seated(open_phone, server, table)
    check_page(host)
    friend = open_phone(server.url + re.search("/play/.*", host.inner_text("#invite"))[0])
    friend.fill("#name", "Dorothy")
    friend.click("text=Seat 3, with Margaret")

    host.wait_for_selector("#hint")
    press(host, "#stock")
    cards = host.inner_html(".hand")
    server.kill()
    expect(host.locator("#offline")).to_contain_text("No connection")
    server.start()
    expect(host.locator("#offline")).to_be_empty()
    host.reload()
    assert re.findall('data-called="(.*?)"', host.inner_html(".hand")) == re.findall(
        'data-called="(.*?)"', cards
    )

    looks = iter(range(1000))
    while not all(page.query_selector("text=Game over") for page in (host, friend)):
        assert next(looks, None) is not None, "The round never ended."
        for page in (host, friend):
            # Coming back to the page polls at once, which spares the test a second a turn.
            page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            page.wait_for_timeout(30)
            while page.query_selector("#hint"):
                press(page, "#hint")
                if page.query_selector(".offers"):
                    press(page, ".offers [name=move]")
    assert host.inner_text("tfoot >> nth=0") == friend.inner_text("tfoot >> nth=0")


@pytest.mark.journey
def test_thirty_five_cards_are_full_size_targets_and_play_by_keyboard(open_phone, server, group):
    page = seated(open_phone, server, new_table(group, prepared=[deal(THIRTY_THREE)]))
    page.press("#first", "Enter")
    expect(page.locator("#spoken")).to_contain_text("You got 2 black threes.")
    expect(page.locator(".own")).to_contain_text("Hand 35")
    boxes = [stack.bounding_box() for stack in page.locator(".stack").all()]
    assert len(boxes) == 14
    assert min(min(box["width"], box["height"]) for box in boxes) >= 48
    assert page.evaluate(_OUT_OF_VIEW) == 0

    page.press("#stack-K", "Space")
    expect(page.locator("#first")).to_have_text("Meld needs 20 more")
    page.press("#stack-2", "Space")
    expect(page.locator("#first")).to_have_text("Meld 50 is enough")
    page.press("#first", "Enter")
    expect(page.get_by_label("Lay on your 4 kings, 1 of them wild")).to_be_visible()
    expect(page.locator("#first")).to_be_focused()
    for stack in ("Q", "J", "joker"):
        page.tap(f"#stack-{stack}")
    page.tap("#clear")
    expect(page.locator("[aria-pressed=true], #clear:visible")).to_have_count(0)
    page.tap("#stack-joker")
    page.tap("#second")
    expect(page.locator(".reply")).to_contain_text("A joker is wild.")
    check_page(page)
    page.evaluate("document.documentElement.style.fontSize = '225%'")
    assert page.locator(".stack").first.bounding_box()["width"] > 1.4 * boxes[0]["width"]
    felt, mine = (page.locator(part).bounding_box() for part in (".felt", ".mine"))
    assert mine["y"] >= felt["y"] + felt["height"] - 1


def test_the_count_toward_the_minimum_has_the_pile_s_top_card_and_its_pair(
    open_phone, server, group
):
    page = seated(open_phone, server, new_table(group, prepared=[deal(THIRTY_THREE, "KD")]))
    expect(page.locator("#points")).to_have_text("needs 20 more")
    page.tap("#stack-Q")
    expect(page.locator("#points")).to_have_text("60 is enough")


@pytest.mark.journey
def test_a_move_made_without_a_connection_is_played_once_it_returns(open_phone, server, group):
    page = seated(open_phone, server, new_table(group))
    page.context.set_offline(True)
    page.tap("#stock")
    page.tap("#stock")
    expect(page.locator("#offline")).to_contain_text("No connection")
    page.context.set_offline(False)
    expect(page.locator(".own")).to_contain_text("Hand 13")


def test_four_sides_scores_are_all_in_sight_at_a_round_s_end(open_phone, server, group):
    table = new_table(group, ["standard"] * 7, sides=4, name="Wilhelmina Vandenberghe")
    game = game_at(table)
    while not game.rounds:
        turn = game.position.turn
        game = game.after(turn, choose("standard", game.view(turn), table.rules).move)
    with writing(group.id):
        table.moves = as_lines(game.moves)
    page = seated(open_phone, server, table)
    totals = page.get_by_role("group", name="Scores").locator("tfoot td")
    expect(totals).to_have_text([figure(total) for total in game.standings.totals])
    check_page(page)


def test_a_double_tap_does_not_press_what_takes_the_first_button_s_place(open_phone, server, group):
    page = seated(open_phone, server, new_table(group))
    # Events are stamped by the test, so a slow machine can't pull the two taps apart.
    mouse, box = page.context.new_cdp_session(page), page.locator("#first").bounding_box()
    click = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": 1}
    began = page.evaluate("Date.now() / 1000")
    for after in (0, 0.2):
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send(
                "Input.dispatchMouseEvent", click | {"type": kind, "timestamp": began + after}
            )
        expect(page.locator("#first")).to_contain_text("Meld")
    assert page.locator(".sending, .reply").count() == 0


def test_the_table_s_first_visit_is_at_most_60_kb(open_phone, server, group):
    table = new_table(group, prepared=[deal(THIRTY_THREE)])
    cookies = seated(open_phone, server, table).context.storage_state()
    page = open_phone(f"{server.url}/play/tables/{table.id}", storage_state=cookies)
    sizes = page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    assert page.locator(".stack").count() == 14
    assert 5_000 < sum(sizes) <= 60 * 1024
