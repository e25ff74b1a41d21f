"""`scorekeeper`: serves the app, and prints the link that a phone scans."""

import _thread
import argparse
import errno
import gc
import itertools
import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress.server import create_server

from scorekeeper.app import create_app
from scorekeeper.cli.welcome import open_page, welcome
from scorekeeper.home import restoring, running
from scorekeeper.home.console import stopping_when_closed
from scorekeeper.home.places import log_file
from scorekeeper.home.second_folder import name_second_folder
from scorekeeper.limits import (
    MAX_BACKUP_BYTES,
    MAX_PDFS_IN_HAND,
    MAX_REVIEWS_WAITING,
    MAX_STATISTICS_WAITING,
    MAX_WRITES_WAITING,
    MB,
)
from scorekeeper.refusal import Refusal
from scorekeeper.settings import DEFAULT_PORT, Settings, name_tunnel, read_settings
from scorekeeper.store.hosting import stop_being_open_by_default
from scorekeeper.web.addresses import home_address
from scorekeeper.web.home.upkeep import repeating, upkeep

# Phones keep their connections open. Windows allows 512 sockets in all.
CONNECTIONS = 500
# For the database, the PDF renderer, and uploads on their way in.
OTHER_FILES = 100
THREADS = 8 + MAX_WRITES_WAITING + MAX_STATISTICS_WAITING + MAX_PDFS_IN_HAND + MAX_REVIEWS_WAITING
PORT_WAIT_SECONDS = 2
# A tunnel's program runs on the home computer, and connects from this address.
TUNNEL_PROXY = "127.0.0.1"


class PortInUse(Refusal):
    def __init__(self, port: int) -> None:
        super().__init__(f"Port {port} is in use. Stop what uses it, or try --port {port + 1}.")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="0.0.0.0", help="where to listen (default: everywhere)")
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="default: %(default)s")
    add = parser.add_argument
    add("--second-folder", metavar="FOLDER", help="from now on, put copies here too")
    add("--tunnel", metavar="URL", help="from now on, put this HTTPS address in links")
    add("--open", action="store_true", help="open the computer's page in the browser")
    add("--unattended", action="store_true", help="nobody reads the terminal")


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OverflowError:
        raise Refusal("Use a number from 0 to 65535.", "--port") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortInUse(port) from None
        raise Refusal(f"Can't listen on {host}, port {port}: {error.strerror}.") from None


def _room_for_connections() -> int:
    """Raises the open-file limit (256 by default on macOS), and returns the connection limit."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    def within(limit: int, wanted: int) -> int:
        return wanted if limit == resource.RLIM_INFINITY else min(limit, wanted)

    wanted = CONNECTIONS + OTHER_FILES
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if within(allowed, wanted) < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed := within(most, wanted), most))
    return max(within(allowed, wanted) - OTHER_FILES, THREADS)


def _stop_on_signals() -> None:
    """Makes termination signals stop the server cleanly, except ignored ones, as under nohup."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if (stop := getattr(signal, name, None)) and signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, lambda *_: sys.exit())


def serve(app: Flask, listener: socket.socket, trusted_proxy: str = "") -> None:
    proxy: dict[str, Any] = {
        "trusted_proxy": trusted_proxy,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
    # Otherwise waitress logs a line for every request that waits a moment.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=_room_for_connections(),
        channel_timeout=30,
        asyncore_use_poll=os.name != "nt",
        max_request_body_size=MAX_BACKUP_BYTES + 100 * MB,
        ident="",
        # Their presence shows that a request came through a tunnel. Their values go unread.
        clear_untrusted_proxy_headers=False,
        **(proxy if trusted_proxy else {}),
    )
    _stop_on_signals()
    # Objects made at start-up are never freed, so the garbage collector can skip them.
    gc.freeze()
    gc.enable()
    server.run()


def _take_port(options: argparse.Namespace) -> socket.socket | None:
    """Returns the listening socket, or None if this data folder's server is already running.

    A restart or an unattended start waits until the port is free instead.
    """
    for attempt in itertools.count():
        try:
            return listen(options.host, options.port)
        except PortInUse:
            if running.is_restart() or (options.unattended and not options.open):
                if attempt == 0:
                    print(running.WAITING, file=sys.stderr, flush=True)
                time.sleep(PORT_WAIT_SECONDS)
            elif page := running.running_page(read_settings(options.data, options.port)):
                print(f"Scorekeeper is already running. Its page is at {page}", flush=True)
                open_page(page)
                return None
            else:
                raise
    return None


def _serve_rescue_page(settings: Settings, state: str, key: str, listener: socket.socket) -> bool:
    """Serves a page that offers to restore the database. Returns True once it is usable again."""
    from scorekeeper.web.home.rescue import rescue_app

    is_back = threading.Event()

    def look() -> None:
        if not restoring.what_is_wrong(settings):
            _stop_serving(is_back)

    with repeating(look):
        serve(rescue_app(settings, state, key), listener)
    return is_back.is_set()


def _stop_serving(reason: threading.Event) -> None:
    if not reason.is_set():
        reason.set()
        _thread.interrupt_main(signal.SIGTERM)


def _serve(
    options: argparse.Namespace, listener: socket.socket, settings: Settings, key: str
) -> bool:
    """Runs the server until it stops, and returns whether it must be restarted.

    A restart is needed if the database was lost or restored while the server ran.
    """
    listening_on = listener.getsockname()[0]
    page = key and running.page_address(listening_on, settings.port, key)
    if options.open and page:
        open_page(page)
    try:
        app = create_app(settings)
    except restoring.Lost as lost:
        # Whoever has just typed the command is there to read the advice.
        if not (options.unattended or running.is_restart()):
            raise
        print(lost, file=sys.stderr, flush=True)
        if page and not options.unattended:
            print(f"Or do it on this page: {page}", file=sys.stderr, flush=True)
        return _serve_rescue_page(settings, lost.state, key, listener)
    if not settings.is_host:
        with app.app_context():
            stop_being_open_by_default()
    address = home_address(settings, options.host)
    app.config.update(HOME_ADDRESS=address, LISTENING_ON=listening_on, COMPUTER_KEY=key)
    is_lost = threading.Event()
    with upkeep(app, listening_on, on_loss=lambda: _stop_serving(is_lost)):
        welcome(app, page, options.unattended)
        serve(app, listener, settings.trusted_proxy or ("" if settings.is_host else TUNNEL_PROXY))
    return is_lost.is_set()


def _restart(key: str, port: int, unattended: bool) -> None:
    """Restarts the server in a new process, which has nothing cached from the old database."""
    os.environ[running.RESTART_KEY] = key
    words = [word for word in sys.orig_argv[1:] if word != "--open"]
    command = [sys.executable, *words, "--port", str(port)]
    if sys.platform != "win32":
        os.execv(command[0], command)
    elif unattended:
        subprocess.Popen(command)
    else:
        sys.exit(subprocess.call(command))


def run(options: argparse.Namespace) -> None:
    if sys.stderr is None:  # As under Windows' pythonw.
        with suppress(OSError):
            log_file().parent.mkdir(parents=True, exist_ok=True)
            sys.stdout = sys.stderr = log_file().open("a", buffering=1, encoding="utf-8")
    if options.tunnel is not None:
        name_tunnel(read_settings(options.data).data, options.tunnel)
    if options.second_folder is not None:
        data = read_settings(options.data).data
        name_second_folder(data, options.second_folder, may_be_unplugged=True)
    if (listener := _take_port(options)) is None:
        return
    gc.disable()  # For a quicker start. `serve` enables it again.
    _stop_on_signals()
    with listener, stopping_when_closed():
        listening_on, port = listener.getsockname()[:2]
        settings = read_settings(options.data, port)
        with running.noted_as_running(settings, listening_on) as key:
            again = _serve(options, listener, settings, key)
    if again:
        _restart(key, port, options.unattended)
