"""Starts the server with the computer, for one user. Each operating system has a module here."""

import sys
from importlib import import_module
from typing import Protocol, cast


class System(Protocol):
    """The functions that each system's module provides."""

    def is_on(self) -> bool: ...

    def turn_on(self, server: list[str], launcher: list[str]) -> list[str]:
        """Sets `server` to autostart, adds an icon for `launcher`, and returns lines to print."""

    def turn_off(self) -> list[str]: ...


def this_system() -> System:
    name = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
    return cast(System, import_module(f"{__name__}.{name}"))


def is_on() -> bool:
    return this_system().is_on()
