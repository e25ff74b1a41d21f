"""Finds the rules for the games in one of our own exports, when it is imported."""

import hashlib
from functools import lru_cache

from scorekeeper.exchange.spreadsheet.found import FoundGame
from scorekeeper.game.files.game_file import read_json
from scorekeeper.game.files.rules_data import rules_from_data
from scorekeeper.game.names import name_key
from scorekeeper.game.presets import preset
from scorekeeper.game.rules import Rules
from scorekeeper.refusal import Refusal


@lru_cache(maxsize=256)
def _carried(text: str) -> Rules | None:
    try:
        return rules_from_data(read_json(text.encode())) if text else None
    except Refusal:
        return None


def own_rules(game: FoundGame, named: dict[str, Rules]) -> Rules | None:
    """Returns the rules of an exported game, or None if they are unknown.

    Uses the house rules written in the export, or else looks up the rule set's name in `named`.
    """
    if not game.rules:
        return None
    alike = (rules for name, rules in named.items() if name_key(name) == name_key(game.rules))
    return _carried(game.house_rules) or named.get(game.rules) or next(alike, None)


@lru_cache(maxsize=256)
def stand_in(name: str) -> Rules:
    """Makes placeholder rules for games whose rules are known only by name.

    Statistics compare games whose rules have the same scoring lines. The placeholder gets an extra
    line derived from `name`, so its games are not compared with games under other rules.
    """
    data = preset("standard").as_data()
    key = f"other{hashlib.sha256(name_key(name).encode()).hexdigest()[:8]}"
    other = {"key": key, "label": "Other points", "kind": "count", "points": 1}
    return rules_from_data(data | {"name": name, "lines": [*data["lines"], other]})
