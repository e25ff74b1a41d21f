"""Keeps an uploaded spreadsheet until its import is confirmed, with the progress of the work."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from sqlalchemy import delete, select, update
from sqlalchemy.exc import OperationalError

from scorekeeper.limits import MAX_UPLOADS_WAITING, UPLOAD_HOURS
from scorekeeper.store import job_locks
from scorekeeper.store.database import db, new_id, now, writing
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.imports import Upload, UploadedFile

KEPT_FOR = timedelta(hours=UPLOAD_HOURS)
AT_WORK = ("reading", "storing")


def add_upload(group: Group, file_name: str, content: bytes, upload_id: str = "") -> Upload:
    """Stores and returns a new upload, or returns the existing upload that has `upload_id`.

    Storing one deletes expired uploads, and the group's oldest if it has too many.
    """
    with writing(group.id):
        if upload_id and (waiting := find_upload(group, upload_id)):
            return waiting
        own = select(Upload.id).where(Upload.group_id == group.id)
        latest_first = own.order_by(Upload.touched_at.desc())
        older = db.session.scalars(latest_first.offset(MAX_UPLOADS_WAITING - 1))
        expired = Upload.touched_at < now() - KEPT_FOR
        db.session.execute(delete(Upload).where(expired | Upload.id.in_(older.all())))
        upload = Upload(
            group_id=group.id, file_name=file_name, stage="read", attempt=0, answers={}, preview={}
        )
        upload.id = upload_id or new_id()
        db.session.add(upload)
        db.session.flush()
        db.session.add(UploadedFile(upload_id=upload.id, content=content))
    return upload


def find_upload(group: Group, upload_id: str) -> Upload | None:
    fresh = Upload.touched_at >= now() - KEPT_FOR
    query = select(Upload).where(Upload.group_id == group.id, Upload.id == upload_id, fresh)
    return db.session.scalar(query)


def content_of(upload_id: str) -> bytes:
    query = select(UploadedFile.content).where(UploadedFile.upload_id == upload_id)
    return db.session.scalar(query) or b""


def drop_upload(upload: Upload) -> None:
    stopped = (Upload.attempt == upload.attempt) & (not is_at_work(upload))
    dropped = delete(Upload).where(Upload.id == upload.id, (Upload.stage != "storing") | stopped)
    with writing(upload.group_id):
        db.session.execute(dropped)


def is_at_work(upload: Upload) -> bool:
    return upload.stage in AT_WORK and job_locks.is_held(f"{upload.id}-{upload.attempt}")


def begin_work(upload: Upload, stage: str, answers: dict[str, Any], seen: int) -> bool:
    """Starts an attempt to read or store an upload, and returns whether it started.

    `seen` is the last attempt number that the caller knows of. Returns False if an attempt is
    running, a later attempt has started, or the upload's games are stored already.
    """
    if is_at_work(upload):
        return False
    with writing(upload.group_id):
        same = (Upload.id == upload.id, Upload.attempt == seen, Upload.stage != "stored")
        begun = {"stage": stage, "attempt": seen + 1, "touched_at": now(), "progress": 0}
        change = update(Upload).where(*same).values(**begun, answers=answers)
        return db.session.scalar(change.returning(Upload.id)) is not None


def end_work(
    group_id: str, upload_id: str, attempt: int, stage: str, preview: dict[str, Any]
) -> None:
    with writing(group_id):
        change = update(Upload).where(Upload.id == upload_id, Upload.attempt == attempt)
        db.session.execute(change.values(stage=stage, preview=preview, touched_at=now()))
        if stage == "stored":
            db.session.execute(delete(UploadedFile).where(UploadedFile.upload_id == upload_id))


def note_progress(upload_id: str, attempt: int, count: int) -> None:
    """Stores how many rows or games are done. Don't call it inside `writing`.

    The write has a connection of its own, so it doesn't end the import's read transaction. If the
    database is too busy, the write is dropped and the page shows an older figure.
    """
    change = update(Upload).where(Upload.id == upload_id, Upload.attempt == attempt)
    with suppress(OperationalError), db.engine.execution_options(writes=True).begin() as connection:
        connection.execute(change.values(progress=count, touched_at=now()))
