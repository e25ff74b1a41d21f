"""Stores a game's totals from a paper score sheet as one amendment, which is undone as a whole."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from scorekeeper.store.database import db
from scorekeeper.store.models.games import Amendment, Game, Revision
from scorekeeper.store.scoring.entries import Save, append_unchecked, revisions_of
from scorekeeper.store.scoring.handed_in import batch_of, is_from_paper, new_batch, totals_changes
from scorekeeper.store.scoring.sheets import entries_of, entry_at, note_change, stored_tally
from scorekeeper.store.scoring.undoing import Overtaken


def ending_of(game: Game, batch: str = "") -> dict[str, Any]:
    """Returns the game's totals and end flags, for a "totals" amendment's `before` or `after`."""
    ending = {"ended": game.ended, "final_only": game.final_only}
    return ending | {"totals": list(game.totals), "batch": batch}


def replace_counts(
    game: Game,
    saves: Iterable[Save],
    phone: str,
    *,
    ended: bool,
    final_only: bool,
    from_paper: bool = True,
) -> None:
    """Stores several saves and the game's ending as one amendment. Call inside `writing`."""
    before, batch = ending_of(game), new_batch(from_paper=from_paper)
    by_place = {(save.round, save.side): save for save in saves}
    if from_paper:
        # A count that is kept gets a new revision too, so an edit begun before now is stale.
        for number, row in enumerate(entries_of(game), 1):
            for side, entry in enumerate(row):
                if entry.tally:
                    kept = Save(number, side, "", entry.revision, entry.tally)
                    by_place.setdefault((number, side), kept)
    game.final_only = False
    for (number, side), save in by_place.items():
        append_unchecked(game, replace(save, operation=f"{batch} {number}.{side}"), phone)
    game.ended, game.final_only = ended, final_only
    record_totals(game, before, batch, phone)


def record_totals(game: Game, before: dict[str, Any], batch: str, phone: str) -> None:
    """Rescores the game, and records a batch of saves as one amendment.

    `before` is the game's `ending_of` from before the saves.
    """
    note_change(game)
    after = ending_of(game, batch)
    db.session.add(
        Amendment(game_id=game.id, kind="totals", before=before, after=after, phone=phone)
    )


def saves_to_undo(game: Game, change: Amendment) -> list[Save]:
    """Returns the saves that would undo a "totals" amendment.

    Raises Overtaken if the undo would conflict with a count that was saved later.
    """
    entries, saves = entries_of(game), []
    last: dict[tuple[int, int], Revision] = {}
    for revision in revisions_of(game):
        place = revision.round, revision.side
        if batch_of(revision) == change.after["batch"]:
            stands, was = entry_at(entries, *place), last.get(place)
            tally, deal = (stored_tally(was.tally), was.deal) if was else (None, None)
            save = Save(*place, "", stands.revision, tally, deal)
            made = replace(save, tally=stored_tally(revision.tally), deal=revision.deal)
            if not save.agrees_with(stands.tally, stands.deal):
                if not made.agrees_with(stands.tally, stands.deal):
                    raise Overtaken
                saves.append(save)
        last[place] = revision
    if change.before["final_only"]:
        # Restored final totals must not be added to rounds that were counted later.
        cleared = {(save.round, save.side) for save in saves}
        later = ((n, s) for n, row in enumerate(entries, 1) for s, e in enumerate(row) if e.tally)
        if any(number > 1 and (number, side) not in cleared for number, side in later):
            raise Overtaken
    return saves


def was_from_paper(game: Game, change: Amendment) -> bool:
    """Returns whether the game's totals came from a paper score sheet before this amendment."""
    earlier = [each for each in totals_changes(game) if each.id < change.id]
    if change.before["final_only"] or not earlier:
        return bool(change.before["final_only"])
    return is_from_paper(earlier[-1]) and not earlier[-1].after["final_only"]


def can_undo(game: Game, change: Amendment) -> bool:
    """Returns whether undoing a "totals" amendment would change the game. May raise Overtaken."""
    saves = saves_to_undo(game, change)
    changes = totals_changes(game)
    # Each later change must have left the totals as this one did, or been undone.
    if is_from_paper(changes[-1]) != is_from_paper(change):
        return False
    if changes[-1] is not change and changes[-1].after["totals"] != change.after["totals"]:
        return False
    return bool(saves) or was_from_paper(game, change) != is_from_paper(change)


def undo_totals(game: Game, change: Amendment, phone: str) -> None:
    """Restores the counts and the ending from before a "totals" amendment. Call in `writing`."""
    if can_undo(game, change):
        replace_counts(
            game,
            saves_to_undo(game, change),
            phone,
            ended=change.before["ended"],
            final_only=change.before["final_only"],
            from_paper=was_from_paper(game, change),
        )
