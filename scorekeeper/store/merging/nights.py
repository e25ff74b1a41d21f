"""Merges two copies of a club night or a season. The copy that was changed later wins."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import delete, select, update

from scorekeeper.store.archive.whole_group import rows_where
from scorekeeper.store.bulk import Row, add_rows
from scorekeeper.store.database import db, now
from scorekeeper.store.models.games import Game, Revision
from scorekeeper.store.models.nights import Attendee, Night, NightPlace, NightTable, Season

_NEVER_TAKEN = ("id", "uid", "group_id", "created_at", "version")


@contextmanager
def editing_night(night: Night) -> Iterator[None]:
    """Wraps an edit of a club night's attendees, seats or tables, and makes its displays redraw.

    It updates `changed_at` only if the edit changed something. A merge prefers the copy with the
    later `changed_at`, so an edit with no effect must not update it.
    """
    night_id = night.id

    def parts() -> list[list[Row]]:
        db.session.flush()
        models = (Attendee, NightPlace, NightTable)
        return [rows_where(each.__tablename__, each.night_id == night_id) for each in models]

    before = parts()
    _redraw(night_id)
    yield
    if parts() != before:
        db.session.execute(update(Night).where(Night.id == night_id).values(changed_at=now()))


def is_later(theirs: Row, ours: Night | Season) -> bool:
    changed_at = theirs["changed_at"]
    return bool(changed_at and (not ours.changed_at or changed_at > ours.changed_at))


def take_settings(ours: Night | Season, theirs: Row) -> None:
    """Copies a night's or a season's settings from `theirs`, if that copy was changed later."""
    if is_later(theirs, ours):
        model = type(ours)
        names = (name for name in theirs if name in model.__table__.c and name not in _NEVER_TAKEN)
        columns = {name: theirs[name] for name in names}
        db.session.execute(update(model).where(model.id == ours.id).values(columns))


def merge_night(night: Night, theirs: Row, attendees: Sequence[Row], places: Sequence[Row]) -> None:
    """Replaces a night's settings, attendees and seats with those of `theirs`, if it is newer.

    The given rows must use this group's player ids. Started games are not changed. Use `seat_game`
    to add the incoming copy's started games.
    """
    if not is_later(theirs, night):
        return
    take_settings(night, theirs)
    started = select(NightTable.game_number).filter_by(night_id=night.id)
    # For games that only our copy has played, keep the record of who sat out.
    replaced = NightPlace.game_number.in_({row["game_number"] for row in places})
    outdated = replaced | NightPlace.game_number.not_in(started)
    db.session.execute(delete(NightPlace).where(NightPlace.night_id == night.id, outdated))
    db.session.execute(delete(Attendee).filter_by(night_id=night.id))
    add_rows(night.group_id, night_rows(night.id, attendees, places))
    _redraw(night.id)


def night_rows(
    night_id: str, attendees: Sequence[Row], places: Sequence[Row]
) -> dict[str, list[Row]]:
    """Returns a night's attendee and seat rows for `add_rows`, dropping any repeat of a player."""
    # Two of the other copy's players may be one player here.
    here = {"night_id": night_id}
    return {
        "attendees": [*{row["player_id"]: row | here for row in attendees}.values()],
        "night_places": [*{(r["game_number"], r["player_id"]): r | here for r in places}.values()],
    }


def seat_game(game_id: str, night_id: str, game_number: int, table_number: int) -> None:
    """Assigns a game to a club night's table.

    A game that is there already is replaced only if it has no counts and the new game has some.
    """
    place = {"night_id": night_id, "game_number": game_number, "table_number": table_number}
    if sitting := db.session.scalar(select(NightTable.game_id).filter_by(**place)):
        if _has_counts(sitting) or not _has_counts(game_id):
            return
        db.session.execute(delete(NightTable).filter_by(**place))
        _move(sitting, None)
    db.session.add(NightTable(game_id=game_id, **place))
    _move(game_id, night_id)
    _redraw(night_id)


def _has_counts(game_id: str) -> bool:
    counts = select(Revision.id).where(Revision.game_id == game_id, Revision.tally.is_not(None))
    return db.session.scalar(counts.limit(1)) is not None


def _move(game_id: str, night_id: str | None) -> None:
    moved = update(Game).where(Game.id == game_id)
    db.session.execute(moved.values(night_id=night_id, version=Game.version + 1))


def _redraw(night_id: str) -> None:
    """Raises a night's version so that its displays redraw, without changing `changed_at`."""
    raised = update(Night).where(Night.id == night_id)
    db.session.execute(raised.values(version=Night.version + 1, changed_at=Night.changed_at))
