"""The server's background tasks: backups, announcing the .local name and preventing sleep."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import ip_address

from flask import Flask

from scorekeeper.home import network
from scorekeeper.home.awake import Wakefulness, is_game_under_way
from scorekeeper.home.copier import Copier
from scorekeeper.settings import Settings
from scorekeeper.store.database_file import Damaged, DatabaseFile
from scorekeeper.web.addresses import home_address

# The first run waits, so that its imports don't delay the first page.
FIRST_SECONDS = 1
EVERY_SECONDS = 5
STOPPING_SECONDS = 5

_log = logging.getLogger(__name__)


@contextmanager
def repeating(job: Callable[[], None], on_stop: Callable[[], None] | None = None) -> Iterator[None]:
    """Runs `job` every few seconds on its own thread, so that if it hangs nothing else waits."""
    stop = threading.Event()

    def repeat() -> None:
        pause, failed = FIRST_SECONDS, False
        while not stop.wait(pause):
            pause = EVERY_SECONDS
            try:
                job()
                failed = False
            except Exception:
                if not failed:
                    _log.exception("Upkeep failed, and will be tried again.")
                failed = True
        if on_stop:
            on_stop()

    thread = threading.Thread(target=repeat, daemon=True, name="upkeep")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(STOPPING_SECONDS)


def is_for_phones(settings: Settings, listening_on: str) -> bool:
    return not settings.is_host and not ip_address(listening_on).is_loopback


def _start_network_tasks(app: Flask, listening_on: str, held: ExitStack) -> None:
    settings: Settings = app.config["SETTINGS"]
    announcer, wakefulness = network.Announcer(app.config["MARK"], settings.port), Wakefulness()

    def follow() -> None:
        app.config["HOME_ADDRESS"] = home_address(settings, listening_on)
        announcer.follow(network.addresses_to_announce(listening_on))
        app.config["HOME_NAME"] = announcer.name if announcer.is_answering else ""
        is_playing = False
        with app.app_context(), suppress(Damaged):
            is_playing = is_game_under_way()
        wakefulness.follow(is_playing)
        app.config["MAY_SLEEP"] = wakefulness.was_refused

    def stop() -> None:
        announcer.close()
        wakefulness.follow(False)

    held.enter_context(repeating(follow, stop))


def _start_copying(
    app: Flask, file: DatabaseFile, on_loss: Callable[[], None], held: ExitStack
) -> None:
    copier = app.extensions["copier"] = Copier(
        file, app.config["SETTINGS"].data, app.config["MARK"]
    )

    def copy_if_due() -> None:
        if not copier.copy_if_due():
            on_loss()

    held.callback(file.close)
    held.callback(copier.close)
    held.enter_context(repeating(copy_if_due))


@contextmanager
def upkeep(app: Flask, listening_on: str, on_loss: Callable[[], None]) -> Iterator[None]:
    """Runs the background tasks during the block, and calls `on_loss` if the database is lost."""
    with ExitStack() as held:
        if file := app.extensions.get("database file"):
            _start_copying(app, file, on_loss, held)
        if is_for_phones(app.config["SETTINGS"], listening_on):
            _start_network_tasks(app, listening_on, held)
        yield
