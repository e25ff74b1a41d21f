"""Renders statistics pages one at a time, so that a burst of them doesn't delay saving scores.

Requests that wait for a group's statistics to be recomputed all resume at the same moment. Python
runs one thread at a time, so a save would have to wait behind all of those requests after each of
its database queries.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper.store.database import db
from scorekeeper.store.models.groups import Group
from scorekeeper.store.statistics.ledger_cache import ledger_of

# After this long a page goes ahead anyway, since the one before it may have begun another replay.
MOST_SECONDS = 2.0

drawing = threading.Lock()


@contextmanager
def one_at_a_time(group: Group) -> Iterator[None]:
    """Brings the group's statistics up to date, then holds the rendering lock during the block.

    If the lock isn't free within `MOST_SECONDS`, the block runs without it.
    """
    # A replay takes seconds, and must not keep other groups' pages waiting.
    ledger_of(group)
    # This frees the connection during the wait. The pool has only a few, and saves need them.
    db.session.rollback()
    has_lock = drawing.acquire(timeout=MOST_SECONDS)
    try:
        yield
    finally:
        if has_lock:
            drawing.release()
