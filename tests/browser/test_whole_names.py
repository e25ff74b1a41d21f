"""Names and figures stay whole in the states that `furnish` lacks, and the check can fail."""

from datetime import date

from scorekeeper.game.description import Description, counts_in
from scorekeeper.game.presets import preset
from scorekeeper.game.table import Side
from scorekeeper.store.scoring.games import add_games
from tests.fixtures.apps import new_game, totals
from tests.fixtures.browsers import check_page
from tests.fixtures.cut_text import cut_text
from tests.fixtures.everything import CLUB, PAIRS, addresses, furnish, is_a_page
from tests.fixtures.playing import as_keeper


def test_the_check_notices_a_split_figure_and_a_hidden_name(open_phone):
    page = open_phone()
    page.set_content(
        '<p style="width:3ch;overflow-wrap:anywhere">12,450</p><p>Dorothy 774</p>'
        '<p style="width:4ch;overflow:auto">Margaret</p>'
    )
    found = {each.partition(" in ")[0].partition(", ")[2] for each in cut_text(page)}
    assert found == {"split: “12,450”", "hidden: “Margaret”"}


def test_a_long_surname_is_whole_on_every_page(app, group, keeper, server, open_phone):
    # Everyone has it, so that it is in every place where a name can be, such as the podium.
    things = furnish(group, tuple(f"{name} Vandenberghe" for name in CLUB))
    page, cut = as_keeper(open_phone, server, group), {}
    for rule, address in addresses(app, things):
        if is_a_page(keeper, rule, address):
            page.goto(server.url + address)
            cut[rule.endpoint] = cut_text(page)
    assert {"nights.standings", "leaderboard.index", "menu.seats"} <= cut.keys()
    assert {endpoint: words for endpoint, words in cut.items() if words} == {}


def test_a_long_history_and_a_full_table_fit_a_phone(group, server, open_phone):
    game = Description(
        preset("standard"),
        PAIRS,
        counts_in(totals((12450, 11300))),
        played_on=date(2020, 1, 1),
        ended=True,
    )
    add_games(group, [game] * 1000, "Test phone")
    stories = [
        new_game(
            group, totals(*[range(6100, 6100 + sides)] * 4), [Side((n,)) for n in CLUB[:sides]]
        )
        for sides in (3, 6)
    ]
    page = as_keeper(open_phone, server, group)
    boards = [f"/groups/{group.id}/leaderboard?order={order}" for order in ("wins", "rating")]
    for address in boards + [f"/games/{game.id}/story" for game in stories]:
        page.goto(server.url + address)
        assert cut_text(page) == [], address


def test_a_question_is_accessible_and_enter_does_not_answer_it(group, game, server, open_phone):
    page = as_keeper(open_phone, server, group)
    page.goto(f"{server.url}/games/{game.id}/details")
    other = page.context.new_page()
    other.goto(page.url)
    for tab, place in ((other, "Margaret's lake house"), (page, "Home")):
        tab.fill("#place", place)
        tab.get_by_role("button", name="Save", exact=True).tap()
        tab.wait_for_selector(".notice")
    check_page(page)
    page.press("#place", "Enter")
    page.get_by_role("button", name="Keep that change").tap()
    page.wait_for_url("**/story")
    assert "Margaret's lake house" in page.inner_text("main")
