"""`scorekeeper autostart`: have the server start with the computer."""

import argparse
import time

from scorekeeper.cli.database import add_port_option
from scorekeeper.cli.serve import listen
from scorekeeper.home import autostart, restoring, running
from scorekeeper.home.places import log_file
from scorekeeper.home.program import program
from scorekeeper.refusal import Refusal
from scorekeeper.settings import Settings, name_tunnel, read_settings

START_SECONDS = 120
_LOG_LINES_SHOWN = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["on", "off", "status"], default="status")
    parser.add_argument("--host", default="0.0.0.0", help="where to listen (default: everywhere)")
    add_port_option(parser, "the port to listen on")


def _logged_since(offset: int) -> str:
    return log_file().read_bytes()[offset:].decode(errors="replace").strip()


def _confirm(settings: Settings, earlier_page: str | None, log_offset: int) -> str:
    """Waits for the server to start, and returns the message to print, or raises Refusal."""
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        logged, page = _logged_since(log_offset), running.running_page(settings)
        if page and page != earlier_page:
            return "It is running now. You can close this terminal."
        if page and running.WAITING in logged:
            return "It was running already. When that one stops, the new one takes over."
        if "scorekeeper: " in logged:
            break
        time.sleep(0.2)
    last_lines = _logged_since(log_offset).splitlines()[-_LOG_LINES_SHOWN:]
    said = "\n".join(last_lines) or f"It gave no answer in {START_SECONDS} seconds."
    raise Refusal(f"The server didn't start, so autostart is off. Its log is {log_file()}\n{said}")


def _turn_on(settings: Settings, host: str) -> list[str]:
    if settings.access or settings.database_url:
        raise Refusal(
            "This is for a home server with its games in the data folder. "
            "docs/public-host.md has a container and a systemd unit for a public host."
        )
    if state := restoring.what_is_wrong(settings):
        raise restoring.Lost(settings, state)
    if not (earlier_page := running.running_page(settings)):
        listen(host, settings.port).close()
    if settings.public_url:
        name_tunnel(settings.data, settings.public_url)
    log_file().parent.mkdir(parents=True, exist_ok=True)
    log_file().touch()
    log_offset = log_file().stat().st_size
    place = ["--data", str(settings.data), "--host", host, "--port", str(settings.port)]
    server = [*program(), "serve", *place, "--unattended"]
    said = autostart.this_system().turn_on(server, [*server, "--open"])
    try:
        outcome = _confirm(settings, earlier_page, log_offset)
    except Refusal:
        autostart.this_system().turn_off()
        raise
    if tunnel := read_settings(settings.data).tunnel:
        said.append(f"Links lead through your tunnel, to {tunnel}")
    return [*said, "The icon opens a page with the code for phones.", outcome]


def run(options: argparse.Namespace) -> None:
    settings = read_settings(options.data, options.port)
    if options.action == "on":
        said = _turn_on(settings, options.host)
    elif options.action == "off":
        said = ["Autostart is off. The games are kept.", *autostart.this_system().turn_off()]
    else:
        state = "running" if running.running_page(settings) else "not running"
        said = [
            f"Autostart is {'on' if autostart.is_on() else 'off'}.",
            f"Scorekeeper is {state} on port {settings.port}, for {settings.data}",
        ]
    print("\n".join(said))
