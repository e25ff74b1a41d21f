"""Groups, and what they own besides games: players, rule sets and links."""

from datetime import datetime
from enum import IntEnum

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from scorekeeper.game.rules import Rules
from scorekeeper.store.database import Base, belongs_to, new_id, now
from scorekeeper.store.rules.stored_rules import rules_from_text


class Role(IntEnum):
    """What a link allows. Each role may do all that the ones before it may."""

    WATCHER = 1
    PLAYER = 2
    KEEPER = 3


class ServerSecret(Base):
    """A one-row database table with the key that all server processes use to sign cookies."""

    __tablename__ = "server_secret"

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str]
    # True in a database made before hosted servers became private, so that they stay open to all.
    open_by_default: Mapped[bool] = mapped_column(default=False)


class Group(Base):
    __tablename__ = "groups"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)
    last_played_at: Mapped[datetime | None]
    # When a keeper last took a copy of the whole group.
    last_copy_at: Mapped[datetime | None]
    # The rules and options that the new-game form offers first.
    last_choice: Mapped[dict[str, str]] = mapped_column(JSON, default=dict)
    hide_ratings: Mapped[bool] = mapped_column(default=False)
    made_up: Mapped[bool] = mapped_column(default=False)
    # Remembered answers about the group's spreadsheets, as JSON. See `exchange.known_sheets`.
    sheet_answers: Mapped[str | None] = mapped_column(deferred=True)


class Player(Base):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("group_id", "name_key"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[str] = belongs_to("groups")
    name: Mapped[str]
    name_key: Mapped[str]
    retired: Mapped[bool] = mapped_column(default=False)
    other_names: Mapped[list[str] | None] = mapped_column(JSON(none_as_null=True))
    # Seats keep the player they were given, which is what makes a merge reversible.
    merged_into_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"), index=True)

    merged_into: Mapped["Player | None"] = relationship(remote_side=[id])

    @property
    def current(self) -> "Player":
        """The player that this player was merged into, following every merge, or else itself."""
        return self.merged_into.current if self.merged_into else self


class HasRules:
    """A mixin for a model that stores its own copy of a whole set of rules."""

    # This large column comes last, so that SQLite can read the others without reading it.
    rules_text: Mapped[str]

    @property
    def rules(self) -> Rules:
        return rules_from_text(self.rules_text)


class RuleSet(HasRules, Base):
    __tablename__ = "rule_sets"

    id: Mapped[int] = mapped_column(primary_key=True)
    group_id: Mapped[str] = belongs_to("groups", index=True)


class Link(Base):
    """A secret token that gives access to a group, a night's display, or a series of games."""

    __tablename__ = "links"
    __table_args__ = (UniqueConstraint("game_id", "role"), Index(None, "group_id", "role"))

    token: Mapped[str] = mapped_column(primary_key=True)
    role: Mapped[int]
    group_id: Mapped[str] = belongs_to("groups")
    night_id: Mapped[str | None] = belongs_to("nights", unique=True)
    game_id: Mapped[str | None] = belongs_to("games")
    # The range of a series' games that it opens. Replacing a later game's link ends the range.
    series_id: Mapped[str | None] = mapped_column(index=True)
    first_number: Mapped[int | None]
    last_number: Mapped[int | None]
    code: Mapped[str | None] = mapped_column(unique=True)
    code_expires_at: Mapped[datetime | None]
