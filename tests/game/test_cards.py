from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.game.cards import IN_A_DECK, card_rows
from scorekeeper.game.presets import preset
from scorekeeper.game.rules import RANKS
from tests.game.house_rules import STANDARD, house


def shown(rules, section):
    return [(row.label, row.value) for row in card_rows(rules, section) if row.usual]


def test_a_deck_has_54_cards():
    assert sum(IN_A_DECK.values()) == 54


def test_threes_are_named_only_among_the_leftovers():
    shared = [("Jokers", 50), ("Aces, twos", 20), ("8 to king", 10)]
    assert shown(STANDARD, "melded") == [*shared, ("4 to 7", 5)]
    assert shown(STANDARD, "left") == [("Red threes", 100), *shared, ("4 to 7, black 3", 5)]


def test_rows_follow_the_values():
    rules = house(cards={"8": 5, "9": 5, "A": 15})
    assert shown(rules, "melded")[1:] == [
        ("Twos", 20),
        ("Aces", 15),
        ("10 to king", 10),
        ("4 to 9", 5),
    ]


def test_red_threes_keep_their_own_row_at_the_value_of_another():
    assert shown(house(cards={"red3": 50}), "left")[:2] == [("Red threes", 50), ("Jokers", 50)]


def test_a_leftover_that_costs_nothing_is_not_asked_for():
    assert "Red threes" not in dict(shown(preset("basic"), "left"))


@given(st.fixed_dictionaries(dict.fromkeys(RANKS, st.sampled_from([0, 5, 10, 20]))))
def test_every_rank_is_in_one_row_of_its_value(cards):
    rows = card_rows(house(cards=cards), "left")
    assert sorted((rank, row.value) for row in rows for rank in row.ranks) == sorted(cards.items())
    assert all(row.key in row.ranks for row in rows)
    assert len({row.label for row in rows}) == len(rows)
