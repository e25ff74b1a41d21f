"""The command lines that start Scorekeeper: one for autostart, and one for a person to type."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from scorekeeper.home.places import usual_data_folder

# scripts/run.py sets these to the path of its Python, and to its own path.
_PYTHON, _SCRIPT = "SCOREKEEPER_RUN_PYTHON", "SCOREKEEPER_RUN_SCRIPT"


def program() -> list[str]:
    """Returns the command for autostart. It prefers scripts/run.py, which survives upgrades."""
    if os.environ.get(_PYTHON) and os.environ.get(_SCRIPT):
        return [os.environ[_PYTHON], os.environ[_SCRIPT]]
    return [sys.executable, "-m", "scorekeeper"]


def as_typed(command: str, data: Path) -> str:
    """Returns the command line that the user must type for a subcommand, with --data if needed."""
    windows = sys.platform == "win32"
    script = os.environ.get(_SCRIPT)
    words = ["py" if windows else "python3", script] if script else ["scorekeeper"]
    words += command.split()
    if data != usual_data_folder().resolve():
        words += ["--data", str(data)]
    return subprocess.list2cmdline(words) if windows else shlex.join(words)
