"""Two phones score one game: each sees the other's counts, and no count is overwritten."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game.presets import preset
from scorekeeper.store.scoring.entries import revisions_of
from tests.fixtures.apps import new_game
from tests.fixtures.playing import (
    all_sent,
    box,
    expect_totals,
    join,
    more,
    save,
    score_round,
    stored,
    type_in,
    type_total,
)


@pytest.fixture
def phones(ann, cy):
    return ann, cy


def rounds_shown(page):
    return page.locator("#rounds").text_content()


@pytest.mark.journey
def test_a_save_reaches_the_others_and_says_whose_count_is_missing(phones):
    ann, cy = phones
    cy.get_by_text("Count my meld").first.focus()
    score_round(ann, 1200, None)
    expect_totals(cy, "1,200", "0")
    expect(cy.locator("#totals li").nth(1)).to_contain_text("Still to count")
    expect(cy.get_by_text("Count my meld").first).to_be_focused()


def test_a_save_leaves_a_half_entered_form_alone(phones, game):
    ann, cy = phones
    cy.goto(cy.url + "/rounds/1/sides/1/count")
    type_in(cy, "melded.K", "1")
    score_round(ann, 1200, None)
    expect(cy.locator("#count nav .counted")).to_have_text("Ann & Bo")
    cy.keyboard.type("2")
    save(cy)
    expect_totals(ann, "1,200", "120")


def test_a_phone_offline_for_two_rounds_ends_on_the_same_sheet(phones, game):
    ann, cy = phones
    cy.context.set_offline(True)
    for ours, theirs in [(100, 250), (300, -45)]:
        ann.locator("#rounds td:nth-child(2)").get_by_text("count").first.tap()
        type_total(ann, ours)
        save(ann)
        cy.locator("#rounds td:nth-child(3)").get_by_text("count").first.tap()
        type_total(cy, theirs)
        save(cy)
    expect(cy.locator("#rounds").get_by_text("not sent yet")).to_have_count(2)
    cy.context.set_offline(False)
    for page in phones:
        expect_totals(page, "400", "205")
    all_sent(cy)
    expect(cy.locator("#rounds")).to_have_text(rounds_shown(ann))
    assert len(revisions_of(stored(game))) == 4


@pytest.mark.parametrize("kept", ["100", "200"])
def test_two_counts_of_one_side_are_both_shown_to_choose_from(phones, game, kept):
    ann, cy = phones
    cy.locator("#score").tap()
    type_in(cy, "melded.K", "20")
    score_round(ann, 100, None)
    all_sent(ann)
    save(cy)
    expect(cy.locator("#notices button")).to_have_text(
        ["Keep this phone's: 200", "Keep the other: 100"]
    )
    assert stored(game).totals == [100, 0]
    cy.reload()
    cy.get_by_role("button", name=f": {kept}").tap()
    all_sent(cy)
    for page in phones:
        expect_totals(page, kept, "0")


def test_books_from_one_phone_and_cards_from_another_can_be_put_together(phones, game):
    ann, bo = phones
    for page in phones:
        page.locator("#score").tap()
    type_in(bo, "melded.K", "20")
    more(ann, "lines.clean", 2)
    save(ann)
    all_sent(ann)
    save(bo)
    bo.get_by_role("button", name="Put them together: 1,200").tap()
    expect_totals(ann, "1,200", "0")


def test_another_phone_s_count_is_never_typed_over_unseen(phones, game):
    ann, bo = phones
    bo.locator("#score").tap()
    box(bo, "melded.K").tap()
    ann.locator("#score").tap()
    type_in(ann, "melded.K", "7")
    save(ann)
    bo.wait_for_function("""() => Object.values(localStorage).join().includes('{"K":7}')""")
    bo.keyboard.type("7")
    save(bo)
    all_sent(bo)
    assert (stored(game).totals, len(revisions_of(game))) == ([70, 0], 1)


@pytest.mark.parametrize("heard", [False, True])
def test_a_cut_ticked_late_is_not_lost_to_a_count_under_way(server, open_phone, group, heard):
    game = new_game(group, rules=preset("costly-threes"))
    ann, bo = (join(open_phone, server, game) for _ in range(2))
    # Which question Bo gets depends on whether a poll brings the cut before he saves.
    # A phone whose poll fails tries a sync, which would bring it too.
    if not heard:
        bo.route("**/api/games/**", lambda route: route.abort())
    bo.locator("#score").tap()
    type_in(bo, "melded.K", "6")
    ann.get_by_label("One more for Ann & Bo").tap()
    all_sent(ann)
    if heard:
        bo.wait_for_function("""() => Object.values(localStorage).join().includes('"cut":1')""")
    save(bo)
    bo.unroute("**/api/games/**")
    asked = bo.locator("dialog" if heard else "#board-warnings")
    expect(asked).to_contain_text("Exact cuts: 1 noted during play, but 0 counted.")
    if heard:
        bo.get_by_role("button", name="Look again").tap()
    else:
        expect_totals(ann, "60", "0")
        asked.get_by_role("link").tap()
        bo.get_by_role("link", name="Correct this score").tap()
    more(bo, "lines.cut")
    save(bo)
    expect_totals(ann, "160", "0")


def test_a_hidden_tab_stops_polling(server, open_phone, game):
    page = join(open_phone, server, game)
    page.clock.install()
    page.add_init_script("""
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
      window.asked = 0;
      window.fetch = async (address) => {
        if (String(address).startsWith("/api/games/")) asked++;
        return new Response(null, { status: 304 });
      }""")
    page.reload()
    page.clock.run_for(10_000)
    assert page.evaluate("asked") == 0
    page.evaluate("""() => { delete document.hidden }""")
    page.clock.run_for(10_000)
    assert page.evaluate("asked") > 0
