"""Club nights: starting one, changing how it is played, listing and deleting them."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import func, select

from scorekeeper.club.ranking import RankBy
from scorekeeper.game.rules import Rules
from scorekeeper.refusal import Refusal
from scorekeeper.store.club.seating import (
    changing,
    detach_games,
    earlier_nights,
    reseat_if_changed,
    unplayed_games,
)
from scorekeeper.store.club.state import attendees_of
from scorekeeper.store.database import db, writing
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.nights import Attendee, Night, NightTable
from scorekeeper.store.rules.stored_rules import rules_to_text
from scorekeeper.store.scoring.amendments import change_details

PAGE_SIZE = 20


class NightPlan(NamedTuple):
    """The settings that an organiser chooses for a night, named as on the `Night` model."""

    held_on: date
    rules: Rules
    name: str = ""
    rounds_a_game: int | None = None
    fours_only: bool = False
    rank_by: RankBy = "wins"


def _apply_plan(night: Night, plan: NightPlan) -> None:
    night.held_on, night.name, night.rules_text = plan.held_on, plan.name, rules_to_text(plan.rules)
    night.rounds_a_game, night.fours_only = plan.rounds_a_game, plan.fours_only
    night.rank_by = plan.rank_by


def plan_of(night: Night) -> NightPlan:
    return NightPlan._make(getattr(night, setting) for setting in NightPlan._fields)


def find_night(group: Group, night_id: str) -> Night | None:
    return db.session.scalar(select(Night).filter_by(group_id=group.id, id=night_id))


def add_night(group: Group, night_id: str, plan: NightPlan) -> Night:
    """Adds a night, or changes the group's night that already has this id."""
    with writing(group.id):
        if night := db.session.get(Night, night_id):
            if night.group_id != group.id:
                raise Refusal("This form has been used already. Open it again.")
            change_night(night, plan, "")
            return night
        night = Night(id=night_id, group_id=group.id)
        _apply_plan(night, plan)
        db.session.add(night)
        db.session.flush()
        # Couples and kept tables carry over from the last night.
        db.session.add_all(
            Attendee(
                night_id=night.id,
                player_id=each.player_id,
                here=False,
                keeps_table=each.keeps_table,
                partner_id=each.partner_id,
            )
            for last in earlier_nights(night, 1)
            for each in attendees_of(last)
            if each.keeps_table or each.partner_id
        )
        return night


def change_night(night: Night, plan: NightPlan, phone: str) -> bool:
    """Changes a night's settings. Returns whether that reseated the game waiting to start.

    Games that have started get the new date, but their rules don't change.
    """
    with changing(night) as before:
        if plan.held_on != night.held_on:
            for game in db.session.scalars(select(Game).where(Game.night_id == night.id)).all():
                change_details(game, plan.held_on, game.place, game.note, phone)
        _apply_plan(night, plan)
        return reseat_if_changed(before)


def delete_night(night: Night, phone: str) -> None:
    with changing(night) as state:
        for game in state.games:
            unplayed_games(game.tables, f"Delete that table's game {game.number} first.")
            detach_games(game.tables, phone)
        db.session.flush()
        db.session.delete(night)


def nights_of(group: Group, page: int = 1) -> tuple[list[tuple[Night, int]], bool]:
    """Returns a page of (night, number of games), latest first, and whether more pages follow."""
    games = select(func.coalesce(func.max(NightTable.game_number), 0))
    query = select(Night, games.where(NightTable.night_id == Night.id).scalar_subquery())
    query = query.where(Night.group_id == group.id)
    query = query.order_by(Night.held_on.desc(), Night.created_at.desc())
    rows = db.session.execute(query.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1))
    nights = [(night, count) for night, count in rows]
    return nights[:PAGE_SIZE], len(nights) > PAGE_SIZE


def last_night(group: Group) -> Night | None:
    return next((night for night, _ in nights_of(group)[0]), None)
