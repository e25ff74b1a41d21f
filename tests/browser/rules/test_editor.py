import pytest
from playwright.sync_api import expect

from scorekeeper.game.editing.sample import sample_round
from scorekeeper.game.tally import Tally
from scorekeeper.store.database import db
from scorekeeper.store.rules import rule_sets
from tests.fixtures.apps import WORKED_EXAMPLE, new_game
from tests.fixtures.browsers import check_page
from tests.fixtures.playing import as_keeper
from tests.web.rules.pages import STANDARD


@pytest.fixture
def open_editor(server, group, open_phone):
    def open_editor(**options):
        page = as_keeper(open_phone, server, group, **options)
        page.goto(f"{server.url}/house-rules/new")
        return page

    return open_editor


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.journey
def test_the_sample_follows_the_answers_and_survives_bad_wifi_a_reload_and_back(open_editor):
    page, total = open_editor(), sample_round(STANDARD).total
    cost, running = page.get_by_label("Caught with a red three"), page.locator("#running b")
    cost.fill("500")
    expect(running).to_have_text(f"{total - 400:,}")
    expect(page.locator("#outcome")).to_contain_text("Red threes left over: −500 each")

    page.context.set_offline(True)
    cost.fill("300")
    expect(page.locator("#behind")).to_be_visible()
    expect(running).to_have_text("…")
    page.context.set_offline(False)
    page.reload()
    expect(running).to_have_text(f"{total - 200:,}")

    press(page, "Add a row")
    page.go_back()
    expect(cost).to_have_value("300")
    page.get_by_label("It only counts against you").check()
    expect(page.locator("#rows")).not_to_contain_text("Red threes")


def test_rules_are_made_with_scripts_off(open_editor, group):
    page = open_editor(java_script_enabled=False)
    expect(page.get_by_label("Bonus for an exact cut")).to_be_hidden()
    page.get_by_role("radio", name="Yes").check()
    page.get_by_label("Bonus for an exact cut").fill("75")
    press(page, "Move up: Went out")
    with page.expect_navigation():
        page.get_by_label("Hand", exact=True).press("Enter")
    expect(page.locator("#outcome")).to_contain_text("Exact cuts: 75 each")
    press(page, "Save")
    db.session.rollback()
    (saved,) = rule_sets.rule_sets(group)
    assert [line.key for line in saved.rules.lines[-2:]] == ["out", "cut"]


def test_every_kind_of_screen_can_be_read_and_reached(open_editor, server, group):
    game = new_game(group, [[Tally(**WORKED_EXAMPLE), Tally()]] * 4)
    page = open_editor()
    page.get_by_label("It goes by a side’s score").check()
    page.get_by_label("At the start").fill("5o")
    press(page, "Save")
    check_page(page)
    page.get_by_label("At the start").fill("50")
    press(page, "Add a row")
    page.get_by_label("It can count against a side").check()
    check_page(page)
    press(page, "Cancel")
    with page.expect_navigation():
        page.locator("#to-players").click()
    check_page(page)
    press(page, "Cancel")
    press(page, "Save")
    check_page(page)
    for address in ("/house-rules", f"/games/{game.id}/change-rules?to=hand-knee-foot"):
        page.goto(server.url + address)
        check_page(page)


def test_a_figure_typed_after_a_tap_replaces_the_one_in_the_box(open_editor):
    page = open_editor()
    for label in ("Caught with a red three", "Round 2"):
        box = page.get_by_label(label).locator("visible=true")
        box.tap()
        page.keyboard.type("500")
        expect(box).to_have_value("500")


def test_a_double_tap_cannot_agree_to_totals_that_were_not_seen(open_editor, server, group):
    page, game = open_editor(), new_game(group)
    # The page's clock stands still, as if the second tap came at once.
    clock = page.context.new_cdp_session(page)
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.goto(f"{server.url}/games/{game.id}/change-rules?to=basic")
    agree = page.get_by_role("button", name="Change the rules")
    expect(agree).to_have_css("pointer-events", "none")
    clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
    press(page, "Change the rules")
    expect(page.get_by_text("The rules of this game are changed.")).to_be_visible()


def test_a_double_tap_cannot_answer_a_question_on_the_next_screen(open_editor):
    page = open_editor()
    clock = page.context.new_cdp_session(page)
    page.get_by_role("button", name="Add a row").hover()
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
    press(page, "Add a row")
    other_kind = page.locator('[name="kind"][value="flag"]')
    place = other_kind.bounding_box()
    page.touchscreen.tap(place["x"] + 5, place["y"] + 5)
    expect(other_kind).not_to_be_checked()
    clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
    other_kind.tap()
    expect(other_kind).to_be_checked()


def test_back_after_saving_shows_the_answers_and_not_the_browsers_error(open_editor):
    page = open_editor()
    page.get_by_label("Caught with a red three").fill("500")
    press(page, "Move up: Went out")
    # A cached page is at risk only once the cookies differ from those that it was fetched with.
    page.evaluate("document.cookie = 'changed=1;path=/'")
    press(page, "Save")
    page.go_back()
    expect(page.get_by_label("Caught with a red three")).to_have_value("500")


@pytest.mark.parametrize("scripts", [True, False])
def test_back_from_a_save_that_got_no_answer_shows_every_answer(open_editor, group, scripts):
    page = open_editor(java_script_enabled=scripts)
    for three, cost in (("red", "500"), ("black", "77")):
        box = page.get_by_label(f"Caught with a {three} three")
        box.fill(cost)
        page.context.set_offline(True)
        with page.expect_event("load"):
            page.get_by_role("button", name="Save", exact=True).click()
        page.go_back()
        expect(box).to_have_value(cost)
        page.context.set_offline(False)
        # The second time, the page is itself the answer to a form.
        press(page, "Move up: Went out")
    press(page, "Save")
    db.session.rollback()
    (saved,) = rule_sets.rule_sets(group)
    assert (saved.rules.cards["red3"], saved.rules.cards["black3"]) == (500, 77)


def test_the_totals_after_a_change_stay_in_sight_with_text_doubled(open_editor, server, group):
    page, game = open_editor(), new_game(group, [[Tally({"wild": 2, "clean": 6}), Tally()]] * 4)
    page.goto(f"{server.url}/games/{game.id}/change-rules?to=basic")
    page.evaluate("document.documentElement.style.fontSize = '225%'")
    totals = page.get_by_role("region", name="Totals")
    assert totals.evaluate("box => box.scrollWidth - box.clientWidth") == 0
