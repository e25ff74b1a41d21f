"""Renders pages of statistics one at a time, so that a crowd of them doesn't hold up saves.

All the requests that waited for a history to be replayed continue at the same moment. Python runs
one thread at a time, so after each of its queries a save would wait behind all of those pages.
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
    """Waits for the group's ledger, then until no other page of statistics is being rendered."""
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
