import pytest

from scorekeeper.game.tally import Tally, read_tally
from scorekeeper.refusal import Refusal
from tests.game.house_rules import STANDARD


@pytest.mark.parametrize(
    ("data", "tally"),
    [
        ({}, Tally()),
        ({"left": -65}, Tally(left=65)),
        ({"lines": -200, "adjust": -5}, Tally(lines=-200, adjust=-5)),
        ({"lines": {"out": True, "clean": 2.0}}, Tally({"out": 1, "clean": 2})),
        ({"Lines": {"OUT": True}, "melded": {"k": 4}}, Tally({"out": 1}, {"K": 4})),
        ({"total": 0, "left": None}, Tally(total=0)),
    ],
)
def test_a_tally_is_read(data, tally):
    assert read_tally(data, STANDARD) == tally


@pytest.mark.parametrize(
    ("data", "field", "cause"),
    [
        ([], "", "is an object"),
        ({"meld": 5}, "meld", 'Did you mean "melded"'),
        ({"lines": {"durty": 1}}, "lines.durty", 'Did you mean "dirty"'),
        ({"lines": {"clean": 1000}}, "lines.clean", "more than 999"),
        ({"lines": {"clean": True}}, "lines.clean", "whole number"),
        ({"lines": {"out": 2}}, "lines.out", "yes or no"),
        ({"melded": {"K": -1}}, "melded.K", "negative"),
        ({"melded": {"K": 1, "k": 2}}, "melded.K", "twice"),
        ({"melded": -5}, "melded", "negative"),
        ({"left": "120"}, "left", "without quotes"),
        ({"melded": ["K", "K"]}, "melded", "object of counts"),
        ({"left": 2.5}, "left", "whole number"),
        ({"total": 1_000_000}, "total", "more than 999,999"),
        ({"total": 5, "adjust": 5}, "total", "nothing can go with it"),
        ({"cards": 5, "left": 5}, "cards", "in place of both"),
    ],
)
def test_a_malformed_tally_is_refused_at_its_field(data, field, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        read_tally(data, STANDARD)
    assert refusal.value.field == field


def test_noughts_make_no_difference_but_a_net_figure_of_nought_does():
    assert Tally({"clean": 1, "dirty": 0}, {}, 0).same_as(Tally({"clean": 1}))
    assert not Tally({"red3": 1}, cards=0).same_as(Tally({"red3": 1}))
