"""Finds the records that two groups both have, and merges them when the groups are merged."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import delete, select, update

from scorekeeper.game.merging import compare
from scorekeeper.store.archive.whole_group import rows_where, table
from scorekeeper.store.bulk import Row
from scorekeeper.store.database import db, new_uid
from scorekeeper.store.merging.arrival import Arriving
from scorekeeper.store.merging.games import Answers, append_to_series, merge_game
from scorekeeper.store.merging.matching import match
from scorekeeper.store.merging.nights import merge_night, seat_game, take_settings
from scorekeeper.store.merging.tables import TablePair
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group, Link
from scorekeeper.store.models.nights import Night, NightTable, Season
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.scoring.amendments import set_deleted
from scorekeeper.store.scoring.descriptions import describe, describe_all

_MODELS = (Game, Night, Season, PlayingTable)


def stored_records(group: Group, model: Any) -> list[Any]:
    """Returns a group's rows of `model`, sorted, with only the columns that `match` needs."""
    names = ("created_at", "name", "first_day", "last_day")
    columns = [model.__table__.c[name] for name in names if name in model.__table__.c]
    query = select(model.id, model.uid, *columns).where(model.group_id == group.id)
    return list(db.session.execute(query.order_by(*columns)))


def _row(model: Any, row_id: str) -> Row:
    return rows_where(model.__tablename__, model.id == row_id)[0]


class Overlap:
    """The games, nights, seasons and `PlayingTable`s that exist in both `group` and `into`."""

    def __init__(self, group: Group, into: Group) -> None:
        # For each model, maps the id of a duplicate in `group` to the id of its copy in `into`.
        self._kept: dict[Any, dict[str, str]] = {}
        for model in _MODELS:
            theirs = stored_records(group, model)
            ours = match(theirs, stored_records(into, model))
            self._kept[model] = {row.id: ours[row.uid].id for row in theirs if row.uid in ours}
        self._paired = {model: list(ids) for model, ids in self._kept.items()}
        games, self.games = self._kept[Game], []
        described = dict(describe_all([*games, *games.values()]))
        for their_id, our_id in list(games.items()):
            here, there = described[our_id], described[their_id]
            if len(here.sides) == len(there.sides):
                self.games.append(Arriving(there, our_id, here, compare(here, there)))
            else:
                del games[their_id]
        self.tables = []
        for their_id, our_id in self._kept[PlayingTable].items():
            our_table = db.session.get_one(PlayingTable, our_id)
            self.tables.append(TablePair(our_table, _row(PlayingTable, their_id), is_fold=True))

    @property
    def question_keys(self) -> list[str]:
        counts = [question.key for each in self.games for question in each.questions]
        return counts + [pair.key for pair in self.tables if pair.needs_an_answer]

    def free_uids(self) -> None:
        """Gives the duplicates new uids, so that both copies can briefly be in one group."""
        for model, ids in self._paired.items():
            for row_id in ids:
                unchanged = {"changed_at": model.changed_at} if model in (Night, Season) else {}
                renamed = update(model).where(model.id == row_id)
                db.session.execute(renamed.values(uid=new_uid(), **unchanged))

    def merge_duplicates(self, phone: str, answers: Answers) -> None:
        """Merges each duplicate into the copy that is kept, once both are in one group."""
        for pair in self.tables:
            pair.merge(answers)
        for their_id, our_id in self._kept[Season].items():
            take_settings(db.session.get_one(Season, our_id), _row(Season, their_id))
        self._join_series()
        for their_id, our_id in self._kept[Game].items():
            self._merge_game(their_id, our_id, phone, answers)
        for their_id, our_id in self._kept[Night].items():
            self._merge_night(their_id, our_id)
        db.session.flush()
        for model in (PlayingTable, Season, Night):
            for their_id in self._kept[model]:
                db.session.execute(delete(model).where(model.id == their_id))

    def _merge_game(self, their_id: str, our_id: str, phone: str, answers: Answers) -> None:
        duplicate, game = (db.session.get_one(Game, each) for each in (their_id, our_id))
        theirs = describe(duplicate)
        merge_game(game, theirs, phone, answers)
        if game.deleted and not theirs.deleted:
            set_deleted(game, False, phone)
        seats = rows_where("night_tables", NightTable.game_id == their_id)
        db.session.execute(delete(Game).where(Game.id == their_id))
        for seat in seats if game.night_id is None else ():
            seat_game(our_id, seat["night_id"], seat["game_number"], seat["table_number"])

    def _merge_night(self, their_id: str, our_id: str) -> None:
        attendees, places, seats = (
            rows_where(name, table(name).c.night_id == their_id)
            for name in ("attendees", "night_places", "night_tables")
        )
        merge_night(db.session.get_one(Night, our_id), _row(Night, their_id), attendees, places)
        db.session.execute(delete(NightTable).filter_by(night_id=their_id))
        db.session.execute(update(Game).filter_by(night_id=their_id).values(night_id=None))
        for seat in seats:
            seat_game(seat["game_id"], our_id, seat["game_number"], seat["table_number"])
        if not db.session.scalar(select(Link.token).filter_by(night_id=our_id)):
            db.session.execute(update(Link).filter_by(night_id=their_id).values(night_id=our_id))

    def _join_series(self) -> None:
        """Moves a duplicate game's rematches and links into the kept game's series."""
        kept = {
            db.session.get_one(Game, their_id): db.session.get_one(Game, our_id)
            for their_id, our_id in self._kept[Game].items()
        }
        joined = {duplicate.series_id: game.series_id for duplicate, game in kept.items()}
        for theirs, ours in joined.items():
            series = select(Game).filter_by(series_id=theirs).order_by(Game.series_number)
            moved = {}
            for game in db.session.scalars(series).all():
                moved[game.series_number] = kept.get(game, game)
                if game not in kept:
                    append_to_series(game, ours)
            for link in db.session.scalars(select(Link).filter_by(series_id=theirs)).all():
                _move_link(link, moved)


def _move_link(link: Link, moved: Mapping[int, Game]) -> None:
    """Updates a link after its series of rematches has been merged into another series.

    `moved` maps each game's number in the old series to the game in the merged series. The link is
    not changed if its new first game already has a link for the same role.
    """
    first = moved[link.first_number or 0]
    same = select(Link.token).where(Link.game_id == first.id, Link.role == link.role)
    if db.session.scalar(same) in (None, link.token):
        last = link.last_number and moved.get(link.last_number, first).series_number
        link.game_id, link.series_id = first.id, first.series_id
        link.first_number, link.last_number = first.series_number, last
