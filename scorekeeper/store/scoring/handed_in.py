"""Queries about paper totals: a game's totals that were typed in from a paper score sheet.

A count that arrives from a phone after paper totals is "late". It is recorded but not scored.

Entering paper totals, or undoing that, stores one amendment and a batch of revisions. Each
revision's operation id starts with the batch's name. The name's prefix says whether the game has
paper totals after the batch.
"""

import hashlib
import secrets

from sqlalchemy import ColumnElement, and_, select

from scorekeeper.game.description import PAPER
from scorekeeper.game.scoring import round_points
from scorekeeper.game.tally import Tally
from scorekeeper.store.database import db
from scorekeeper.store.models.games import Amendment, Game, Revision

_COUNTED, _LATE = "counted-", "late "

IS_LATE: ColumnElement[bool] = and_(Revision.number.is_(None), Revision.operation.startswith(_LATE))


def new_batch(*, from_paper: bool) -> str:
    return (PAPER if from_paper else _COUNTED) + secrets.token_hex(8)


def batch_of(revision: Revision) -> str:
    return revision.operation.partition(" ")[0]


def late_operation(operation: str) -> str:
    """Returns the operation id under which to record a count that arrived after paper totals."""
    # Under the count's own id, a retry would be taken for a repeat and seem to succeed.
    return _LATE + hashlib.sha256(operation.encode()).hexdigest()[:20]


def totals_changes(game: Game) -> list[Amendment]:
    """Returns the amendments that entered or undid a game's paper totals, oldest first."""
    query = select(Amendment).where(Amendment.game_id == game.id, Amendment.kind == "totals")
    return list(db.session.scalars(query.order_by(Amendment.id)))


def is_from_paper(change: Amendment) -> bool:
    """Returns whether this amendment left the game with paper totals rather than counted rounds."""
    batch = change.after["batch"]
    if batch.startswith((PAPER, _COUNTED)):
        return bool(batch.startswith(PAPER))
    # Release 1.0.0 named its batches at random.
    return bool(change.after["final_only"] or not change.before["final_only"])


def totals_stand(game: Game) -> bool:
    """Returns whether paper totals decide the game's result. If so, only a keeper may change it."""
    if game.final_only or not game.finished:
        return game.final_only and game.ended
    changes = totals_changes(game)
    return bool(changes) and is_from_paper(changes[-1]) and not changes[-1].after["final_only"]


def late_counts(game: Game) -> list[Revision]:
    """Returns the counts that arrived after paper totals and so were not scored, oldest first."""
    query = select(Revision).where(Revision.game_id == game.id, IS_LATE)
    return list(db.session.scalars(query.order_by(Revision.id)))


def disagreements(game: Game) -> dict[int, int]:
    """Maps each side to its total as counted on phones, if that differs from its paper total.

    A side is included only if a late count has arrived for it since a keeper last saved its total.
    """
    if not totals_stand(game):
        return {}
    from_paper = {each.after["batch"]: is_from_paper(each) for each in totals_changes(game)}
    points: dict[int, dict[int, int]] = {side: {} for side in range(len(game.totals))}
    unsettled, on_paper = set(), False
    saves = select(Revision).where(
        Revision.game_id == game.id, Revision.number.is_not(None) | IS_LATE
    )
    for save in db.session.scalars(saves.order_by(Revision.id)):
        on_paper = from_paper.get(batch_of(save), on_paper)
        if save.number is None:
            unsettled.add(save.side)
        else:
            unsettled.discard(save.side)
        if save.number is None or not on_paper:
            worth = round_points(game.rules, Tally(**save.tally or {}), save.round)
            points[save.side][save.round] = worth
    counted = {side: sum(points[side].values()) for side in sorted(unsettled)}
    return {side: total for side, total in counted.items() if total != game.totals[side]}
