"""Builds a kit: one rule set as JSON, with everything that the browser needs to score a game."""

import json
from functools import lru_cache
from typing import Any

from flask import current_app

from scorekeeper.game.price_list import deal_reminder, price_list
from scorekeeper.game.rules import Rules
from scorekeeper.game.tracker import tracker_list
from scorekeeper.limits import MAX_RULE_SETS, MAX_SEATS, MIN_SIDES
from scorekeeper.store.rules.stored_rules import rules_from_text, rules_to_text
from scorekeeper.store.scoring.hidden_counts import form_mark
from scorekeeper.web.learning.how_to_play import lesson_of
from scorekeeper.web.questions import digest


def kit_of(rules: Rules) -> dict[str, Any]:
    """Returns the kit for these rules. It is cached and shared, so don't change it."""
    return _kit(rules_to_text(rules))


def kit_digest(rules: Rules) -> str:
    """Returns a hash of the rules, which phones use as the key of their kit."""
    # Sorted, because rules that have been to a phone come back with their keys in another order.
    return digest(json.dumps(rules.as_data(), sort_keys=True), length=12)


@lru_cache(maxsize=2 * MAX_RULE_SETS)
def _kit(rules_text: str) -> dict[str, Any]:
    rules = rules_from_text(rules_text)
    # Rendered without the request, so that nothing of a visitor's gets into the cache.
    lesson = current_app.jinja_env.get_template("learning/lesson.html").render(lesson_of(rules))
    kit = {
        "digest": kit_digest(rules),
        "name": rules.name,
        "rules": rules.as_data(),
        "form": form_mark(rules),
        "tables": _prices_by_players(rules),
        "lesson": lesson,
    }
    # The digest depends on the rules alone. The stamp also changes if an upgrade alters the kit.
    return kit | {"stamp": digest(json.dumps(kit), length=12)}


def _prices_by_players(rules: Rules) -> dict[int, dict[str, Any]]:
    """Returns the point values and related data for each number of players.

    To save space, each entry has only the keys that differ from those for one player fewer.
    """
    tables: dict[int, dict[str, Any]] = {}
    before: dict[str, Any] = {}
    for seated in range(MIN_SIDES, MAX_SEATS + 1):
        prices = price_list(rules, seated) | {
            "tracker": tracker_list(rules.for_players(seated)),
            "deal": deal_reminder(rules, seated),
        }
        tables[seated] = {key: value for key, value in prices.items() if before.get(key) != value}
        before = prices
    return tables
