"""Runs slow jobs in worker processes, so that a job can't stall or crash the server.

A job is a module-level function whose arguments and result can be pickled. The arguments must
include all the data it needs, since a worker shares no memory with the server.
"""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from multiprocessing.context import SpawnContext, SpawnProcess
from queue import LifoQueue
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from pebble import ProcessPool, ThreadPool

T = TypeVar("T")

# Python in a browser has no processes or threads. There, a job is a plain call.
INLINE = sys.platform == "emscripten"

_starting = threading.Lock()


class JobFailed(Exception):
    """Raised when a worker process died, or its job ran out of time."""


class Workers:
    """Up to `count` worker processes for one kind of job, such as making PDFs.

    Each kind has separate workers, so it never waits for another kind. A process starts when first
    needed, calls `prepare`, and is reused. Each process is a separate `pebble.ProcessPool`, so it
    can be replaced without interrupting other jobs.
    """

    def __init__(
        self, seconds: float, count: int = 1, prepare: Callable[[], None] | None = None
    ) -> None:
        self._seconds, self._count, self._prepare = seconds, count, prepare
        self._dispatcher: ThreadPool | None = None
        # Last in, first out: a second process starts only while the first is busy.
        self._idle: LifoQueue[ProcessPool | None] = LifoQueue()
        for _ in range(count):
            self._idle.put(None)

    def run(self, job: Callable[..., T], *arguments: Any) -> T:
        """Runs `job` in a worker process, and returns its result or raises its exception."""
        if INLINE:
            return job(*arguments)
        import pebble

        pool = self._idle.get()
        try:
            if pool is None or not pool.active:
                _stop(pool)
                pool = pebble.ProcessPool(1, 0, _set_up, [self._prepare], _Context())
            # Unlike pebble's own time-out, this one also catches a worker that hung while idle.
            return pool.schedule(job, arguments).result(self._seconds)
        except (OSError, BrokenExecutor) as error:  # A time-out or a crash is an OSError.
            _stop(pool)
            pool = None
            raise JobFailed(repr(error)) from error
        finally:
            self._idle.put(pool)

    def submit(self, job: Callable[..., T], *arguments: Any) -> Future[T]:
        """Runs the job in the background, after those submitted before it."""
        if INLINE:
            return _finished(job, *arguments)
        import pebble

        with _starting:
            self._dispatcher = self._dispatcher or pebble.ThreadPool(self._count)
        return self._dispatcher.schedule(self.run, (job, *arguments))

    def close(self) -> None:
        """Waits for running jobs, and then ends the processes. A later job starts a new process."""
        for pool in [self._idle.get() for _ in range(self._count)]:
            _stop(pool)
            self._idle.put(None)


def _finished(job: Callable[..., T], *arguments: Any) -> Future[T]:
    future: Future[T] = Future()
    try:
        future.set_result(job(*arguments))
    except Exception as error:
        future.set_exception(error)
    return future


def _stop(pool: "ProcessPool | None") -> None:
    if pool:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


def _set_up(prepare: Callable[[], None] | None) -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _exit_with_parent() -> None:
    """Ends this worker, even in mid-job, when the process that started it is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class _Process(SpawnProcess):
    def start(self) -> None:
        # A spawned process first runs its parent's main script again. No job needs that, and a
        # script with no `if __name__ == "__main__"` would run twice. So hide the script.
        with _starting:
            main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
            try:
                super().start()
            finally:
                sys.modules["__main__"] = main


class _Context(SpawnContext):
    """A multiprocessing context that always spawns, as forking a threaded server is unsafe."""

    Process = _Process
