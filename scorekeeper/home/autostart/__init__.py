"""Starts the server with the computer, for one user. Each operating system has a module here."""

import sys
from importlib import import_module
from typing import Protocol, cast


class System(Protocol):
    """The functions that each system's module provides."""

    def is_on(self) -> bool: ...

    def turn_on(self, server: list[str], launcher: list[str]) -> list[str]:
        """Turns on autostart, and returns messages to print.

        `server` is the command to start automatically. `launcher` is the command for the
        Scorekeeper shortcut, which this also creates.
        """

    def turn_off(self) -> list[str]: ...


def this_system() -> System:
    name = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    return cast(System, import_module(f"{__name__}.{name}"))


def is_on() -> bool:
    return this_system().is_on()
