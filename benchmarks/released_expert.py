"""Plays Expert against the last release's Expert, which is loaded from the git history."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from benchmarks.arena import share
from benchmarks.pocket import RELEASE, ROOT
from benchmarks.stage import Row
from scorekeeper.game.computer.arena import Entrant, built_in

PACKAGE = "released_computer"
TARGET = 0.55


@contextmanager
def released_expert() -> Iterator[Entrant]:
    """Yields the release's Expert. Its package is renamed, to stand beside today's."""
    tree = f"{RELEASE}:scorekeeper/game/computer"
    archive = subprocess.check_output(["git", "archive", f"--prefix={PACKAGE}/", tree], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        for path in Path(folder).rglob("*.py"):
            source = path.read_text(encoding="utf-8")
            path.write_text(source.replace("scorekeeper.game.computer", PACKAGE), encoding="utf-8")
        sys.path.append(folder)
        try:
            choose = import_module(f"{PACKAGE}.expert.player").choose
            yield Entrant("release 1.0's expert", lambda _: lambda *seen: choose(*seen).move)
        finally:
            sys.path.remove(folder)


def rows() -> Iterator[Row]:
    with released_expert() as released:
        yield share(built_in("expert"), released, TARGET)
