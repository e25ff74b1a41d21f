"""What the server prints as it starts."""

import os
import sys
import threading
from contextlib import suppress

from flask import Flask

from scorekeeper.home import autostart
from scorekeeper.home.program import as_typed
from scorekeeper.home.second_folder import named_second_folder, second_folder, synced_folders
from scorekeeper.home.terminal_code import print_code
from scorekeeper.settings import Settings
from scorekeeper.store import groups, links
from scorekeeper.web import privacy
from scorekeeper.web.addresses import link_address, other_addresses


def open_page(address: str) -> None:
    """Opens the address in a browser. It uses a thread, because starting some browsers blocks."""
    import webbrowser

    threading.Thread(target=webbrowser.open, args=[address]).start()


def _print_group_link(app: Flask, page: str) -> None:
    settings: Settings = app.config["SETTINGS"]
    with app.app_context():
        group = groups.usual_group()
        link = link_address(links.keeper_link(group), settings.tunnel or app.config["HOME_ADDRESS"])
        phone = "a phone" if settings.tunnel else "a phone on this Wi-Fi"
        print(f'\nTo keep score for "{group.name}", scan this with {phone}:\n')
        print_code(link)
        print(f"\nOr open {link}")
        if others := other_addresses():
            print(f"If a phone can't connect, this computer is also at {', '.join(others)}")
    print(f"\nOther groups, copies, and playing away from home: {page}")
    if not named_second_folder(settings.data) and (services := synced_folders()):
        print(f"One tap on that page keeps copies of your games in {' or '.join(services)}.")


def _print_first_link(app: Flask) -> None:
    with app.app_context():
        if token := privacy.first_token():
            print("It is private. Open this link to start the first group; then it stops working:")
            print(f"{app.config['HOME_ADDRESS']}/first/{token}", flush=True)


def welcome(app: Flask, page: str, unattended: bool) -> None:
    """Prints how to reach the server. If `unattended`, the secret group link is left out."""
    settings: Settings = app.config["SETTINGS"]
    print(f"Scorekeeper is running at {app.config['HOME_ADDRESS']}", flush=unattended)
    if (second := second_folder(settings.data)) and not os.access(second, os.W_OK):
        warning = f"Can't write to the second folder, {second}. Copies go there once it is back."
        print(f"{warning} If it is on a USB stick, plug that in.", file=sys.stderr, flush=True)
    _print_first_link(app)
    if unattended:
        return
    if page:
        _print_group_link(app, page)
    if not settings.database_url:
        print(f"Games are kept in {settings.data}")
        with suppress(RuntimeError):  # A server's account may have no home folder.
            if page and not autostart.is_on():
                command = as_typed("autostart on", settings.data)
                print(f"To have it start with this computer: {command}")
    print("Leave this window open. Press Ctrl+C to stop." if page else "Press Ctrl+C to stop.")
    sys.stdout.flush()
