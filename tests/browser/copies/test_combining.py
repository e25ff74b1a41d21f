"""Combining two groups that hold the same game with different counts."""

from playwright.sync_api import expect

from scorekeeper.store import links
from scorekeeper.store.database import db
from scorekeeper.store.groups import add_group
from tests.fixtures.apps import new_game, totals
from tests.fixtures.browsers import check_page
from tests.fixtures.copies import add_copy, copy_of, count, games_of
from tests.fixtures.everything import PAIRS


def test_the_first_question_is_in_sight_and_its_answer_is_kept(group, server, open_phone):
    game = new_game(group, totals((1695, 850)), PAIRS)
    add_copy(other := add_group("The Wednesday Afternoon Card Club"), copy_of(group))
    count(game, 1, 0, 1795)
    count(games_of(other)[0], 1, 0, 1895)
    page = open_phone(f"{server.url}/j/{links.keeper_link(other).token}")
    page.goto(f"{server.url}/j/{links.keeper_link(group).token}")
    page.goto(f"{server.url}/groups/{group.id}/fold")
    page.get_by_role("button", name="Combine them").tap()
    answer = page.get_by_role("radio", name="The Wednesday Afternoon Card Club: 1,895")
    expect(answer).to_be_in_viewport()
    check_page(page)
    answer.check()
    page.get_by_role("button", name="Combine them").tap()
    expect(page.get_by_text("Combined with The Wednesday")).to_be_visible()
    db.session.rollback()
    assert [each.totals for each in games_of(group)] == [[1895, 850]]
