"""Seasons: adding, changing, listing and deleting them."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import delete, select

from scorekeeper.club.ranking import RankBy
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db, writing
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.nights import Season


class SeasonPlan(NamedTuple):
    name: str
    first_day: date
    last_day: date
    least_nights: int = 1
    rank_by: RankBy = "wins"


def plan_of(season: Season) -> SeasonPlan:
    return SeasonPlan._make(getattr(season, setting) for setting in SeasonPlan._fields)


def save_season(group: Group, season_id: str, plan: SeasonPlan) -> Season:
    """Adds a season, or changes the one with this id."""
    if not plan.name:
        raise Refusal("Give the season a name.", "name")
    if plan.last_day < plan.first_day:
        raise Refusal("This is before the first day.", "last_day")
    with writing(group.id):
        season = db.session.get(Season, season_id) or Season(id=season_id, group_id=group.id)
        if season.group_id != group.id:
            raise Refusal("This form has been used already. Open it again.")
        for setting, value in plan._asdict().items():
            setattr(season, setting, value)
        db.session.add(season)
        return season


def seasons_of(group: Group) -> list[Season]:
    query = select(Season).where(Season.group_id == group.id)
    return list(db.session.scalars(query.order_by(Season.last_day.desc(), Season.name)))


def find_season(group: Group, season_id: str) -> Season | None:
    return db.session.scalar(select(Season).filter_by(group_id=group.id, id=season_id))


def delete_season(group: Group, season_id: str) -> None:
    with writing(group.id):
        db.session.execute(delete(Season).filter_by(group_id=group.id, id=season_id))
