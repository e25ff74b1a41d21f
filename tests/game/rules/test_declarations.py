"""What follows from a rule's declaration. These tests take in each new rule by themselves."""

import pytest

from scorekeeper.game.editing.differences import differences
from scorekeeper.game.files.rules_file import read_rules, write_rules
from scorekeeper.game.presets import preset
from scorekeeper.game.rulebook.chapters import chapters
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.declarations import Custom, declarations_in
from scorekeeper.game.rules.rule_set import DECLARED
from tests.game.editing.any_rules import values_of
from tests.game.house_rules import STANDARD
from tests.web.rules.pages import edit, save

SIMPLE = [key for key, rule in DECLARED.items() if not isinstance(rule, Custom)]


def with_each_value(key):
    rule = DECLARED[key]
    for value in values_of(rule):
        # The standard rules lay red threes down singly, so they are never melded.
        data = preset("basic" if key == "melded_red3" else "standard").as_data()
        data.setdefault(rule.section, {})[key] = value
        yield Rules.model_validate(data | {"name": f"With {value}"})


def test_every_field_is_declared_under_a_name_of_its_own():
    sections = {type(getattr(STANDARD, rule.section)) for rule in DECLARED.values()}
    assert sum(len(declarations_in(section)) for section in sections) == len(DECLARED)
    fields = {key for section in sections for key in section.model_fields}
    assert fields - set(DECLARED) == {"by_round", "by_score", "books", "books_by_players", "target"}


@pytest.mark.parametrize("key", SIMPLE)
def test_each_value_reaches_the_file_the_differences_and_the_rule_book(key):
    first, *others = with_each_value(key)
    for rules in others:
        assert read_rules(write_rules(rules).encode()) == rules
        assert [each.topic for each in differences(rules, first)] == [DECLARED[key].label]
        assert chapters(rules) != chapters(first)
        assert (rules.scoring_key != first.scoring_key) == (DECLARED[key].section == "scoring")


@pytest.mark.parametrize("key", SIMPLE)
def test_the_editor_shows_each_rule_and_keeps_its_value(keeper, group, key):
    *_, rules = with_each_value(key)
    page = edit(keeper, group, rules)
    if key.endswith("_by_players"):
        page = page.press("players")
        assert f"players-2-{key.removesuffix('_by_players')}" in page.names
        page = page.press("Done")
    else:
        assert {key, f"no-{key}"} & page.names
    assert save(page, group) == rules
