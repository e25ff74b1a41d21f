"""On the page, a note helps toward the count and never outranks it."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game.presets import preset
from scorekeeper.store.scoring import amendments
from tests.fixtures.offline import lose_the_server
from tests.fixtures.playing import (
    all_sent,
    box,
    expect_totals,
    join,
    press,
    save,
    score_round,
    stored,
)

# Down the pad: two clean books, and cards worth 485 on the table.
TWO_CLEAN_BOOKS = (2, 0, 0, 0, "No", 1, 8, 20, 15)


def note(page, side, *keys):
    if page.locator("#track").is_visible():
        page.locator("#track").tap()
    for key in keys:
        page.locator(f'#tracker [data-side="{side}"][data-key="{key}"]').tap()


@pytest.mark.parametrize("offline", ["counter", "noter"])
@pytest.mark.parametrize("noted", [1, 2, 3])
def test_a_count_stands_and_only_higher_notes_are_asked_about(
    server, open_phone, game, offline, noted
):
    counter, noter = (join(open_phone, server, game) for _ in range(2))
    away, present = (counter, noter) if offline == "counter" else (noter, counter)
    away.context.set_offline(True)
    note(noter, 0, *["clean"] * noted)
    counter.locator("#score").tap()
    press(counter, *TWO_CLEAN_BOOKS)
    save(counter)
    all_sent(present)
    away.context.set_offline(False)
    all_sent(away)
    assert stored(game).totals == [1485, 0]
    for page in (counter, noter):
        page.reload()
        expect_totals(page, "1,485", "0")
        expect(page.locator("#notices")).to_be_empty()
        asked = page.locator("#board-warnings p", has_text="noted")
        expect(asked).to_have_text(
            ["Clean books: 3 noted during play, but 2 counted."][: noted > 2]
        )


def test_higher_notes_are_shown_even_when_the_game_has_moved_on(server, open_phone, game):
    counter, noter = (join(open_phone, server, game) for _ in range(2))
    noter.context.set_offline(True)
    note(noter, 0, "clean")
    counter.locator("#score").tap()
    box(counter, "melded.K").fill("6")
    save(counter)
    score_round(counter, None, 0)
    score_round(counter, 10, 20)
    all_sent(counter)
    noter.context.set_offline(False)
    expect(noter.locator("#board-warnings")).to_contain_text("1 noted during play, but 0 counted")
    noter.get_by_role("button", name="It's right as it is").first.tap()
    expect(noter.locator("#board-warnings")).not_to_contain_text("noted")


def test_a_note_that_cannot_be_sent_does_not_hide_another_phone_s_count(server, open_phone, game):
    counter, noter = (join(open_phone, server, game) for _ in range(2))
    noter.route("**/api/games/sync", lambda route: route.abort())
    note(noter, 0, "clean")
    score_round(counter, 1485, None)
    expect_totals(noter, "1,485", "0")


def test_a_note_for_a_row_that_has_gone_does_not_hold_up_the_count(server, open_phone, game):
    page = join(open_phone, server, game)
    page.context.set_offline(True)
    note(page, 0, "wild")
    score_round(page, 700, None)
    amendments.change_rules(game, preset("basic"), "Bo's phone")
    page.context.set_offline(False)
    all_sent(page)
    assert stored(game).totals == [700, 0]


def test_the_pad_asks_every_row_and_marks_what_was_noted(server, open_phone, game):
    page = join(open_phone, server, game)
    note(page, 0, "clean")
    page.locator("#score").tap()
    expect(page.locator("#pad p")).to_have_text("Clean books: 1 noted. How many?")
    expect(page.locator("#pad .noted")).to_have_text("1")
    press(page, 1)
    expect(page.locator("#pad p")).to_have_text("Dirty books: how many?")
    expect(page.locator("#pad .noted")).to_have_count(0)
    # 500 + 900 in books, a red three, going out, and 685 on the table.
    press(page, 3, 0, 1, "Yes", 3, 10, 26, 15)
    expect(page.locator("#typed")).to_have_text("2,285")


@pytest.mark.parametrize(("before", "counted"), [(0, 3), (1, 1)])
def test_a_half_entered_count_is_not_changed_by_notes(server, open_phone, game, before, counted):
    page = join(open_phone, server, game)
    note(page, 0, *["clean"] * before)
    page.locator("#score").tap()
    press(page, counted)
    page.locator("#count .top a").tap()
    if before:
        page.locator("#take-off").tap()
    note(page, 0, "clean")
    page.locator("#score").tap()
    expect(box(page, "lines.clean")).to_have_value(str(counted))


def keys_are_in_view(page):
    page.wait_for_function("""() => {
      const edges = (part) => document.querySelector(part).getBoundingClientRect();
      return edges(".asked").top >= edges("#count nav").bottom - 1
        && edges("#pad").bottom <= edges("#count .bar").top + 1 }""")


def test_the_pad_opens_in_view_wherever_the_count_has_got_to(server, open_phone, game):
    page = join(open_phone, server, game)
    note(page, 1, "clean")
    page.locator("#score").tap()
    press(page, 2, 2, 0, 0, "Yes", 1, 8, 20, 15, 0, 0, 0, 0, 0)
    page.get_by_role("link", name="Or count Cy & Di next").tap()
    keys_are_in_view(page)
    press(page, 1, 0, 0, 0, 2, 5)
    page.locator("#count .top a").tap()
    page.locator("#rounds tbody tr").first.locator("a").nth(1).tap()
    expect(page.locator(".asked input")).to_have_attribute("name", "melded.K")
    keys_are_in_view(page)


def test_a_slow_double_tap_answers_one_row_and_another_key_works_at_once(server, open_phone, game):
    page = join(open_phone, server, game)
    page.locator("#score").tap()
    press(page, 1)
    page.wait_for_function("() => !document.getAnimations().length")
    key = page.locator('#pad [value="2"]')
    place = key.bounding_box()
    x, y = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
    # Animations stand still, and are then set to half a second after the first tap.
    animations = page.context.new_cdp_session(page)
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.touchscreen.tap(x, y)
    expect(page.locator("#pad p")).to_have_text("Wild books: how many?")
    page.evaluate("document.getAnimations().forEach((each) => { each.currentTime = 500 })")
    assert key.evaluate("(key, at) => document.elementsFromPoint(...at).includes(key)", [x, y])
    page.touchscreen.tap(x, y)
    page.touchscreen.tap(x - place["width"], y)
    expect(page.locator("#pad p")).to_have_text("Red threes: how many?")
    expect(box(page, "lines.dirty")).to_have_value("2")
    expect(box(page, "lines.wild")).to_have_value("1")


def test_count_my_meld_does_not_call_a_lone_joker_enough(server, open_phone, game):
    page = join(open_phone, server, game)
    page.get_by_text("Count my meld").first.tap()
    page.locator('[id="hand-melded.joker"] + button').tap()
    expect(page.locator("#verdict")).to_contain_text("Not a meld yet")
    page.locator('[id="hand-melded.K"]').fill("2")
    expect(page.locator("#verdict")).to_have_text("Enough! You need 50.")


def test_in_an_unsent_game_a_note_leaves_a_half_entered_count_alone(server, open_phone):
    page = open_phone(server.url)
    lose_the_server(server, page)
    page.get_by_role("button", name="Start a game").first.tap()
    page.locator("#score").tap()
    press(page, *TWO_CLEAN_BOOKS)
    page.locator("#count .top a").tap()
    note(page, 0, "clean")
    page.locator("#score").tap()
    save(page)
    expect_totals(page, "1,485", "0")
