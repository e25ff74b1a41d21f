"""Serves "Who changed what", which lists a game's changes and lets people undo them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.scoring import PART_LABELS, Item, round_points, score_items
from scorekeeper.game.words import counted, figure, listed
from scorekeeper.store.models.games import Amendment, Game, Revision
from scorekeeper.store.players import all_players
from scorekeeper.store.scoring.amendments import amendments_of, is_undoable, undo_amendment
from scorekeeper.store.scoring.entries import (
    Conflict,
    TotalsStand,
    changes_only_notes,
    drop_extra_rounds,
    revisions_of,
    undo_count,
    without_revision,
)
from scorekeeper.store.scoring.final_totals import was_from_paper
from scorekeeper.store.scoring.handed_in import batch_of, is_from_paper, late_counts, totals_stand
from scorekeeper.store.scoring.sheets import Entry, stored_tally
from scorekeeper.store.scoring.undoing import Overtaken
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs
from scorekeeper.web.forms import Form, NameField, status_of
from scorekeeper.web.repeats import sets
from scorekeeper.web.scoring.redirects import to_scoreboard

blueprint = Blueprint("changes", __name__, url_prefix="/games/<game_id>/changes")

PAGE_SIZE = 25


class PhoneForm(Form):
    phone = NameField(
        "What to call this phone",
        description="Such as “Ann's phone”. Until then, two letters tell it from the others.",
    )


@dataclass(frozen=True)
class CountChange:
    revision: Revision
    before: Revision | None
    # The revision that stands now, which an undo replaces.
    standing: Revision

    @property
    def at(self) -> datetime:
        return self.revision.at

    @property
    def is_note(self) -> bool:
        return changes_only_notes(self.before, self.revision)


def _items(game: Game, revision: Revision | None) -> tuple[Item, ...] | None:
    tally = revision and stored_tally(revision.tally)
    return score_items(game.rules, tally, revision.round) if revision and tally else None


def _worth(game: Game, revision: Revision | None) -> int | None:
    items = _items(game, revision)
    return None if items is None else sum(item.points for item in items)


def _noted(game: Game, notes: Mapping[str, int] | None) -> str:
    notes = notes or {}
    return listed(counted(n, row.label) for row in game.rules.lines if (n := notes.get(row.key)))


def _after_undo(change: CountChange) -> Entry | None:
    """Returns the entry as it would be with this change undone, or None if it can't be undone."""
    now = change.standing
    if change.is_note:
        return Entry() if now.tally is None and any((now.deal or {}).values()) else None
    try:
        back = without_revision(change.before, change.revision, now)
    except Overtaken:
        return None
    return None if (back.tally, back.deal) == (stored_tally(now.tally), now.deal) else back


def _differences(game: Game, change: CountChange) -> list[str]:
    before, after = _items(game, change.before), _items(game, change.revision)
    if before is None or after is None:
        return []
    was, now = ({i.label: i.count or i.points for i in items} for items in (before, after))
    return [
        f"{label}: {figure(now.get(label, 0))}, was {figure(was.get(label, 0))}"
        for label in was | now
        if was.get(label, 0) != now.get(label, 0) and label != PART_LABELS["total"]
    ]


def _count_changes(game: Game) -> list[CountChange]:
    """Returns every change of a count, and the last change of each side's notes in each round."""
    entries: dict[tuple[int, int], list[Revision]] = {}
    for revision in revisions_of(game):
        entries.setdefault((revision.round, revision.side), []).append(revision)
    changes = []
    for entry in entries.values():
        made = [CountChange(each, was, entry[-1]) for was, each in pairwise([None, *entry]) if each]
        changes += [each for each in made if not each.is_note]
        changes += [each for each in made if each.is_note][-1:]
    return changes


def _page(game: Game, form: PhoneForm) -> ResponseReturnValue:
    amendments = amendments_of(game)
    of_totals = [each for each in amendments if each.kind == "totals"]
    batches = {each.after["batch"] for each in of_totals}
    counts = (each for each in _count_changes(game) if batch_of(each.revision) not in batches)
    changes: list[CountChange | Amendment | Revision] = [*counts, *amendments, *late_counts(game)]
    changes.sort(key=lambda change: change.at)
    number = min(max(request.args.get("page", 1, int), 1), len(changes) // PAGE_SIZE + 1)
    page = render_template(
        "scoring/changes/list.html",
        game=game,
        form=form,
        changes=changes[::-1][(number - 1) * PAGE_SIZE : number * PAGE_SIZE],
        older=number + 1 if len(changes) > number * PAGE_SIZE else None,
        worth=lambda revision: _worth(game, revision),
        worth_of=lambda tally, number: round_points(game.rules, tally, number),
        noted=lambda notes: _noted(game, notes),
        after_undo=_after_undo,
        totals_stand=totals_stand(game),
        totals_at=of_totals[-1].at if of_totals else None,
        is_from_paper=is_from_paper,
        was_from_paper=lambda change: was_from_paper(game, change),
        is_undoable=lambda change: is_undoable(game, change),
        differences=lambda change: _differences(game, change),
        player_names={player.id: player.current.name for player in all_players(game.group)},
        my_phone=visitor.phone(),
    )
    return page, status_of(form)


def _back(game: Game, message: str) -> ResponseReturnValue:
    flash(message)
    return redirect(url_for("changes.index", game_id=game.id), 303)


@blueprint.get("")
@needs(Role.WATCHER)
def index(game: Game) -> ResponseReturnValue:
    return _page(game, PhoneForm(phone=visitor.phone()))


@blueprint.post("/phone")
@needs(Role.PLAYER)
@sets
def name_phone(game: Game) -> ResponseReturnValue:
    form = PhoneForm()
    if not form.validate():
        return _page(game, form)
    visitor.name_phone(form.phone.data or visitor.phone())
    return _back(game, "From now on, this phone's changes carry that name.")


@blueprint.get("/counts/<int:change>/undo")
@needs(Role.PLAYER)
def ask_undo(game: Game, change: int) -> ResponseReturnValue:
    """Asks before an undo that would leave a side with no score for the round."""
    asked = next((each for each in _count_changes(game) if each.revision.id == change), None)
    back = _after_undo(asked) if asked else None
    if not asked or not back or back.tally or asked.standing.tally is None or totals_stand(game):
        return redirect(url_for("changes.index", game_id=game.id), 303)
    return render_template(
        "scoring/changes/take_away.html",
        game=game,
        change=asked,
        worth=_worth(game, asked.standing),
        noted=_noted(game, back.deal),
    )


@blueprint.post("/counts/<int:change>/undo")
@needs(Role.PLAYER)
@sets
def undo(game: Game, change: int) -> ResponseReturnValue:
    seen = request.form.get("seen", "").replace("\0", "")
    try:
        undo_count(game, change, seen, visitor.phone(), keeper=g.role == Role.KEEPER)
    except TotalsStand as conflict:
        return _back(game, f"Nothing was undone. {conflict}")
    except Overtaken as refusal:
        return _back(game, refusal.cause)
    except Conflict:
        return _back(game, "Nothing was undone: that count has just changed again. Look once more.")
    return _back(game, "Undone. The first line below says how it stands now.")


@blueprint.post("/extra-rounds/drop")
@needs(Role.PLAYER)
@sets
def drop_extra(game: Game) -> ResponseReturnValue:
    drop_extra_rounds(game, request.form.get("after", 0, int), visitor.phone())
    return to_scoreboard(game)


@blueprint.post("/others/<int:change>/undo")
@needs(Role.KEEPER)
@sets
def undo_other(game: Game, change: int) -> ResponseReturnValue:
    try:
        undo_amendment(game, change, visitor.phone())
    except Overtaken as refusal:
        return _back(game, refusal.cause)
    return to_scoreboard(game) if game.deleted else _back(game, "Undone.")
