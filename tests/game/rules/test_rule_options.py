"""Rules that only some tables have: what they score, and what is still warned about."""

import pytest

from scorekeeper.game.archive.story import story_of
from scorekeeper.game.cards import card_rows
from scorekeeper.game.options import with_options
from scorekeeper.game.presets import PRESETS, as_built_in, preset
from scorekeeper.game.price_list import deal_reminder, price_list
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import round_points
from scorekeeper.game.short_game import short_game
from scorekeeper.game.standings import score_game
from scorekeeper.game.table import Sheet, Side
from scorekeeper.game.tally import Tally
from scorekeeper.printing.grid import grid_of
from scorekeeper.refusal import Refusal
from tests.game.house_rules import STANDARD, house, row
from tests.printing.rule_sets import changed

OUTSIDE_BOOKS = house(scoring={"cards_in_books": False})
FORGIVING = house(scoring={"leftovers_if_out": False})
TOGETHER = house(scoring={"books_extra": {"needs": {"books": 3}, "points": 333}})
MORE_IF_OUT = changed({"lines.3.points_if_out": [202, 300]})
THREES = house(row("threes", "book", 1000, threes="black"), cards={"black3": 100})
BY_PLAYERS = changed(
    {
        "going_out.books_by_players": {"2": {"clean": 1}, "8": [{"books": 5}, {"books": 6}]},
        "play.decks_by_players": {"2": 2, "6": 12},
    }
)


def codes(rules, tally, players=(2, 2)):
    rounds = [[tally, *[None] * (len(players) - 1)]]
    return [warning.code for warning in score_game(rules, players, rounds).warnings(1, 0)]


@pytest.mark.parametrize("left", [60, {"joker": 1, "K": 1}])
def test_only_the_side_that_goes_out_is_forgiven_its_leftovers(left):
    assert round_points(FORGIVING, Tally({"out": 1}, 200, left), 1) == 100 + 200
    assert round_points(FORGIVING, Tally({"out": 0}, 200, left), 1) == 200 - 60


def test_a_row_has_its_other_points_only_for_the_side_that_goes_out():
    out, not_out = (Tally({"red3": 2, "out": n}, 100) for n in (1, 0))
    assert [round_points(MORE_IF_OUT, out, n) for n in (1, 2)] == [404 + 200, 600 + 200]
    assert round_points(MORE_IF_OUT, not_out, 1) == 200 + 100


def test_the_extra_for_books_together_is_added_once():
    points = [round_points(TOGETHER, Tally({"clean": 1, "dirty": n}), 1) for n in (1, 2, 5)]
    assert points == [800, 1100 + 333, 2000 + 333]
    assert round_points(TOGETHER, Tally(1433), 1) == 1433


def test_the_extra_has_a_row_of_its_own_on_the_sheet_and_in_the_story():
    game = score_game(TOGETHER, [2, 2], [[Tally({"clean": 3}), Tally({"clean": 2})]])
    sheet = Sheet((Side(), Side()), game)
    rows = {each.label: each.cells for each in grid_of(sheet, [1], [0, 1], for_pen=True).rows}
    assert [cell.points for cell in rows["Extra for 3 books"]] == ["333", ""]
    assert ("Extra for 3 books", (333, 0)) in [(s.label, s.points) for s in story_of(sheet).sources]


def test_a_single_tie_break_ends_the_game_though_it_is_still_level():
    level = [[Tally(total=100)] * 2]
    rules = house(end={"rounds": 2, "tie": "one-extra-round"})
    assert [score_game(rules, [2, 2], level * n).winners for n in (2, 3)] == [(), (0, 1)]
    to_a_target = house(end={"target": 200, "tie": "one-extra-round"})
    assert [score_game(to_a_target, [2, 2], level * n).finished for n in (2, 3)] == [False, True]


# Each count is right under the rule, and warned without it.
@pytest.mark.parametrize(
    ("rules", "tally"),
    [
        (OUTSIDE_BOOKS, Tally({"clean": 2, "dirty": 1})),
        (OUTSIDE_BOOKS, Tally({"wild": 1}, {"5": 3})),
        (OUTSIDE_BOOKS, Tally(2600, 15)),
        (OUTSIDE_BOOKS, Tally({"clean": 1}, left={"K": 2})),
        (changed({"minimum.books_count": True}), Tally({"clean": 1}, {"5": 7})),
        (TOGETHER, Tally(1500 + 333, 210)),
        (MORE_IF_OUT, Tally(1600 + 100 + 202, 400)),
        (
            changed({"play.max_wilds": None, "play.wild_ratio": "more"}),
            Tally({"dirty": 1}, {"K": 4, "joker": 3}),
        ),
    ],
)
def test_a_count_that_the_rule_allows_is_not_warned_about(rules, tally):
    assert codes(rules, tally) == []
    assert codes(STANDARD, tally) != []


def test_cards_from_books_are_noticed_where_only_open_melds_count():
    assert codes(OUTSIDE_BOOKS, Tally({"clean": 1}, {"5": 24})) == []
    assert codes(OUTSIDE_BOOKS, Tally({"clean": 1}, {"5": 25})) == ["too-many-cards"]
    assert codes(OUTSIDE_BOOKS, Tally(melded={"5": 3})) == ["under-minimum"]


def test_a_ratio_alone_limits_the_wilds_in_a_book():
    book = Tally({"dirty": 1}, {"K": 3, "joker": 4})
    assert codes(house(play={"max_wilds": None, "wild_ratio": "more"}), book) != []
    assert codes(house(play={"max_wilds": None, "wild_ratio": "any"}), book) == []


def test_the_threes_of_a_book_of_threes_are_counted_on_the_table_and_no_others():
    usual = [each.label for each in card_rows(THREES, "melded") if each.usual]
    assert usual[0] == "Black threes"
    assert codes(THREES, Tally({"threes": 1}, {"black3": 7})) == []
    assert round_points(THREES, Tally({"threes": 1}, {"black3": 7}), 1) == 1000 + 700
    assert codes(THREES, Tally(melded={"red3": 3})) == ["threes-melded"]


def test_red_threes_that_are_laid_down_make_no_book():
    with pytest.raises(Refusal, match="laid down"):
        house(row("threes", "book", 1000, threes="red"))
    assert house(row("threes", "book", 1000, threes="red"), base="basic").threes_in_books == (
        "red3",
    )


def test_going_out_is_checked_for_the_size_of_the_table():
    out = Tally({"clean": 1, "out": 1}, 70)
    tables = [(1, 1), (2, 2), (2, 2, 2, 2), (0, 0)]
    short = ["out-short-of-books"]
    assert [codes(BY_PLAYERS, out, players) for players in tables] == [[], short, short, []]
    assert price_list(BY_PLAYERS, 8)["goOut"] == ["To go out: 5 books.", "To go out: 6 books."]


def test_decks_follow_the_size_of_the_table_and_an_unknown_one_has_the_most():
    def warned(jokers, players):
        return bool(codes(BY_PLAYERS, Tally(melded=90, left={"joker": jokers}), players))

    assert [warned(n, (1, 1)) for n in (4, 5)] == [False, True]
    assert [warned(n, (4, 4)) for n in (18, 19)] == [False, True]
    assert [warned(n, (0, 0)) for n in (24, 25)] == [False, True]
    assert deal_reminder(BY_PLAYERS, 6).startswith("Shuffle 12 decks")
    assert "decks" not in deal_reminder(BY_PLAYERS, 0)


def test_a_short_game_and_a_games_options_carry_the_new_figures():
    assert short_game(MORE_IF_OUT, 1, 2).line("red3").points_if_out == (300,)
    assert short_game(BY_PLAYERS, 1, 2).for_players(8).books_to_go_out(1) == {"books": 6}
    chosen = with_options(BY_PLAYERS, {"books": "1+1"})
    assert chosen.for_players(8).books_to_go_out(1) == {"clean": 1, "dirty": 1}


def test_rules_that_score_differently_are_not_compared():
    keys = {r.scoring_key for r in (STANDARD, OUTSIDE_BOOKS, FORGIVING, TOGETHER, MORE_IF_OUT)}
    assert len(keys) == 5
    assert house(scoring={"cards_in_books": True}).scoring_key == STANDARD.scoring_key


# As the first release worked them out, and stored them with its games.
RELEASED_KEYS = {
    "standard": "6c9d624c5fe7dfbf",
    "basic": "081d1a33cedc3a09",
    "costly-threes": "1c26942df6c7a753",
    "progressive": "3c5d3935db575cf3",
    "hand-knee-foot": "5a34ab5ae5dc0cd4",
}


@pytest.mark.parametrize("name", PRESETS)
def test_the_first_releases_copy_of_a_built_in_set_is_still_that_set(name):
    data = preset(name).as_data()
    del data["minimum"]["books_count"], data["going_out"]["needs_discard"]
    del data["play"]["wild_ratio"], data["play"]["pickup_before_meld"], data["play"]["foot_waits"]
    assert as_built_in(Rules.model_validate(data)) == preset(name)
    assert preset(name).scoring_key == RELEASED_KEYS[name]
    data["play"]["hand"] += 1
    assert as_built_in(Rules.model_validate(data)) == Rules.model_validate(data)
