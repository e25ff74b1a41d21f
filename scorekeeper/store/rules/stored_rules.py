"""Converts rules to and from the JSON text that the database holds."""

import json
from functools import lru_cache

from scorekeeper.game.presets import as_built_in
from scorekeeper.game.rules import Rules


def rules_to_text(rules: Rules) -> str:
    return json.dumps(rules.as_data(), ensure_ascii=False, separators=(",", ":"))


@lru_cache(maxsize=256)
def rules_from_text(text: str) -> Rules:
    return as_built_in(Rules.model_validate(json.loads(text)))
