"""Reads and stores an uploaded spreadsheet in a worker process, while a page shows progress."""

import logging
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, fields
from functools import partial
from itertools import chain
from typing import Any

from sqlalchemy import URL

from scorekeeper.exchange import importing
from scorekeeper.exchange.known_sheets import known_sheets
from scorekeeper.exchange.spreadsheet.answers import Answers
from scorekeeper.exchange.spreadsheet.reading import read_spreadsheet
from scorekeeper.jobs import Workers
from scorekeeper.limits import MAX_IMPORT_SECONDS
from scorekeeper.refusal import Refusal
from scorekeeper.store import job_locks
from scorekeeper.store.archive import uploads
from scorekeeper.store.database import db, writing
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.imports import Upload
from scorekeeper.store.worker_database import connected
from scorekeeper.web.archive import import_preview

# How long the request waits. Most files are done by then, and need no page of progress.
WAIT_SECONDS = 3.0

# Only two, because a file at the limit takes a few hundred megabytes to read.
workers = Workers(MAX_IMPORT_SECONDS, count=2)
_log = logging.getLogger(__name__)


@dataclass
class Choices:
    """All that a person has answered or chosen on the page that shows their spreadsheet."""

    # Each tap's answers, in order, as the arguments of `Answers.with_answer`.
    taps: list[list[list[str]]] = field(default_factory=list)
    same_as: dict[str, str] = field(default_factory=dict)
    rules: str = ""
    # One of `found.CORRECTIONS`.
    corrections: str = ""
    # The page of the sheet that is shown.
    page: int = 1

    @classmethod
    def stored_in(cls, upload: Upload) -> "Choices":
        names = {each.name for each in fields(cls)}
        return cls(**{name: value for name, value in upload.answers.items() if name in names})

    @property
    def answers(self) -> Answers:
        answers = Answers()
        for answer in chain.from_iterable(self.taps):
            answers = answers.with_answer(*answer)
        return answers


@dataclass(frozen=True)
class _Work:
    """All that a worker process needs for one attempt at reading or storing an upload."""

    database: URL
    group_id: str
    upload_id: str
    attempt: int
    file_name: str
    choices: Choices
    # The phone that confirmed the import. With None, the file is only read for a preview.
    phone: str | None

    def end(self, stage: str, preview: dict[str, Any]) -> None:
        uploads.end_work(self.group_id, self.upload_id, self.attempt, stage, preview)


def begin(upload: Upload, choices: Choices, seen: int, *, store_as: str | None = None) -> None:
    """Starts a worker job that parses an upload and, if `store_as` is given, stores its games.

    `store_as` is the phone to record as the games' author. `seen` is the attempt number that the
    page showed. If a later attempt has begun, as after a double tap, nothing is started.
    """
    attempt = seen + 1
    work = _Work(
        db.engine.url, upload.group_id, upload.id, attempt, upload.file_name, choices, store_as
    )
    stage = "storing" if store_as else "reading"
    with ExitStack() as lock:
        with writing(work.group_id):
            if not uploads.begin_work(upload, stage, asdict(choices), seen):
                return
            # Pages show progress while this lock is held, and "interrupted" if it is freed too
            # soon. So it is taken before the commit lets them see the attempt.
            lock.enter_context(job_locks.holding(f"{work.upload_id}-{attempt}"))
        job = workers.submit(_import_job, work)
        job.add_done_callback(partial(_on_job_ended, lock.pop_all()))
    wait([job], WAIT_SECONDS)


def _on_job_ended(lock: ExitStack, job: Future[None]) -> None:
    lock.close()
    if error := job.exception():
        _log.error("An import was interrupted: %r", error)


def _import_job(work: _Work) -> None:
    """Reads or imports an upload in the worker, and saves what its page should show next."""
    preview: dict[str, Any] = {"sheet": {}}
    with connected(work.database):
        try:
            _read_and_store(work, preview)
        except Refusal as refusal:
            work.end("read", preview | {"problem": str(refusal)})
        except Exception:
            _log.exception("An import failed")
            problem = "Something went wrong, and it was Scorekeeper's fault. Try again."
            work.end("read", preview | {"problem": problem})


def _read_and_store(work: _Work, preview: dict[str, Any]) -> None:
    progress = partial(uploads.note_progress, work.upload_id, work.attempt)
    content, choices = uploads.content_of(work.upload_id), work.choices
    group = db.session.get_one(Group, work.group_id)
    known, named = known_sheets(group), importing.rules_to_choose(group)
    db.session.rollback()
    rules = named.get(choices.rules)
    usual = rules or next(iter(named.values()))
    # While games are stored, the page counts games and not rows.
    on_rows = (lambda _rows: None) if work.phone else progress
    reading = read_spreadsheet(content, choices.answers, on_rows, known, usual)
    # The sheet and its names go in first, so that a wrong match can be corrected if it is refused.
    preview |= import_preview.of_reading(reading, choices.page)
    preview |= import_preview.of_players(group, reading)
    plan = importing.plan_import(group, reading.games, choices.same_as)
    preview |= import_preview.of_plan(reading, plan, choices.page)
    is_settled = reading.is_sure and (choices.corrections or not plan.corrections)
    if not (work.phone and is_settled):
        work.end("read", preview)
        return
    corrected = len(plan.to_correct(choices.corrections))
    importing.import_games(
        group,
        reading.games,
        file_name=work.file_name,
        phone=work.phone,
        rules=rules,
        same_as=choices.same_as,
        progress=progress,
        on_stored=lambda added: work.end("stored", {"added": added, "corrected": corrected}),
        sheet=reading.to_remember(),
        corrections=choices.corrections,
    )
