"""Every page, in light and dark, at 320px and with text doubled."""

import pytest

from tests.fixtures.apps import new_game
from tests.fixtures.browsers import check_page
from tests.fixtures.everything import addresses, furnish, is_a_page
from tests.fixtures.playing import all_sent, as_keeper, box, join, more, save, score_round, type_in

SHARES = 4
# A made-up link shows the page of errors, which must pass too. So does the computer's own page,
# to a browser without its key.
NOT_OK = dict.fromkeys(
    ["join.by_link", "seats.invited", "seats.move_here", "computer.by_key", "computer.page"], 404
) | dict.fromkeys(["first_group.welcome", "tunnel.page", "tunnel.arrive"], 404)


def test_every_address_answers(app, group, keeper):
    answers = {
        rule.endpoint: keeper.get(address, follow_redirects=True).status_code
        for rule, address in addresses(app, furnish(group))
        if "GET" in rule.methods and not address.endswith((".pdf", "/card"))
    }
    assert {endpoint: status for endpoint, status in answers.items() if status != 200} == NOT_OK


@pytest.mark.parametrize("share", range(SHARES))
def test_every_page_is_accessible_and_fits(app, group, keeper, server, open_phone, share):
    page = as_keeper(open_phone, server, group)
    checked = 0
    for rule, address in addresses(app, furnish(group))[share::SHARES]:
        if is_a_page(keeper, rule, address):
            assert page.goto(server.url + address).status == NOT_OK.get(rule.endpoint, 200), address
            check_page(page)
            checked += 1
    assert checked


def test_the_game_s_page_is_accessible_in_every_state(server, open_phone, group):
    game = new_game(group)
    page, other = (join(open_phone, server, game) for _ in range(2))
    check_page(page)
    page.locator("#score").tap()
    save(page)
    check_page(page)  # The question.
    page.get_by_role("button", name="Go on counting").tap()
    more(page, "lines.clean")
    box(page, "lines.out").check()
    page.locator("#warnings .notice").wait_for()
    type_in(page, "adjust", "many")
    check_page(page)  # A warning, an error and the keys.
    box(page, "adjust").fill("")
    score_round(other, 100, None)
    all_sent(other)
    save(page)
    page.locator("#notices button").first.wait_for()
    check_page(page)  # Two counts to choose between.


def test_typing_replaces_a_figure_on_every_page_that_takes_one(group, server, open_phone):
    night = furnish(group)["night_id"]
    page = as_keeper(open_phone, server, group)
    boxes = {
        f"/nights/{night}/games/1/totals": "#total-1-0",
        f"/groups/{group.id}/paper-game": ".scores input",
    }
    for address, selector in boxes.items():
        page.goto(server.url + address)
        figure = page.locator(selector).first
        figure.fill("100")
        figure.blur()
        figure.tap()
        page.keyboard.type("500")
        assert figure.input_value() == "500"
