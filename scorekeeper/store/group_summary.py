"""Summarises a group's contents, so that a person can tell apart groups with the same name."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import func, select

from scorekeeper.store.database import db
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.nights import Night
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.players import active_players


class GroupSummary(NamedTuple):
    games: int
    # Both are None if no game has a date.
    first_day: date | None
    last_day: date | None
    nights: int
    screen_games: int
    players: list[str]

    @property
    def history(self) -> tuple[int, int]:
        """Returns a sort key for how much the group has played. Real games count most."""
        return self.games + self.nights, self.screen_games


def summary_of(group: Group) -> GroupSummary:
    games = select(func.count(), func.min(Game.played_on), func.max(Game.played_on))
    count, first, last = db.session.execute(
        games.where(Game.group_id == group.id, ~Game.deleted)
    ).one()
    real_tables = (PlayingTable.group_id == group.id) & PlayingTable.practice.is_(None)
    nights, screen_games = (
        db.session.scalars(select(func.count()).where(owned)).one()
        for owned in (Night.group_id == group.id, real_tables)
    )
    players = [player.name for player in active_players(group)]
    return GroupSummary(count, first, last, nights, screen_games, players)


def by_history(*groups: Group) -> list[Group]:
    """Sorts groups by how much they have played, most first. In a tie, the older group is first."""
    oldest_first = sorted(groups, key=lambda group: group.created_at)
    return sorted(oldest_first, key=lambda group: summary_of(group).history, reverse=True)
