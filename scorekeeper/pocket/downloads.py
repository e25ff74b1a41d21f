"""Fetches the pinned Pyodide and wheels, with the user's own npm and pip and their settings."""

import base64
import hashlib
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from scorekeeper.refusal import Refusal

PYODIDE = "pyodide@314.0.8"
PYODIDE_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
LIBRARIES = Path(__file__).with_name("libraries.txt")

_PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_FOR_PYODIDE = (
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
    "--platform=manylinux2014_x86_64",
)


def node_program(name: str) -> str:
    """Returns the path of `node` or `npm`. Raises Refusal if the program is not installed."""
    if not (path := shutil.which(name)):
        raise Refusal(
            f"Building the pocket edition needs Node.js 20 or later, and {name} was not found. "
            "Install Node.js, and try again."
        )
    return path


def run(purpose: str, *command: str | Path) -> None:
    """Runs a program. If it fails, raises Refusal with the last lines of its output."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        said = "\n".join((done.stderr or done.stdout).strip().splitlines()[-8:])
        raise Refusal(f"Couldn't {purpose}:\n{said}")


def fetch_pyodide(folder: Path) -> None:
    """Writes Pyodide's files into the folder."""
    with TemporaryDirectory() as scratch:
        npm = node_program("npm")
        run(f"fetch {PYODIDE} with npm", npm, "pack", PYODIDE, "--pack-destination", scratch)
        [package] = Path(scratch).glob("*.tgz")
        found = base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode()
        if found != PYODIDE_SHA512:
            raise Refusal(f"The {PYODIDE} that npm fetched has the wrong hash, so it was not used.")
        with tarfile.open(package) as archive:
            for name in _PYODIDE_FILES:
                member = archive.extractfile(f"package/{name}")
                assert member
                (folder / name).write_bytes(member.read())


def fetch_wheels(folder: Path) -> None:
    """Writes the libraries' wheels into the folder. pip checks their hashes."""
    pip = (sys.executable, "-m", "pip", "download", "--disable-pip-version-check")
    exactly = ("--no-deps", "--only-binary=:all:", "--require-hashes", *_FOR_PYODIDE)
    run("fetch the libraries with pip", *pip, *exactly, "-r", LIBRARIES, "-d", folder)
