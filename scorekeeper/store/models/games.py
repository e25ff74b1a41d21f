"""Games, their seats, and every change made to them."""

from datetime import date, datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from scorekeeper.game.standings import leaders_of
from scorekeeper.game.table import Side, side_names
from scorekeeper.store.change_times import after_the_last_change
from scorekeeper.store.database import Base, belongs_to, new_uid
from scorekeeper.store.models.groups import Group, HasRules, Player


class Game(HasRules, Base):
    __tablename__ = "games"
    __table_args__ = (
        UniqueConstraint("series_id", "series_number"),
        Index("ix_games_history", "group_id", "deleted", "finished", "played_on", "created_at"),
        Index(None, "group_id", "uid", unique=True),
    )

    # The id in the game's URL. `description.Facts` explains `uid`, and the other plain fields.
    id: Mapped[str] = mapped_column(primary_key=True)
    uid: Mapped[str] = mapped_column(default=new_uid, server_default="")
    group_id: Mapped[str] = belongs_to("groups")
    night_id: Mapped[str | None] = mapped_column(ForeignKey("nights.id"), index=True)
    # A game and its rematches form a series, whose id is the first game's.
    series_id: Mapped[str]
    series_number: Mapped[int]
    created_at: Mapped[datetime]
    played_on: Mapped[date | None]
    title: Mapped[str]
    place: Mapped[str]
    note: Mapped[str]
    # One per side, empty where the side goes by its players' names.
    team_names: Mapped[list[str]] = mapped_column(JSON)
    first_dealer: Mapped[int]
    ended: Mapped[bool]
    final_only: Mapped[bool]
    deleted: Mapped[bool]
    # Per side, the last round that it played, or None if it stayed. None while all have stayed.
    left_after: Mapped[list[int | None] | None] = mapped_column(JSON(none_as_null=True))
    # Goes up with every change that a watching phone should see.
    version: Mapped[int]
    # ISO times, by kind, of changes that were made in another copy and have no amendment here.
    changed_earlier: Mapped[dict[str, str] | None] = mapped_column(JSON(none_as_null=True))

    # Derived, so that lists needn't score each game.
    finished: Mapped[bool]
    next_round: Mapped[int]
    totals: Mapped[list[int]] = mapped_column(JSON)
    rules_name: Mapped[str]
    scoring_key: Mapped[str]

    group: Mapped[Group] = relationship()
    seats: Mapped[list["Seat"]] = relationship(
        order_by="Seat.side, Seat.place", cascade="all, delete-orphan", passive_deletes=True
    )

    @property
    def players(self) -> list[list[Player | None]]:
        """The players by side and seat. None is a seat without a name.

        A merged player is replaced by the player they were merged into.
        """
        return [
            [seat.player and seat.player.current for seat in self.seats if seat.side == side]
            for side in range(len(self.team_names))
        ]

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple(
            Side(tuple(player.name if player else "" for player in players), name)
            for players, name in zip(self.players, self.team_names, strict=True)
        )

    @property
    def leaders(self) -> tuple[int, ...]:
        return leaders_of(self.totals, self.left_after)

    @property
    def names(self) -> list[str]:
        return side_names(self.sides)


class Seat(Base):
    __tablename__ = "seats"

    game_id: Mapped[str] = belongs_to("games", primary_key=True)
    side: Mapped[int] = mapped_column(primary_key=True)
    place: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)

    player: Mapped[Player | None] = relationship(lazy="joined")


class Revision(Base):
    """One save of one side's count in one round. A correction adds a row, and deletes none."""

    __tablename__ = "revisions"
    __table_args__ = (
        UniqueConstraint("game_id", "operation"),
        UniqueConstraint("game_id", "round", "side", "number"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = belongs_to("games")
    round: Mapped[int]
    side: Mapped[int]
    operation: Mapped[str]
    # Counts from 1 in each entry, and the highest is current. None for a save that changed nothing,
    # a note that arrived after the count, or a count that arrived after totals from paper.
    number: Mapped[int | None]
    # The operation that a save agreed with, so that the phone's next edit can build on it.
    same_as: Mapped[str | None]
    # The operations that this save replaced in another copy of the game, or on a phone.
    earlier: Mapped[list[str] | None] = mapped_column(JSON(none_as_null=True))
    tally: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    # Bonuses and books noted before the count. They score nothing.
    deal: Mapped[dict[str, int] | None] = mapped_column(JSON(none_as_null=True))
    phone: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=after_the_last_change)


class Amendment(Base):
    """A change to a game other than a count. `store.scoring.amendments` lists the kinds."""

    __tablename__ = "amendments"

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = belongs_to("games", index=True)
    kind: Mapped[str]
    before: Mapped[Any] = mapped_column(JSON)
    after: Mapped[Any] = mapped_column(JSON)
    phone: Mapped[str]
    at: Mapped[datetime] = mapped_column(default=after_the_last_change)
