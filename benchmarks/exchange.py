"""Times import, export, backup and restore at one size and at ten times that size.

Each step runs in a fresh process. Its time is processor time, without starting up, and its memory
is the rise in the process's peak. "Locked" is how much of the time SQLite took no other writes.
"""

import shutil
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from sqlalchemy import Connection, event

from benchmarks.stage import Row
from scorekeeper.app import create_app
from scorekeeper.exchange.backup.checking import Backup
from scorekeeper.exchange.backup.restoring import restore_backup
from scorekeeper.exchange.backup.writing import write_backup
from scorekeeper.exchange.exporting import export_games
from scorekeeper.exchange.importing import import_games
from scorekeeper.exchange.spreadsheet.reading import read_spreadsheet
from scorekeeper.limits import KB, MB
from scorekeeper.settings import Settings
from scorekeeper.store import groups
from scorekeeper.store.database import db

# Each step, and the file that it reads or writes.
STEPS = {"import": "sheet.csv", "export": "out.csv", "backup": "out.json", "restore": "out.json"}
PLAYERS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


class Cost(NamedTuple):
    seconds: float
    locked: float
    memory: int
    file: int


def write_sheet(path: Path, games: int) -> None:
    """Writes a CSV of four-round games between two pairs, with a row per side and round."""
    chance = Random(1)
    with path.open("w") as file:
        file.write("Game,Date,Round,Team,Books,Cards\n")
        for game in range(games):
            day, seated = date(1960, 1, 1) + timedelta(game // 4), chance.sample(PLAYERS, 4)
            for number in range(1, 5):
                for pair in (seated[:2], seated[2:]):
                    points = f"{chance.randrange(30) * 100},{chance.randrange(-20, 200) * 5}"
                    file.write(f"{game + 1},{day},{number},{' & '.join(pair)},{points}\n")


def _peak_memory() -> int:
    """Returns this process's peak memory. getrusage would report its parent's peak."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * KB


def _run_step(step: str, folder: Path) -> Cost:
    file = folder / STEPS[step]
    with create_app(Settings(folder)).app_context():
        group = next(iter(groups.all_groups()), None) or groups.add_group()
        db.session.rollback()
        began: list[float] = []

        @event.listens_for(db.engine, "begin")
        def note(connection: Connection) -> None:
            if connection.get_execution_options().get("writes"):
                began.append(time.process_time())

        before, start = _peak_memory(), time.process_time()
        if step == "import":
            games = read_spreadsheet(file.read_bytes()).games
            assert import_games(group, games, file_name=file.name, phone="") == len(games) > 0
        elif step == "export":
            file.write_bytes(export_games(group, "csv"))
        elif step == "backup":
            with file.open("wb") as out:
                out.writelines(write_backup(group))
        else:
            restore_backup(Backup(file.read_bytes()))
        end = time.process_time()
        return Cost(
            end - start, end - min(began, default=end), _peak_memory() - before, file.stat().st_size
        )


def _side_by_side(step: str, small: Path, large: Path) -> tuple[Cost, Cost]:
    """Runs a step at both sizes. The small one repeats meanwhile, as the machine's speed drifts."""
    before = shutil.copytree(small, small.with_name(f"before-{step}"))
    with ProcessPoolExecutor(2, get_context("spawn"), max_tasks_per_child=1) as fresh:
        long_run = fresh.submit(_run_step, step, large)
        short_runs: list[Cost] = []
        while not (short_runs and long_run.done()):
            shutil.rmtree(small)
            shutil.copytree(before, small)
            short_runs.append(fresh.submit(_run_step, step, small).result())
    seconds = mean(run.seconds for run in short_runs)
    return short_runs[0]._replace(seconds=seconds), long_run.result()


def measure() -> dict[str, tuple[Cost, Cost]]:
    with tempfile.TemporaryDirectory() as name:
        small, large = Path(name, "small"), Path(name, "large")
        for folder, games in ((small, 2_500), (large, 25_000)):
            folder.mkdir()
            write_sheet(folder / STEPS["import"], games)
        return {step: _side_by_side(step, small, large) for step in STEPS}


def rows() -> Iterator[Row]:
    for step, (one, ten) in measure().items():
        slower, grown, longer = (
            ten.seconds / one.seconds,
            ten.memory - one.memory,
            ten.file - one.file,
        )
        yield Row(
            f"{step.title()} of 25,000 games: time",
            f"{ten.seconds:.1f} s ({slower:.1f}×)"
            + f", {ten.locked:.1f} s locked" * bool(ten.locked),
            f"2,500 games: {one.seconds:.1f} s",
            "12×",
            slower <= 12,
        )
        yield Row(
            "The same: memory",
            f"{ten.memory / MB:.0f} MB, for a file of {ten.file / MB:.1f} MB",
            f"{one.memory / MB:.0f} MB, for {one.file / MB:.1f} MB",
            "grows no faster than the file",
            grown <= longer or ten.memory * one.file <= one.memory * ten.file,
        )
