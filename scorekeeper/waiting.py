"""Limits how many requests wait for slow work, so that they never use up the server's threads."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper.refusal import Refusal

# A lock that has been held for longer than this is held by slow work.
QUICK_SECONDS = 1.0


class Busy(Refusal):
    """Raised when a request can't wait for slow work. It can be sent again in a moment."""

    def __init__(self) -> None:
        super().__init__("Scorekeeper is busy with a long job, and will be ready in a moment.")


class WaitingRoom:
    """Lets at most `places` requests wait at once, since each occupies a server thread."""

    def __init__(self, places: int) -> None:
        self._places = threading.BoundedSemaphore(places)

    @contextmanager
    def place(self) -> Iterator[None]:
        """Takes one waiting place until the block ends. Raises Busy at once if none is free."""
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            yield
        finally:
            self._places.release()


class LimitedWaitLock:
    """A lock that limits how many threads wait for it, and for how long, when its holder is slow.

    Once the lock has been held for `QUICK_SECONDS`, each waiter needs a place in `room`, and waits
    at most `most_seconds` more. Busy is raised if `room` is full or the time runs out.
    """

    def __init__(self, room: WaitingRoom, most_seconds: float) -> None:
        self._room, self._most_seconds = room, most_seconds
        self._lock = threading.Lock()
        self._changed_hands_at = 0.0

    def __enter__(self) -> None:
        while not self._lock.acquire(timeout=self._seconds_until_slow()):
            if not self._seconds_until_slow():
                with self._room.place():
                    if not self._lock.acquire(timeout=self._most_seconds):
                        raise Busy
                break
        self._changed_hands_at = time.monotonic()

    def __exit__(self, *_: object) -> None:
        # Otherwise the next holder would look slow in the moment before it notes the time.
        self._changed_hands_at = time.monotonic()
        self._lock.release()

    def _seconds_until_slow(self) -> float:
        return max(0, self._changed_hands_at + QUICK_SECONDS - time.monotonic())
