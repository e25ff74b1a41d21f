"""How addresses are matched and built."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from flask import Flask
from werkzeug.routing import IntegerConverter, Rule, UnicodeConverter


class _SmallInteger(IntegerConverter):
    """A longer number would overflow a database column."""

    regex = "[0-9]{1,9}"


class _PlainWord(UnicodeConverter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.regex = r"[^/\x00]{1,200}"


class _RuleBuiltOnUse(Rule):
    """Werkzeug compiles two functions for every route at start, though few are ever called."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        compiled = cache(partial(super()._compile_builder, append_unknown))
        return lambda *values, **named: compiled()(*values, **named)


def install(app: Flask) -> None:
    app.url_rule_class = _RuleBuiltOnUse
    app.url_map.converters.update(int=_SmallInteger, default=_PlainWord)
