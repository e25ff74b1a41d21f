"""`scorekeeper`: serves the app, and shows a phone the way in."""

import argparse
import errno
import gc
import logging
import os
import signal
import socket
import sys
from typing import Any

from flask import Flask
from waitress.server import create_server

from scorekeeper.app import create_app
from scorekeeper.limits import MAX_BACKUP_BYTES, MB
from scorekeeper.refusal import Refusal
from scorekeeper.settings import DEFAULT_PORT, Settings, read_settings
from scorekeeper.store import groups, links
from scorekeeper.web.addresses import home_address, link_address

# Phones keep their connections open. Windows allows 512 sockets in all.
CONNECTIONS = 500
THREADS = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="0.0.0.0", help="where to listen (default: everywhere)")
    parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="default: %(default)s")


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OverflowError:
        raise Refusal("Use a number from 0 to 65535.", "--port") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"Port {port} is in use. Stop what uses it, or try --port {port + 1}."
            raise Refusal(cause) from None
        raise Refusal(f"Can't listen on {host}, port {port}: {error.strerror}.") from None


def serve(app: Flask, listener: socket.socket, trusted_proxy: str = "") -> None:
    proxy: dict[str, Any] = {
        "trusted_proxy": trusted_proxy,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
    # It logs a line for every request that waits a moment.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        channel_timeout=30,
        asyncore_use_poll=os.name != "nt",
        max_request_body_size=MAX_BACKUP_BYTES + 100 * MB,
        ident="",
        **(proxy if trusted_proxy else {}),
    )
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # What start-up made lives for good, so the collector needn't keep looking at it.
    gc.freeze()
    gc.enable()
    server.run()


def _welcome(app: Flask, settings: Settings, address: str) -> None:
    print(f"Scorekeeper is running at {address}")
    if not settings.public_url:
        import segno

        with app.app_context():
            real = (group for group in groups.all_groups() if not group.made_up)
            group = next(real, None) or groups.add_group()
            link = link_address(links.keeper_link(group), address)
            print(f'\nTo keep score for "{group.name}", scan this with a phone on this Wi-Fi:\n')
        blocks = (sys.stdout.encoding or "").lower().startswith("utf")
        segno.make(link, micro=False).terminal(compact=blocks, border=2)
        print(f"\nOr open {link}\n")
    if not settings.database_url:
        print(f"Games are kept in {settings.data}")
    print("Press Ctrl+C to stop.", flush=True)


def run(options: argparse.Namespace) -> None:
    gc.disable()  # Until it serves.
    with listen(options.host, options.port) as listener:
        settings = read_settings(options.data, listener.getsockname()[1])
        app = create_app(settings)
        address = app.config["HOME_ADDRESS"] = home_address(settings, options.host)
        _welcome(app, settings, address)
        serve(app, listener, settings.trusted_proxy)
