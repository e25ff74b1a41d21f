"""Keeps each group's ledger in memory, and checks it against the database at every read.

Ratings, form and records depend on the order of games, so a change to one game means adding up
all the later ones again. A checkpoint taken before the latest games keeps that quick. Only a
change from before the checkpoint needs a replay, which adds up the whole history again.
"""

import threading
from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cachetools import LRUCache
from flask import current_app
from sqlalchemy import URL

from scorekeeper.jobs import JobFailed, Workers
from scorekeeper.limits import MAX_REPLAY_SECONDS, MAX_STATISTICS_WAITING
from scorekeeper.store.database import db
from scorekeeper.store.models.groups import Group
from scorekeeper.store.statistics import results
from scorekeeper.store.statistics.ledger import Ledger
from scorekeeper.store.statistics.results import Order, Result, Version
from scorekeeper.store.worker_database import connected
from scorekeeper.waiting import Busy, LimitedWaitLock, WaitingRoom

# The games after the checkpoint: enough for the largest club night's to finish in any order.
RECENT_GAMES = 64
# The server adds up this many games itself, which is quicker than starting a worker.
MOST_GAMES_IN_A_REQUEST = 1_000
# Past this many values in all, the ledgers that were read longest ago are dropped.
MOST_VALUES = 100_000
# How long a request waits for another request's replay.
MOST_SECONDS = 60


class _Cached(NamedTuple):
    """A group's cached sums. They are replaced and never changed, so readers need no lock."""

    version: Version
    # The sums of the games up to and including `checkpoint_order`, which is None for no games.
    checkpoint: Ledger
    checkpoint_order: Order | None
    recent: list[Result]
    # The checkpoint with the recent games added.
    ledger: Ledger


_cache = LRUCache[str, _Cached](MOST_VALUES, lambda cached: min(cached.ledger.size, MOST_VALUES))
_cache_lock = threading.Lock()
_waiting_room = WaitingRoom(MAX_STATISTICS_WAITING)
_workers = Workers(MAX_REPLAY_SECONDS)


def ledger_of(group: Group) -> Ledger:
    """Returns the group's up-to-date statistics. Requests share the ledger, so never change it."""
    group_id = group.id
    if db.session.info.get("writing"):
        # The transaction may yet be rolled back, so nothing that it sees can be cached.
        return replay(group_id).ledger
    if (cached := _cached(group_id)) and cached.version == results.version_of(group_id):
        return cached.ledger
    # This frees the connection during the wait, and lets the next query see the latest saves.
    db.session.rollback()
    with _update_lock(group_id):
        cached = _caught_up(group_id) or _replayed(group_id)
        with _cache_lock:
            _cache[group_id] = cached
    return cached.ledger


def _cached(group_id: str) -> _Cached | None:
    with _cache_lock:
        return _cache.get(group_id)


@lru_cache
def _update_lock(_group_id: str) -> LimitedWaitLock:
    """Returns the group's lock, which lets only one request at a time update its cached sums."""
    return LimitedWaitLock(_waiting_room, MOST_SECONDS)


def _caught_up(group_id: str) -> _Cached | None:
    """Returns a group's cached sums with new changes applied, or None if a replay is needed."""
    cached, version = _cached(group_id), results.version_of(group_id)
    if not cached or cached.version == version:
        return cached
    edition, stamp = cached.version
    if version.edition != edition or version.stamp < stamp:
        return None
    if results.count(group_id, since=stamp) > MOST_GAMES_IN_A_REQUEST:
        return None
    recent = {result.game_id: result for result in cached.recent}
    for result in list(results.in_order_played(group_id, since=stamp)):
        is_in_checkpoint = result.first_stamp <= stamp and result.game_id not in recent
        belongs_in_it = cached.checkpoint_order and result.order <= cached.checkpoint_order
        if is_in_checkpoint or belongs_in_it:
            return None
        recent[result.game_id] = result
    in_order = sorted(recent.values(), key=lambda result: result.order)
    return _added_up(version, cached.checkpoint.copy(), cached.checkpoint_order, in_order)


def _replayed(group_id: str) -> _Cached:
    """Adds up all of a group's games, using a worker process if there are many."""
    if results.count(group_id) <= MOST_GAMES_IN_A_REQUEST:
        return replay(group_id)
    db.session.rollback()
    with _waiting_room.place():
        try:
            return _workers.run(_replay_job, db.engine.url, group_id)
        except JobFailed as failure:
            current_app.logger.error("A history could not be replayed: %s", failure)
            raise Busy from failure


def _replay_job(database: URL, group_id: str) -> _Cached:
    with connected(database):
        return replay(group_id)


def replay(group_id: str) -> _Cached:
    """Adds up all of a group's games from the start."""
    version = results.version_of(group_id)
    return _added_up(version, Ledger(), None, results.in_order_played(group_id))


def _added_up(
    version: Version, checkpoint: Ledger, order: Order | None, later: Iterable[Result]
) -> _Cached:
    """Returns a cache entry that adds the `later` games to the sums in `checkpoint`.

    `checkpoint` is modified: it receives all but the last RECENT_GAMES games. Those last games are
    added only to a copy, which becomes the entry's ledger.
    """
    stamp, recent = version.stamp, deque[Result]()
    for result in later:
        # On PostgreSQL, a save can land between reading the version and reading the rows.
        stamp = max(stamp, result.stamp)
        recent.append(result)
        if len(recent) > RECENT_GAMES:
            checkpoint.add(oldest := recent.popleft())
            order = oldest.order
    ledger = checkpoint.copy()
    for result in recent:
        ledger.add(result)
    return _Cached(Version(version.edition, stamp), checkpoint, order, list(recent), ledger)
