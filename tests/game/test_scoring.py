import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.game.rules import RANKS
from scorekeeper.game.scoring import score_items
from scorekeeper.game.tally import Tally
from tests.game.house_rules import STANDARD, house, row


def score(rules=STANDARD, number=1, **parts):
    return sum(item.points for item in score_items(rules, Tally(**parts), number))


def test_a_score_shows_its_arithmetic_in_the_order_a_table_counts():
    tally = Tally({"out": 1, "dirty": 3}, {"5": 9, "joker": 1}, {"A": 2}, adjust=-25)
    assert [(i.label, i.count, i.points) for i in score_items(STANDARD, tally, 1)] == [
        ("Dirty books", 3, 3 * 300),
        ("Went out", 1, 100),
        ("Jokers on the table", 1, 50),
        ("4 to 7 on the table", 9, 9 * 5),
        ("Aces, twos left over", 2, -2 * 20),
        ("Other points", None, -25),
    ]


@pytest.mark.parametrize("name", PRESETS)
def test_each_row_alone_scores_its_own_value(name):
    rules = preset(name)
    for line in rules.lines:
        assert score(rules, lines={line.key: 1}, cards=0) == line.points[0]
    for rank, value in rules.cards.items():
        assert score(rules, melded={rank: 1}) == value
        assert score(rules, left={rank: 1}) == -value


def test_ranks_of_equal_value_are_one_item():
    (item,) = score_items(STANDARD, Tally(melded={"K": 2, "8": 3, "10": 1}), 1)
    assert (item.count, item.points) == (6, 60)


def test_points_stand_in_for_counts():
    assert score(lines=1100, melded=365, left=80) == 1100 + 365 - 80
    assert score(lines={"clean": 1}, cards=-45) == 500 - 45
    assert score(total=-215) == -215
    assert score() == 0


def test_red_threes_count_against_a_side_that_never_melded():
    assert score(lines={"red3": 3}, left=90) == -300 - 90
    assert score(lines={"red3": 3}, melded={"K": 0}) == -300


@pytest.mark.parametrize(
    ("parts", "worth"),
    [({"melded": 60}, 60), ({"melded": {"A": 3}}, 60), ({"cards": -20}, -20), ({"cards": 0}, 0)],
)
def test_melded_points_or_a_net_figure_save_the_red_threes(parts, worth):
    assert score(lines={"red3": 2}, **parts) == 200 + worth


def test_a_book_saves_the_red_threes():
    assert score(lines={"red3": 2, "dirty": 1}) == 200 + 300


def test_an_extra_is_added_once_from_its_count_on():
    rules = house(row("pairs", "count", 10, extra={"at": 3, "points": 70}))
    assert [score(rules, lines={"pairs": n}) for n in (2, 3, 6)] == [20, 30 + 70, 60 + 70]


def test_an_extra_turns_against_the_side_with_its_row():
    assert score(preset("hand-knee-foot"), lines={"red3": 7}) == -(700 + 300)


def test_every_threshold_must_be_met():
    rules = house(row("prize", "flag", 40, against_unless={"clean": 1, "books": 2}))
    assert score(rules, lines={"prize": 1, "clean": 1}) == 500 - 40
    assert score(rules, lines={"prize": 1, "dirty": 2}) == 600 - 40
    assert score(rules, lines={"prize": 1, "clean": 1, "wild": 1}) == 2000 + 40


def test_a_penalty_stays_a_penalty_when_a_threshold_is_missed():
    rules = house(row("misdeal", "count", -50, against_unless={"melded": 1}))
    assert score(rules, lines={"misdeal": 2}) == -100


def test_the_last_value_by_round_repeats():
    rules = house(row("first", "flag", [10, 25]))
    assert [score(rules, number, lines={"first": 1}) for number in (1, 2, 9)] == [10, 25, 25]


def test_a_row_that_the_rules_no_longer_have_scores_nothing():
    assert score(preset("basic"), lines={"wild": 1, "clean": 1}) == 500


@given(*[st.dictionaries(st.sampled_from(RANKS), st.integers(0, 999))] * 2)
def test_counts_and_their_points_score_alike(melded, left):
    up, down = (sum(STANDARD.cards[r] * n for r, n in heap.items()) for heap in (melded, left))
    assert score(melded=melded, left=left) == score(melded=up, left=down) == up - down
