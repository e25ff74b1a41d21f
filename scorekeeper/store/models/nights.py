"""Models for club nights, their attendance and seating, and seasons, which total the nights."""

from datetime import date, datetime

from sqlalchemy import ForeignKey, Index, false
from sqlalchemy.orm import Mapped, declared_attr, mapped_column, relationship

from scorekeeper.club.ranking import RankBy
from scorekeeper.store.database import Base, belongs_to, new_id, new_uid, now
from scorekeeper.store.models.groups import Group, HasRules


class NightOrSeason(Base):
    """The columns that nights and seasons share: ids, last change time and ranking method."""

    __abstract__ = True

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    uid: Mapped[str] = mapped_column(default=new_uid, server_default="")
    group_id: Mapped[str] = belongs_to("groups", index=True)
    # When two copies are merged, the one that was changed later wins.
    changed_at: Mapped[datetime | None] = mapped_column(onupdate=now)
    by_points: Mapped[bool] = mapped_column(default=False)
    by_wins: Mapped[bool] = mapped_column(default=False, server_default=false())

    @declared_attr.directive
    def __table_args__(cls) -> tuple[Index]:
        return (Index(None, "group_id", "uid", unique=True),)

    @property
    def rank_by(self) -> RankBy:
        return "wins" if self.by_wins else "points" if self.by_points else "share"

    @rank_by.setter
    def rank_by(self, way: RankBy) -> None:
        self.by_wins, self.by_points = way == "wins", way == "points"


class Night(HasRules, NightOrSeason):
    __tablename__ = "nights"

    created_at: Mapped[datetime] = mapped_column(default=now)
    held_on: Mapped[date]
    name: Mapped[str] = mapped_column(default="")
    # None where each table plays a whole game.
    rounds_a_game: Mapped[int | None]
    fours_only: Mapped[bool] = mapped_column(default=False)
    # How many numbered tally cards are in use, if any.
    tally_cards: Mapped[int | None]
    # Goes up with every change that the room's display should see, other than to a game.
    version: Mapped[int] = mapped_column(default=1)

    group: Mapped[Group] = relationship()

    @property
    def title(self) -> str:
        return self.name or "Club night"


class Attendee(Base):
    """A player's attendance at a club night, with their wishes for a partner and a table."""

    __tablename__ = "attendees"

    night_id: Mapped[str] = belongs_to("nights", primary_key=True)
    player_id: Mapped[int] = belongs_to("players", primary_key=True, index=True)
    here: Mapped[bool]
    keeps_table: Mapped[bool]
    # The number on the player's tally card.
    card: Mapped[int | None]
    # A fixed partner. It is set on only one of the two players.
    partner_id: Mapped[int | None] = mapped_column(
        ForeignKey("players.id", ondelete="SET NULL"), index=True
    )


class NightPlace(Base):
    """A player's seat in a club night's game that has not started, or their turn to sit out."""

    __tablename__ = "night_places"

    night_id: Mapped[str] = belongs_to("nights", primary_key=True)
    game_number: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = belongs_to("players", primary_key=True, index=True)
    # None if the player sits this game out.
    table_number: Mapped[int | None]
    side: Mapped[int]


class NightTable(Base):
    """Links a game to the club night's table at which it is played."""

    __tablename__ = "night_tables"

    night_id: Mapped[str] = belongs_to("nights", primary_key=True)
    game_number: Mapped[int] = mapped_column(primary_key=True)
    table_number: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = belongs_to("games", unique=True)


class Season(NightOrSeason):
    __tablename__ = "seasons"

    name: Mapped[str]
    first_day: Mapped[date]
    last_day: Mapped[date]
    least_nights: Mapped[int]
