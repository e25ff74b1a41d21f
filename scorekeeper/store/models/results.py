"""What each finished game adds to the statistics.

All of it is derived. A backup leaves these tables out, and `results.rebuild` fills them again.
"""

from datetime import date, datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped

from scorekeeper.store.database import Base, belongs_to


class ResultMark(Base):
    """The version of a group's results. Each process checks its cached statistics against it."""

    __tablename__ = "result_marks"

    group_id: Mapped[str] = belongs_to("groups", primary_key=True)
    # The format of `StoredResult.figures`. If it is outdated, the next start rebuilds them.
    format: Mapped[int]
    # A random value that changes whenever rows are removed, which invalidates every cache.
    edition: Mapped[str]
    # Goes up with every write to the group's results.
    stamp: Mapped[int]


class StoredResult(Base):
    """One finished game's statistics. Reopening the game keeps the row but clears `figures`."""

    __tablename__ = "results"
    __table_args__ = (Index("ix_results_changes", "group_id", "stamp"),)

    game_id: Mapped[str] = belongs_to("games", primary_key=True)
    group_id: Mapped[str] = belongs_to("groups")
    # The mark's stamp when the row was added, and when it last changed.
    first_stamp: Mapped[int]
    stamp: Mapped[int]
    played_on: Mapped[date | None]
    created_at: Mapped[datetime]
    # `game.figures.Figures` as JSON. None once the game no longer counts.
    figures: Mapped[str | None]
