"""The built-in rule sets: the rules files in this folder."""

import tomllib
from functools import cache
from importlib.resources import files

from scorekeeper.game.rules import Rules
from scorekeeper.refusal import Refusal, not_one_of

PRESETS = ("standard", "basic", "costly-threes", "progressive", "hand-knee-foot")


@cache
def preset(name: str) -> Rules:
    if name not in PRESETS:
        raise Refusal(not_one_of(name, PRESETS), "rules")
    text = files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8")
    return Rules.model_validate(tomllib.loads(text))
