"""Makes the project's own virtual environment, at pinned versions, when it is missing or stale."""

import compileall
import hashlib
import importlib.util
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def _works() -> bool:
    asking = [str(PYTHON), "-m", "pip", "--version"]
    return PYTHON.exists() and subprocess.run(asking, capture_output=True).returncode == 0


def _advice() -> str:
    if importlib.util.find_spec("ensurepip") is None:
        return "This Python can't make environments. On Debian or Ubuntu, install python3-venv."
    if os.name == "nt":
        return (
            "It needs the internet once, and a folder that you can write to, with a short path, "
            rf"such as {Path.home()}\Scorekeeper-app. Close any Scorekeeper that is running."
        )
    return "It needs the internet once, and a folder that you can write to."


def log_without_a_console() -> None:
    """Sends output to Scorekeeper's log under Windows' pythonw, where it would be lost."""
    if sys.stderr is None:
        (folder := Path.home() / ".config" / "scorekeeper").mkdir(parents=True, exist_ok=True)
        sys.stdout = sys.stderr = (folder / "log.txt").open("a", buffering=1, encoding="utf-8")


def prepare(name: str) -> str:
    """Installs `requirements/NAME.txt` and the project, and returns the Python to run."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before anything checks it
        sys.exit("Scorekeeper needs Python 3.11 or later.")
    pins = ROOT / "requirements" / f"{name}.txt"
    recipe = pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    recipe += f"{sys.base_prefix} {sys.version_info[:2]}".encode()
    wanted = hashlib.sha256(recipe).hexdigest()
    stamp = FOLDER / f"{name}.installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return str(PYTHON)

    print("Setting up. This takes a minute or two, the first time only.", flush=True)
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    try:
        if not _works():
            # Clear it first, or it would keep its links to a Python that an upgrade removed.
            venv.create(FOLDER, clear=True, with_pip=True, symlinks=os.name != "nt")
        for what in (["-r", str(pins)], ["--no-deps", "--editable", str(ROOT)]):
            subprocess.run([*install, *what], check=True, stderr=sys.stderr)
    except (OSError, subprocess.CalledProcessError) as error:
        cause = error if isinstance(error, OSError) else "the lines above say why"
        sys.exit(f"scorekeeper: Setting up failed: {cause}. {_advice()}")
    compileall.compile_dir(ROOT / "scorekeeper", quiet=1)
    stamp.write_text(wanted)
    return str(PYTHON)


def become(command: list[str]) -> None:
    """Replaces this process with the command, which then gets Ctrl+C and sets the exit code."""
    # Python skips the environment's .pth file if iCloud has marked it as hidden.
    paths = [str(ROOT), os.environ.get("PYTHONPATH", "")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    if os.name == "nt":
        if Path(sys.executable).stem == "pythonw":
            command[0] = str(PYTHON.with_name("pythonw.exe"))
        try:
            sys.exit(subprocess.call(command, stdout=sys.stdout, stderr=sys.stderr))
        except KeyboardInterrupt:
            sys.exit(130)
    os.execv(command[0], command)
