"""Reads a stored game as a scored `Sheet`, and updates its derived columns after a change."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import aliased

from scorekeeper.game.standings import score_game
from scorekeeper.game.table import Sheet
from scorekeeper.game.tally import Tally
from scorekeeper.store.database import db
from scorekeeper.store.derived import derived_columns
from scorekeeper.store.models.games import Game, Revision
from scorekeeper.store.statistics import results


@dataclass(frozen=True)
class Entry:
    """The current count or notes of one side in one round."""

    revision: str | None = None
    number: int = 0
    tally: Tally | None = None
    deal: Mapping[str, int] | None = None
    phone: str = ""


Entries = list[list[Entry]]

_later = aliased(Revision)
_STANDING = select(
    Revision.round,
    Revision.side,
    Revision.operation,
    Revision.number,
    Revision.tally,
    Revision.deal,
    Revision.phone,
).where(
    Revision.game_id == bindparam("game_id"),
    Revision.number
    == select(func.max(_later.number))
    .where(
        _later.game_id == Revision.game_id,
        _later.round == Revision.round,
        _later.side == Revision.side,
    )
    .scalar_subquery(),
)


def stored_tally(data: Mapping[str, Any] | None) -> Tally | None:
    """Reads a stored tally without validating it, since the rules may have changed."""
    return None if data is None else Tally(**data)


def entries_of(game: Game) -> Entries:
    """Returns the entries by round and side, up to the last round that was ever saved."""
    rows = db.session.execute(_STANDING, {"game_id": game.id}).all()
    last = max((row.round for row in rows), default=0)
    entries = [[Entry()] * len(game.team_names) for _ in range(last)]
    for number, side, operation, revision, tally, deal, phone in rows:
        entries[number - 1][side] = Entry(
            operation, revision or 0, stored_tally(tally), deal, phone
        )
    return entries


def entry_at(entries: Entries, number: int, side: int) -> Entry:
    return entries[number - 1][side] if number <= len(entries) else Entry()


def sheet_of(game: Game, entries: Entries | None = None) -> Sheet:
    rounds = [[e.tally for e in row] for row in (entries_of(game) if entries is None else entries)]
    sides = game.sides
    players = [len(side.players) for side in sides]
    return Sheet(
        sides=sides,
        standings=score_game(
            game.rules, players, rounds, ended=game.ended, left_after=game.left_after
        ),
        first_dealer=game.first_dealer,
        title=game.title,
        played_on=game.played_on,
        place=game.place,
        note=game.note,
        final_only=game.final_only,
    )


def note_change(game: Game, entries: Entries | None = None) -> None:
    """Rescores a game, and updates its version, totals and statistics. Call after any write."""
    sheet = sheet_of(game, entries)
    was_finished = game.finished
    # If a game with only final totals is reopened and played on, round 1 is just a round.
    if not game.ended and sheet.standings.rounds_begun != 1:
        game.final_only = False
    game.version += 1
    for column, value in derived_columns(sheet.standings).items():
        setattr(game, column, value)
    if was_finished or game.finished:
        ids = [[player.id if player else None for player in side] for side in game.players]
        results.record(game.group_id, [results.result_of(game, sheet.standings, ids)])
