import pytest

from scorekeeper.game.names import name_key, tidy_name, tidy_note
from scorekeeper.game.presets import preset
from scorekeeper.game.words import cards_of, counted, figure, listed, thresholds_in_words
from scorekeeper.refusal import Refusal


def test_figures_have_commas_and_a_real_minus():
    assert [figure(v) for v in (0, -12_345, "a book")] == ["0", "−12,345", "a book"]


def test_lists_read_as_a_sentence():
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


@pytest.mark.parametrize(
    ("count", "label", "words"),
    [
        (1, "Clean books", "1 clean book"),
        (0, "Clean books", "0 clean books"),
        (1, "Books of threes", "1 book of threes"),
        (1, "Grandma's runs", "1 Grandma's run"),
        (2, "純正", "2 純正"),
    ],
)
def test_a_count_agrees_with_its_label(count, label, words):
    assert counted(count, label) == words


def test_a_count_of_cards_names_its_row():
    assert cards_of(30, "Aces, twos") == "30 aces and twos"
    assert cards_of(36, "8 to king") == "36 cards of 8 to king"


@pytest.mark.parametrize(
    ("thresholds", "words"),
    [
        ({"clean": 3, "dirty": 1}, "3 clean and 1 dirty book"),
        ({"wild": 1, "fives": 2}, "1 wild book and 2 books of fives"),
        ({"clean": 1, "dirty": 2, "fives": 1}, "1 clean book, 2 dirty books and 1 book of fives"),
        ({"clean": 1, "books": 3}, "1 clean book and 3 books in all"),
        ({"melded": 1, "out": 1}, 'a meld and "Went out"'),
    ],
)
def test_thresholds_are_said_in_the_tables_words(thresholds, words):
    assert thresholds_in_words(preset("hand-knee-foot"), thresholds) == words


def test_names_are_one_line_and_notes_keep_theirs():
    assert tidy_name("  Mary\n Zoe\u0308 ") == "Mary Zoë"
    assert tidy_note(" Tea  first.\r\n\r\nThen cards. ") == "Tea first.\n\nThen cards."


def test_case_makes_no_new_name_but_an_accent_does():
    assert name_key(" JOSÉ") == name_key("José") != name_key("Jose")


@pytest.mark.parametrize("name", ["x" * 61, "a\0b", "a\ud800"], ids=["long", "nul", "surrogate"])
def test_a_name_that_cannot_be_kept_is_refused(name):
    with pytest.raises(Refusal) as refusal:
        tidy_name(name, "who")
    assert refusal.value.field == "who"
