"""Helpers for setting up autostart: writing files and running operating system commands."""

import subprocess
import sys
from pathlib import Path

from scorekeeper.home.places import log_file

TIMEOUT_SECONDS = 60


def write(path: Path, content: str | bytes, *, runnable: bool = False) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    path.chmod(0o755 if runnable else 0o644)


def failure_of(*command: str) -> str:
    """Runs a command, and returns its error message, or "" if it succeeded."""
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=TIMEOUT_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    return (done.stderr.strip() or f"{command[0]} failed") if done.returncode else ""


def start_detached(command: list[str]) -> None:
    """Starts a command that outlives this terminal, with its output appended to the log file."""
    nowhere = subprocess.DEVNULL
    with log_file().open("ab") as log:
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW
            subprocess.Popen(command, stdin=nowhere, stdout=log, stderr=log, creationflags=flags)
        else:
            subprocess.Popen(command, stdin=nowhere, stdout=log, stderr=log, start_new_session=True)
