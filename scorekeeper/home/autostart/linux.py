"""Sets up autostart on Linux, with a systemd user unit or else a .desktop autostart file."""

import re
from pathlib import Path

from platformdirs import user_config_path, user_data_path

from scorekeeper.folders import STATIC
from scorekeeper.home.autostart.files import failure_of, start_detached, write
from scorekeeper.home.places import log_file

_UNIT, _ENTRY = "scorekeeper.service", "scorekeeper.desktop"
_SYSTEMCTL = ("systemctl", "--user")


def _unit() -> Path:
    return user_config_path() / "systemd" / "user" / _UNIT


def _at_sign_in() -> Path:
    return user_config_path() / "autostart" / _ENTRY


def _launcher() -> Path:
    return user_data_path() / "applications" / _ENTRY


def _for_systemd(command: list[str]) -> str:
    """Quotes a command for systemd, which expands % everywhere, and $ in the arguments."""
    program, *rest = (re.sub(r'["\\]', r"\\\g<0>", word).replace("%", "%%") for word in command)
    return " ".join(f'"{word}"' for word in (program, *(w.replace("$", "$$") for w in rest)))


def _entry(command: list[str]) -> str:
    """Returns a .desktop file. Its command is escaped twice: as arguments, then as a string."""
    words = (re.sub(r'["`$\\]', r"\\\g<0>", word).replace("\\", "\\\\") for word in command)
    line = " ".join(f'"{word}"' for word in words).replace("%", "%%")
    return (
        "[Desktop Entry]\nType=Application\nName=Scorekeeper\nComment=Scores for Hand and Foot\n"
        f"Icon={STATIC / 'icon.png'}\nCategories=Game;CardGame;\nExec={line}\n"
    )


def is_on() -> bool:
    return (_unit().parent / "default.target.wants" / _UNIT).exists() or _at_sign_in().exists()


def turn_on(server: list[str], launcher: list[str]) -> list[str]:
    write(_launcher(), _entry(launcher), runnable=True)
    said = ["Its icon is among your applications."]
    write(
        _unit(),
        "[Unit]\nDescription=Scorekeeper\n\n"
        f"[Service]\nExecStart={_for_systemd(server)}\nRestart=on-failure\nRestartSec=10\n"
        f"StandardError=append:{str(log_file()).replace('%', '%%')}\n\n"
        "[Install]\nWantedBy=default.target\n",
    )
    steps = (("daemon-reload",), ("enable", _UNIT), ("restart", _UNIT))
    if any(failure_of(*_SYSTEMCTL, *step) for step in steps):
        failure_of(*_SYSTEMCTL, "disable", _UNIT)
        _unit().unlink()
        write(_at_sign_in(), _entry(server))
        start_detached(server)
        return ["Scorekeeper starts when you sign in to the desktop.", *said]
    _at_sign_in().unlink(missing_ok=True)
    # Without lingering, a user's units wait for that user to sign in.
    if failure_of("loginctl", "--no-ask-password", "enable-linger"):
        return ["Scorekeeper starts when you sign in.", *said]
    return ["Scorekeeper starts with the computer.", *said]


def turn_off() -> list[str]:
    had_unit = _unit().exists()
    stopped = had_unit and not failure_of(*_SYSTEMCTL, "disable", "--now", _UNIT)
    for path in (_unit(), _at_sign_in(), _launcher()):
        path.unlink(missing_ok=True)
    if had_unit:
        failure_of(*_SYSTEMCTL, "daemon-reload")
    return [] if stopped else ["If it is running, it runs until you sign out."]
