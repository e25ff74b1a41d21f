"""Stores and reads the books and bonuses noted during play. Two phones' notes add up."""

from collections.abc import Mapping
from dataclasses import replace

from sqlalchemy import bindparam, select

from scorekeeper.limits import MAX_COUNT
from scorekeeper.store.database import db, writing
from scorekeeper.store.models.games import Game, Revision
from scorekeeper.store.scoring.entries import Save, find_revision, save_count
from scorekeeper.store.scoring.sheets import entries_of, entry_at

_NOTES = (
    select(Revision.round, Revision.side, Revision.deal)
    .where(
        Revision.game_id == bindparam("game"),
        Revision.same_as.is_(None),
        Revision.tally.is_(None),
    )
    .order_by(Revision.id)
)


def last_notes(game: Game) -> dict[tuple[int, int], Mapping[str, int]]:
    """Returns the latest notes by round and side, even those that arrived after the count."""
    rows = db.session.execute(_NOTES, {"game": game.id})
    return {(row.round, row.side): row.deal or {} for row in rows}


def save_note(game: Game, save: Save, add: Mapping[str, int], phone: str) -> None:
    """Adds the books and bonuses in `add` to a side's notes. A repeat does nothing."""
    with writing(game.group_id):
        if find_revision(game, save.operation):
            return
        stored = entry_at(entries_of(game), save.round, save.side)
        noted = dict(last_notes(game).get((save.round, save.side), {}))
        for line in game.rules.lines:
            if line.key in add:
                most = 1 if line.yes_or_no else MAX_COUNT
                noted[line.key] = min(max(noted.get(line.key, 0) + add[line.key], 0), most)
        save_count(game, replace(save, replaces=stored.revision, deal=noted), phone)
