"""Answers 304 to a poll that finds nothing new, without running its view.

Every open game and playing table polls once a second, and nearly always nothing has changed. One
query here costs a fraction of what the view does. Any other answer is left to the view.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.test import create_environ

from scorekeeper.store import links
from scorekeeper.store.database import Unwritable, db
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing import tables
from scorekeeper.web import visitor

_PATH = re.compile(r"/api/games/(?P<game>\w+)|/api/tables/(\w+)|/play/tables/(\w+)/part", re.ASCII)
_TAG = re.compile(r'W/"([A-Za-z0-9]+)-([0-9]{1,9})"')
# Headers are cut to this length to limit the cache's memory. A real cookie is half as long at most.
_LONGEST_HEADER = 8192


def game_tag(game: Game) -> str:
    """Returns the game's ETag. static/scoring/live.js builds the same one."""
    return f"{game.id}-{game.version}"


def table_tag(table: PlayingTable) -> str:
    """Returns a playing table's ETag, made of its invitation token and its version.

    A poll that sends the token back proves that the visitor may watch the table.
    """
    return f"{table.invite}-{table.version}"


def install(app: Flask) -> None:
    full_app = app.wsgi_app
    with app.app_context():
        engine = db.engine

    @lru_cache(maxsize=512)
    def tokens_in(cookie: str, authorization: str) -> list[str]:
        """Returns the link tokens in these headers. Cached, since decoding a cookie is slow."""
        sent = {"HTTP_COOKIE": cookie, "HTTP_AUTHORIZATION": authorization}
        with app.request_context(create_environ("/api/", environ_overrides=sent)):
            return visitor.tokens()

    def is_unchanged(environ: WSGIEnvironment) -> bool:
        tag = _TAG.fullmatch(environ.get("HTTP_IF_NONE_MATCH", ""))
        if not tag or not (path := _PATH.fullmatch(environ["PATH_INFO"])):
            return False
        name, version = tag[1], int(tag[2])
        if not path["game"]:
            return tables.is_unchanged(engine, path[2] or path[3], name, version)
        sent = (environ.get(f"HTTP_{each}", "") for each in ("COOKIE", "AUTHORIZATION"))
        tokens = tokens_in(*(header[:_LONGEST_HEADER] for header in sent))
        return name == path["game"] and links.is_unchanged(engine, tokens, name, version)

    def answer(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        # If the database fails, the view will meet the same fault and explain it.
        with suppress(SQLAlchemyError, Unwritable):
            if environ["REQUEST_METHOD"] == "GET" and is_unchanged(environ):
                start("304 Not Modified", [("ETag", environ["HTTP_IF_NONE_MATCH"])])
                return []
        return full_app(environ, start)

    app.wsgi_app = answer  # type: ignore[assignment, method-assign]
