"""The built-in rule sets, which are read from the TOML files in this folder."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from scorekeeper.game.names import name_key
from scorekeeper.game.rules import Rules
from scorekeeper.refusal import Refusal, not_one_of

PRESETS = ("standard", "basic", "costly-threes", "progressive", "hand-knee-foot")
# Games from the first release hold copies of the built-in sets that lack these keys.
_STATED_LATER = {
    "minimum": {"books_count"},
    "going_out": {"needs_discard"},
    "play": {"wild_ratio", "pickup_before_meld", "foot_waits"},
}


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def preset(name: str) -> Rules:
    """Returns the built-in rule set with this name, such as "standard"."""
    if name not in PRESETS:
        raise Refusal(not_one_of(name, PRESETS), "rules")
    own, standard = _read(name), _read("standard")
    merged = {key: standard[key] | own.get(key, {}) for key in ("cards", "play")}
    return Rules.model_validate(own | merged)


def built_in_called(name: str) -> Rules | None:
    return next((r for r in map(preset, PRESETS) if name_key(r.name) == name_key(name)), None)


def as_built_in(rules: Rules) -> Rules:
    """Returns the current built-in rule set if `rules` is an earlier release's copy of it.

    Any other rule set is returned unchanged.
    """
    if rules.play.wild_ratio or not (built_in := built_in_called(rules.name)):
        return rules
    earlier = Rules.model_validate(built_in.model_dump(exclude=_STATED_LATER))
    return built_in if rules == earlier else rules
