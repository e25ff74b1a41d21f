"""Locks that show every process whether a long job is still running.

A lock is freed when the process that holds it dies, so a killed job never looks alive.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import func, select

from scorekeeper.store.database import db


@contextmanager
def _file_lock(job: str) -> Iterator[None]:
    """Locks a file beside the SQLite database. Raises TimeoutError if it is locked already."""
    from filelock import FileLock

    path = Path(f"{db.engine.url.database}-working-{job}")
    with FileLock(path, blocking=False, thread_local=False):
        yield
    with suppress(OSError):
        path.unlink()


@contextmanager
def holding(job: str) -> Iterator[None]:
    """Holds a job's lock during the block. The block may end on another thread."""
    if sys.platform == "emscripten":
        yield
    elif db.engine.dialect.name == "sqlite":
        with _file_lock(job):
            yield
    else:
        with db.engine.begin() as connection:
            connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(job))))
            yield


def is_held(job: str) -> bool:
    # In a browser a job runs inside its request, so no other request sees it running.
    if sys.platform == "emscripten":
        return False
    if db.engine.dialect.name == "sqlite":
        with suppress(TimeoutError), _file_lock(job):
            return False
        return True
    with db.engine.begin() as connection:
        return not connection.scalar(select(func.pg_try_advisory_xact_lock(func.hashtext(job))))
