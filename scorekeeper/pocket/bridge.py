"""The app inside the phone. static/pocket/python_worker.js hands it requests, one at a time."""

import hashlib
import json
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any

from jinja2 import ModuleLoader
from werkzeug.test import create_environ, run_wsgi_app
from werkzeug.wrappers import Response

from scorekeeper.app import create_app
from scorekeeper.folders import TEMPLATES
from scorekeeper.game.files.rules_data import rules_from_data
from scorekeeper.settings import Settings
from scorekeeper.store import groups, links
from scorekeeper.store.database import Unwritable, check_before_commits, db
from scorekeeper.store.database_file import connect
from scorekeeper.store.players import players_named
from scorekeeper.store.rules.rule_sets import add_under_free_name

Headers = list[tuple[str, str]]
Answer = tuple[int, Headers, bytes]

_ORIGIN = "http://localhost"


class PhoneFull(Unwritable):
    """Raised when the browser has no room to store a change."""

    def __init__(self) -> None:
        super().__init__("full")
        self.cause = (
            "Nothing was saved, because this phone is full. Your earlier games are safe. "
            "Delete some photos or apps, and try again."
        )
        self.args = (self.cause,)


class Bridge:
    """Passes requests to the Flask app in the phone, and stores the cookies that the app sets.

    `seed` is JSON with the rule sets and players that the edition was built with. `memory` is JSON
    that is stored beside the database: the cookies, and which of the seed's items were added.
    """

    def __init__(self, data: str, memory: str, seed: str) -> None:
        self._memory: dict[str, Any] = {"cookies": {}, "seeded": []} | json.loads(memory)
        self._is_full = False
        self._app = create_app(Settings(data=Path(data), in_phone=True))
        self._app.jinja_env.loader = ModuleLoader(TEMPLATES)
        self._database = connect(self._app.config["SETTINGS"].database_file)
        with self._app.app_context():
            check_before_commits(db.engine, self._check_room)
            self._add_seed(json.loads(seed))
            token = links.keeper_link(groups.usual_group()).token
        if not self._memory["cookies"]:
            self.answer("GET", f"/j/{token}", [], b"")

    def _add_seed(self, seed: dict[str, list[Any]]) -> None:
        """Adds the seed's rule sets and players, each only once, so deleted ones stay deleted."""
        for kind, items in seed.items():
            for item in items:
                digest = hashlib.sha256(json.dumps(item).encode()).hexdigest()[:12]
                if digest in self._memory["seeded"]:
                    continue
                if kind == "rules":
                    add_under_free_name(groups.usual_group(), rules_from_data(item))
                else:
                    players_named(groups.usual_group(), [item])
                self._memory["seeded"].append(digest)

    def _check_room(self) -> None:
        if self._is_full:
            raise PhoneFull

    def answer(
        self, method: str, path: str, headers: Headers, body: bytes, is_full: bool = False
    ) -> Answer:
        """Runs one request. While the phone `is_full`, the app refuses every change."""
        self._is_full = is_full
        cookies = self._memory["cookies"]
        sent = [*headers, ("Cookie", "; ".join(map("=".join, cookies.items())))]
        try:
            environ = create_environ(path, _ORIGIN, method=method, headers=sent, data=body)
            content, status, given = run_wsgi_app(self._app, environ, buffered=True)
        except Exception:  # As on any server, one bad request must not stop the app.
            self._app.logger.exception("%s %s failed", method, path)
            return 500, [("Content-Type", "text/plain")], b"Something went wrong. Go back."
        for header in given.getlist("Set-Cookie"):
            cookies.update((name, each.value) for name, each in SimpleCookie(header).items())
        del given["Set-Cookie"]
        if "Location" in given:
            given["Location"] = given["Location"].removeprefix(_ORIGIN)
        return int(status[:3]), list(given), b"".join(content)

    def not_stored(self, path: str) -> Answer:
        """Returns the answer to a request whose changes the browser would not store."""
        with self._app.request_context(create_environ(path)):
            refusal = self._app.make_response(self._app.handle_user_exception(PhoneFull()))
        assert isinstance(refusal, Response)
        return refusal.status_code, list(refusal.headers), refusal.get_data()

    def checkpoint(self) -> str:
        """Flushes the write-ahead log into the database file, and returns the `memory` JSON."""
        if self._database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise RuntimeError("A transaction was left open, so the database can't be stored.")
        return json.dumps(self._memory)
