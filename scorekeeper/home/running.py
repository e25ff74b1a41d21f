"""Detects a running server, so that starting Scorekeeper again opens that server's page."""

import json
import os
import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from scorekeeper.settings import Settings

# A server that restarts itself passes its key on in this variable, so open pages keep working.
RESTART_KEY = "SCOREKEEPER_RESTART_KEY"
# What an unattended server logs while another has its port.
WAITING = "Waiting for the port to be free."


def is_restart() -> bool:
    return RESTART_KEY in os.environ


def _key_file(settings: Settings) -> Path:
    return settings.data / f"running-{settings.port}.json"


def _own_host(listening_on: str) -> str:
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(listening_on, listening_on)


def page_address(listening_on: str, port: int, key: str) -> str:
    host = _own_host(listening_on)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/computer/{key}"


@contextmanager
def noted_as_running(settings: Settings, listening_on: str) -> Iterator[str]:
    """Yields the secret key in the URL /computer/KEY, and stores it in a file during the block.

    `running_page` reads that file when Scorekeeper is started again. On a hosted server, this
    yields "" and writes nothing.
    """
    if settings.is_host:
        yield ""
        return
    key, note = os.environ.get(RESTART_KEY) or secrets.token_urlsafe(18), _key_file(settings)
    with suppress(OSError):
        note.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with os.fdopen(os.open(note, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            json.dump({"host": _own_host(listening_on), "key": key}, file)
    try:
        yield key
    finally:
        with suppress(OSError):
            note.unlink()


def running_page(settings: Settings) -> str | None:
    """Returns the /computer/KEY URL of the server running on this data folder, or None."""
    with suppress(OSError, ValueError, KeyError, HTTPException):
        noted = json.loads(_key_file(settings).read_text())
        with closing(HTTPConnection(noted["host"], settings.port, timeout=20)) as server:
            server.request("GET", f"/computer/{noted['key']}")
            # 503 means that its database was lost just now. The page will soon offer a copy.
            if server.getresponse().status in (200, 303, 503):
                return page_address(noted["host"], settings.port, noted["key"])
    return None
