"""URL converters that limit the size of the numbers and words in a path."""

from flask import Flask
from werkzeug.routing import BaseConverter, IntegerConverter


class _SmallInteger(IntegerConverter):
    """A number of up to nine digits. A longer one could overflow a database column."""

    regex = "[0-9]{1,9}"


class _PlainWord(BaseConverter):
    """A short part of a path, without the NUL character that PostgreSQL refuses."""

    regex = r"[^/\x00]{1,200}"
    part_isolating = True


def install(app: Flask) -> None:
    app.url_map.converters.update(int=_SmallInteger, default=_PlainWord)
