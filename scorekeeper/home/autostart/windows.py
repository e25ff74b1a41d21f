"""Sets up autostart on Windows, with the user's Run key in the registry.

The Startup folder isn't used, because Python from the Microsoft Store redirects writes to it.
"""

from contextlib import suppress
from importlib import import_module
from pathlib import Path

from platformdirs import user_desktop_path

from scorekeeper.home.autostart.files import start_detached, write
from scorekeeper.home.places import notes_folder

_RUN, _NAME = r"Software\Microsoft\Windows\CurrentVersion\Run", "Scorekeeper"
# Imported by name, so that type checks pass on other systems.
winreg = import_module("winreg")


def _starter() -> Path:
    """Returns the path of the batch file that the Run key uses to start the server."""
    # A Run key holds only 260 characters, which may be too few for the command itself.
    return notes_folder() / "start.cmd"


def _launcher() -> Path:
    return user_desktop_path() / "Scorekeeper.cmd"


def _without_a_window(command: list[str]) -> list[str]:
    quiet = Path(command[0]).with_name("pythonw.exe")
    return [str(quiet), *command[1:]] if quiet.exists() else command


def _script(command: list[str]) -> str:
    # A backslash before the closing quote would escape it.
    words = (word + "\\" * word.endswith("\\") for word in _without_a_window(command))
    line = " ".join(f'"{word}"' for word in words).replace("%", "%%")
    return f'@echo off\r\nchcp 65001 >nul\r\nstart "" {line}\r\n'


def is_on() -> bool:
    with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
        return bool(winreg.QueryValueEx(key, _NAME)[0])
    return False


def turn_on(server: list[str], launcher: list[str]) -> list[str]:
    write(_starter(), _script(server))
    write(_launcher(), _script(launcher))
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
        winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, f'"{_starter()}"')
    start_detached(_without_a_window(server))
    return [
        "Scorekeeper starts when you sign in.",
        # The firewall has a rule for each program, and this runs pythonw.exe, not python.exe.
        "The firewall may ask about Python again. Have an administrator allow it on private "
        "networks, or phones can't connect.",
        "Its icon is on the desktop.",
    ]


def turn_off() -> list[str]:
    with suppress(FileNotFoundError), winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
        winreg.DeleteValue(key, _NAME)
    for path in (_starter(), _launcher()):
        path.unlink(missing_ok=True)
    return ["If it is running, it runs until you sign out."]
