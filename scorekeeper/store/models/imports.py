"""Finished imports, and uploaded spreadsheets that are waiting to be confirmed."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.database import Base, belongs_to, new_id, now


class Import(Base):
    __tablename__ = "imports"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    group_id: Mapped[str] = belongs_to("groups", index=True)
    file_name: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=now)
    # The ids of the players that it added. Undoing the import deletes them, if they are unused.
    new_players: Mapped[list[int]] = mapped_column(JSON)


class ImportedGame(Base):
    __tablename__ = "imported_games"

    game_id: Mapped[str] = belongs_to("games", primary_key=True)
    import_id: Mapped[str] = belongs_to("imports", index=True)
    # A hash of the game as the sheet had it, which still matches after a correction or a renaming.
    fingerprint: Mapped[str]


class Upload(Base):
    """An uploaded spreadsheet, with the progress, answers and preview of its import.

    It is stored in the database for a day, so that any server or worker process can read it.
    """

    __tablename__ = "uploads"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    group_id: Mapped[str] = belongs_to("groups", index=True)
    file_name: Mapped[str]
    # "reading", "read", "storing" or "stored".
    stage: Mapped[str]
    # Goes up each time that work begins. A worker stores nothing if a later attempt has begun.
    attempt: Mapped[int]
    touched_at: Mapped[datetime] = mapped_column(default=now, index=True)
    progress: Mapped[int] = mapped_column(default=0)
    answers: Mapped[dict[str, Any]] = mapped_column(JSON)
    preview: Mapped[dict[str, Any]] = mapped_column(JSON)


class UploadedFile(Base):
    """An upload's bytes. They are kept apart, because SQLite rewrites a whole row on any update."""

    __tablename__ = "uploaded_files"

    upload_id: Mapped[str] = belongs_to("uploads", primary_key=True)
    content: Mapped[bytes]
