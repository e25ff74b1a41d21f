"""Tables at which the game is played on the screen."""

from datetime import datetime
from typing import Any, TypedDict

from sqlalchemy import JSON, Index
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.database import Base, belongs_to, new_uid
from scorekeeper.store.models.groups import HasRules


class Practice(TypedDict):
    """Details of the original round whose deal a practice game replays."""

    # The round's number in its game, and each side's score before it.
    number: int
    totals: list[int]
    # What each side scored when the round was played before.
    scores: list[int]
    # Whether a friend sent the deal, so that the player hasn't seen its cards.
    sent: bool


class PlayingTable(HasRules, Base):
    __tablename__ = "playing_tables"
    __table_args__ = (Index(None, "group_id", "uid", unique=True),)

    id: Mapped[str] = mapped_column(primary_key=True)
    uid: Mapped[str] = mapped_column(default=new_uid, server_default="")
    group_id: Mapped[str] = belongs_to("groups", index=True)
    # The secret in the link that the host sends. It lets one watch, or take an open seat.
    invite: Mapped[str] = mapped_column(unique=True)
    version: Mapped[int]
    # When the computer's next turn may be played. None while the table waits for a person.
    due_at: Mapped[datetime | None]
    created_at: Mapped[datetime]
    moved_at: Mapped[datetime] = mapped_column(index=True)
    started: Mapped[bool]
    finished: Mapped[bool]
    guided: Mapped[bool]
    # Set for a practice game: one round, from `prepared`, that counts in no record.
    practice: Mapped[Practice | None] = mapped_column(JSON(none_as_null=True))
    computer_played: Mapped[bool]
    pace: Mapped[str]
    sides: Mapped[int]
    first: Mapped[int]
    # The rank of the card with which `first` won the cut. None if there was no cut.
    cut_rank: Mapped[str | None]
    # Each a `store.playing.seating.Seat`, in playing order.
    seats: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    # Derived, so that lists needn't replay each game.
    totals: Mapped[list[int]] = mapped_column(JSON)
    # The latest operation ids, each with its move, by which a repeated request is recognised.
    operations: Mapped[list[list[str]]] = mapped_column(JSON)
    # These two determine every card, so they must never be sent to a browser or a program.
    shuffle: Mapped[str]
    prepared: Mapped[list[Any]] = mapped_column(JSON)
    # One line of JSON for each move.
    moves: Mapped[str]
