"""Keeps the PDFs that are being made or are ready, each under the ticket that a browser polls."""

import threading
from concurrent.futures import Future

from cachetools import TTLCache

from scorekeeper.limits import MAX_PDFS_QUEUED, PDF_KEPT_SECONDS
from scorekeeper.printing.document import Document
from scorekeeper.printing.renderer import renderer
from scorekeeper.printing.typesetter import make_pdf
from scorekeeper.waiting import Busy

Job = Future[bytes | None]

# Re-entrant, because a job that has already ended runs its callback at once.
_lock = threading.RLock()
# In the order that they were asked for.
_unfinished: dict[str, Job] = {}
_finished = TTLCache[str, Job](MAX_PDFS_QUEUED, PDF_KEPT_SECONDS)


def start(ticket: str, document: Document) -> Job:
    """Queues a PDF, or returns the job already queued for this ticket. Raises Busy when full."""

    def keep(job: Job) -> None:
        with _lock:
            if _unfinished.pop(ticket, None):
                _finished[ticket] = job

    with _lock:
        if ticket in _unfinished:
            return _unfinished[ticket]
        if len(_unfinished) >= MAX_PDFS_QUEUED:
            raise Busy
        job = _unfinished[ticket] = renderer.submit(make_pdf, document)
        job.add_done_callback(keep)
        return job


def find(ticket: str) -> Job | None:
    with _lock:
        return _unfinished.get(ticket) or _finished.get(ticket)


def forget(ticket: str) -> None:
    with _lock:
        _unfinished.pop(ticket, None)
        _finished.pop(ticket, None)


def ahead_of(job: Job) -> int:
    """Counts the PDFs that are ahead of this job in the queue."""
    with _lock:
        jobs = list(_unfinished.values())
    return jobs.index(job) if job in jobs else 0
