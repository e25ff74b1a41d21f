"""The extra for so many books of chosen kinds together."""

import pytest

from scorekeeper.game.editing.rows import effects_of_removing, remove_row
from scorekeeper.game.editing.sample import sample_round
from scorekeeper.game.editing.unworkable import unworkable
from scorekeeper.game.files.rules_file import read_rules, write_rules
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import books_extra_label, score_items
from scorekeeper.game.tally import Tally
from scorekeeper.refusal import Refusal
from tests.game.house_rules import house


def extra(kinds=("clean", "dirty"), **needs):
    terms = {"needs": needs or {"books": 5}, "kinds": kinds, "points": 700}
    return house(scoring={"books_extra": terms})


def earned(items):
    return [item.points for item in items if item.key == "books"]


@pytest.mark.parametrize(
    ("books", "points"),
    [
        ({"clean": 5}, [700]),
        ({"clean": 1, "dirty": 4}, [700]),
        ({"clean": 6, "dirty": 6}, [700]),
        ({"clean": 2, "dirty": 2, "wild": 3}, []),
    ],
)
def test_only_the_chosen_kinds_count_in_any_mix(books, points):
    assert earned(score_items(extra(), Tally(books), 1)) == points


def test_the_label_names_the_kinds():
    assert books_extra_label(extra()) == "Extra for 5 books (clean or dirty)"
    both = books_extra_label(extra(books=5, wild=1))
    assert both == "Extra for 1 wild book and 5 books in all (clean or dirty)"


def test_the_kinds_are_read_in_any_order_and_spelling():
    rules = extra([" Dirty", "CLEAN", "dirty"])
    assert rules == extra() == read_rules(write_rules(rules).encode())
    assert rules.scoring_key != extra(["clean"]).scoring_key != extra(None).scoring_key


@pytest.mark.parametrize(
    ("kinds", "needs", "words"),
    [
        (["clean", "drity"], {}, "drity"),
        (["red3"], {}, "“Red threes” is not a kind of book"),
        ([], {}, "at least one"),
        ("clean", {}, "Use a list of keys"),
        ([7], {}, "words in quotes"),
        (["clean"], {"wild": 1}, "Say how many"),
    ],
)
def test_kinds_that_make_no_sense_are_refused(kinds, needs, words):
    with pytest.raises(Refusal, match=words) as refused:
        extra(kinds, **needs)
    assert refused.value.field.startswith("scoring.books_extra.kinds")


def test_more_books_than_the_decks_make_are_questioned():
    (found,) = unworkable(extra(["wild"]))
    assert found.cause == "The extra takes 5 books (wild), but the cards in 5 decks make at most 4."


def test_removing_a_row_takes_it_out_of_the_kinds():
    def without_dirty(rules):
        data = rules.as_data()
        remove_row(data, "dirty")
        said = effects_of_removing(rules, rules.line("dirty"))[-1]
        return Rules.model_validate(data).scoring.books_extra, said

    left, said = without_dirty(extra())
    assert (left.kinds, "no longer takes" in said) == (("clean",), True)
    assert without_dirty(extra(["dirty"])) == (None, "The extra for books together is gone.")


def test_the_editors_sample_round_earns_it():
    assert earned(sample_round(extra(["wild"], books=3)).items) == [700]
