"""Saves a side's count, so that it is never lost, stored twice or silently overwritten."""

import hashlib
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import bindparam, select

from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import round_points
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import figure, listed
from scorekeeper.limits import MAX_ROUNDS
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db, writing
from scorekeeper.store.models.games import Game, Revision
from scorekeeper.store.scoring.handed_in import late_operation, totals_stand
from scorekeeper.store.scoring.hidden_counts import (
    earlier_rules,
    form_mark,
    kept_whole,
    lines_kept_whole,
)
from scorekeeper.store.scoring.sheets import (
    Entries,
    Entry,
    entries_of,
    entry_at,
    note_change,
    sheet_of,
    stored_tally,
)
from scorekeeper.store.scoring.undoing import Overtaken, without_change


@dataclass(frozen=True)
class Save:
    """A request to store one side's tally or notes for one round.

    `operation` is the request's id. `replaces` is the id of the revision that the sender last saw.
    """

    round: int
    side: int
    operation: str
    replaces: str | None
    tally: Tally | None
    deal: Mapping[str, int] | None = None
    # The `form_mark` of the rules that it was counted under, which may have changed since.
    form: str | None = None
    # True if the sender did not know that the game had been ended.
    in_play: bool = False

    @property
    def is_note(self) -> bool:
        """Whether this save has notes and no tally. A save with neither clears the count."""
        return self.tally is None and bool(self.deal)

    def agrees_with(self, tally: Tally | None, deal: Mapping[str, int] | None) -> bool:
        if self.tally is None or tally is None:
            return self.tally is tally and Tally(self.deal).same_as(Tally(deal))
        return self.tally.same_as(tally)

    def with_hidden(self, stored: Entry, rules: Rules) -> "Save":
        """Returns this save plus any values in `stored` that the form for `rules` can't show."""
        was = stored.tally or Tally(stored.deal)
        if self.tally:
            return replace(self, tally=kept_whole(rules, was, self.tally))
        return replace(self, deal=lines_kept_whole(rules, stored.deal, self.deal or {}))


class Conflict(Exception):
    """Raised when someone else changed the count first, so that a person must choose."""

    def __init__(
        self, stored: Entry, cause: str = "Someone else changed this count first."
    ) -> None:
        super().__init__(cause)
        self.stored = stored


class TotalsStand(Conflict):
    """Raised when a save would change totals that were typed in from a paper score sheet."""

    def __init__(self, stored: Entry, totals: Sequence[int] = ()) -> None:
        figures = f": {listed(map(figure, totals))}" if totals else ""
        cause = (
            f"This game's final totals have been entered{figures}. "
            "They stand until a phone with the group link corrects them."
        )
        super().__init__(stored, cause)


class EndedMeanwhile(Conflict):
    """Raised when a count arrives after the game was ended, and could change its result."""

    def __init__(self, stored: Entry) -> None:
        super().__init__(stored, "The game was ended before this count arrived.")


_BY_OPERATION = select(Revision).where(
    Revision.game_id == bindparam("game"), Revision.operation == bindparam("operation")
)


def find_revision(game: Game, operation: str | None) -> Revision | None:
    return db.session.scalar(_BY_OPERATION, {"game": game.id, "operation": operation})


def check_place(game: Game, number: int, side: int) -> None:
    if not 1 <= number <= MAX_ROUNDS:
        raise Refusal(f"Rounds run from 1 to {MAX_ROUNDS}.", "round")
    if not 0 <= side < len(game.team_names):
        raise Refusal(f"This game's sides run from 0 to {len(game.team_names) - 1}.", "side")


def _is_repeat(game: Game, save: Save, known: Revision) -> bool:
    made = Entry(tally=stored_tally(known.tally), deal=known.deal)
    # The first sending may have gained hidden counts, under any rules that the game has had.
    sent = (save, *(save.with_hidden(made, rules) for rules in (game.rules, *earlier_rules(game))))
    same_place = (known.round, known.side) == (save.round, save.side)
    return same_place and any(each.agrees_with(made.tally, made.deal) for each in sent)


def save_count(
    game: Game, save: Save, phone: str, *, exact: bool = False, keeper: bool = True
) -> None:
    """Stores a count as a new revision. Raises Conflict if someone else changed the count first.

    A repeated save does nothing. Notes never replace a count, and never conflict with one.

    If a rule change removed rows from the round form, their stored values are carried over. With
    `exact`, which an undo uses, the save is stored just as it is given.

    If the game's totals were typed in from a paper score sheet, a save changes them only when
    `keeper` is true and the save replaces the current revision. Any other count is recorded as
    late, for the organiser to see, and raises TotalsStand if its points differ from the stored
    ones.
    """
    with writing(game.group_id):
        check_place(game, save.round, save.side)
        if known := find_revision(game, save.operation):
            if not _is_repeat(game, save, known):
                raise Refusal("This was already used for a different save.", "operation")
            return

        entries = entries_of(game)
        stored = entry_at(entries, save.round, save.side)
        on_paper = totals_stand(game)
        if save.is_note and on_paper:
            return
        if save.is_note and stored.tally and not exact:
            # Late notes are stored beside the count, so that the two can be compared.
            db.session.add(_revision(game, save, phone))
            note_change(game)
            return
        passes_notes = not exact and _only_notes_in_the_way(game, save, stored)
        if (stored.tally or stored.deal) and not exact and (earlier := earlier_rules(game)):
            shown = next((each for each in earlier if form_mark(each) == save.form), game.rules)
            save = save.with_hidden(stored, shown).with_hidden(stored, game.rules)
        if not on_paper or (keeper and _corrects_total(game, save, stored)):
            _append(game, save, entries, phone, passes_notes=passes_notes)
            return
        late = replace(save, operation=late_operation(save.operation))
        if save.tally and not exact and not find_revision(game, late.operation):
            db.session.add(_revision(game, late, phone))
            note_change(game, entries)
    # Raised outside the transaction, so that the record of the late count is kept.
    if not _leaves_totals(game, save, stored):
        raise TotalsStand(stored, game.totals)


def _revision(game: Game, save: Save, phone: str) -> Revision:
    return Revision(
        game_id=game.id,
        round=save.round,
        side=save.side,
        operation=save.operation,
        tally=None if save.tally is None else save.tally.as_data(),
        deal=dict(save.deal) if save.deal and save.tally is None else None,
        phone=phone,
    )


def _append(game: Game, save: Save, entries: Entries, phone: str, *, passes_notes: bool) -> None:
    stored, revision = entry_at(entries, save.round, save.side), _revision(game, save, phone)
    if _builds_on(game, save, stored) or (passes_notes and save.tally):
        is_late = save.in_play and game.ended and (save.tally or stored.tally)
        if is_late and not save.agrees_with(stored.tally, stored.deal):
            raise EndedMeanwhile(stored)
        revision.number = stored.number + 1
    elif save.agrees_with(stored.tally, stored.deal) or (passes_notes and stored.deal):
        revision.same_as = stored.revision
    else:
        raise Conflict(stored)
    db.session.add(revision)
    if revision.number:
        entries += [[Entry()] * len(game.team_names) for _ in range(save.round - len(entries))]
        entries[save.round - 1][save.side] = Entry(tally=save.tally)
        note_change(game, entries)


def append_unchecked(game: Game, save: Save, phone: str) -> None:
    """Stores a save without checking for a repeat or for paper totals. Call inside `writing`."""
    _append(game, save, entries_of(game), phone, passes_notes=False)


def _corrects_total(game: Game, save: Save, stored: Entry) -> bool:
    """Returns whether the save is a deliberate correction of a total from a paper score sheet.

    The save must have a tally, replace the current revision, and be for round 1 or for a round that
    already has a tally.
    """
    has_place = stored.tally or save.round == 1
    return bool(save.tally and has_place) and save.replaces == stored.revision


def _leaves_totals(game: Game, save: Save, stored: Entry) -> bool:
    """Returns whether the save's tally scores the same as the stored tally, or both are None."""
    if save.tally is None or stored.tally is None:
        return save.tally is stored.tally
    sent, stands = (round_points(game.rules, t, save.round) for t in (save.tally, stored.tally))
    return sent == stands


def _only_notes_in_the_way(game: Game, save: Save, stored: Entry) -> bool:
    """Returns whether this save would replace only notes, so that it can't be a conflict."""
    if save.is_note or stored.tally:
        return False
    if stored.deal or stored.revision is None:
        return True
    # The entry was emptied. That undid only notes if the entry has never had a count.
    counts = select(Revision.id).where(Revision.tally.is_not(None))
    here = counts.filter_by(game_id=game.id, round=save.round, side=save.side)
    return db.session.scalar(here.limit(1)) is None


def _builds_on(game: Game, save: Save, stored: Entry) -> bool:
    """Returns whether `save.replaces` names the current revision, or a duplicate of it."""
    if save.replaces == stored.revision:
        return True
    base = find_revision(game, save.replaces)
    return (
        base is not None
        and base.number is None
        and (base.round, base.side, base.same_as) == (save.round, save.side, stored.revision)
    )


def revisions_of(game: Game) -> list[Revision]:
    """Returns the game's revisions that changed something, oldest first."""
    query = select(Revision).where(Revision.game_id == game.id, Revision.number.is_not(None))
    return list(db.session.scalars(query.order_by(Revision.id)))


def without_revision(before: Revision | None, undone: Revision, standing: Revision) -> Entry:
    """Returns the current entry, `standing`, with the change from `before` to `undone` reversed.

    Raises Overtaken if a later revision changed the same part of the count.
    """
    was, became, stands = (
        (each.tally, each.deal) if each else (None, None) for each in (before, undone, standing)
    )
    tallies, deals = zip(was, became, stands, strict=True)
    if stands in (was, became):
        return Entry(tally=stored_tally(tallies[0]), deal=deals[0])
    if tallies.count(None) == len(tallies):
        return Entry(deal=without_change(*deals))
    if None in tallies:
        raise Overtaken
    parts = without_change(*tallies)
    if ("total" in parts and len(parts) > 1) or (
        "cards" in parts and parts.keys() & {"melded", "left"}
    ):
        raise Overtaken
    return Entry(tally=stored_tally(parts))


def changes_only_notes(before: Revision | None, revision: Revision) -> bool:
    """Returns whether the revision changed only notes, for a side that had not counted yet."""
    return revision.tally is None and (before is None or before.tally is None)


def undo_count(game: Game, revision_id: int, seen: str, phone: str, *, keeper: bool = True) -> None:
    """Undoes one revision. Undoing a note removes all of that side's notes in the round.

    `seen` is the revision that the page showed as current.
    """
    with writing(game.group_id):
        revisions = revisions_of(game)
        undone = next((each for each in revisions if each.id == revision_id), None)
        if undone is None:
            raise Refusal("That change is not part of this game.")
        entry = [
            each for each in revisions if (each.round, each.side) == (undone.round, undone.side)
        ]
        place = entry.index(undone)
        standing = next((each for each in entry if each.operation == seen), undone)
        before = entry[place - 1] if place else None
        if not changes_only_notes(before, undone):
            back = without_revision(before, undone, standing)
        elif standing.tally is None:
            back = Entry()
        else:
            raise Overtaken
        # The operation id comes from the two revisions, so that a second tap counts as a repeat.
        both = hashlib.sha256(f"{undone.operation} {seen}".encode())
        operation = f"undo {both.hexdigest()[:20]}"
        save = Save(undone.round, undone.side, operation, seen, back.tally, back.deal)
        if totals_stand(game) and not (keeper and back.tally):
            raise TotalsStand(back, game.totals)
        save_count(game, save, phone, exact=True, keeper=keeper)


def drop_extra_rounds(game: Game, decided_after: int, phone: str) -> None:
    """Clears the counts in the rounds after `decided_after`, the round that decided the game."""
    with writing(game.group_id):
        entries = entries_of(game)
        standings = sheet_of(game, entries).standings
        if totals_stand(game):
            raise Refusal(f"Nothing was taken away. {TotalsStand(Entry(), game.totals)}")
        if standings.decided_after != decided_after:
            raise Refusal("Nothing was taken away: the scores have changed. Look at them again.")
        for number in reversed(standings.extra_rounds):
            for side, entry in enumerate(entries[number - 1]):
                if entry.tally:
                    save = Save(number, side, secrets.token_hex(8), entry.revision, None)
                    save_count(game, save, phone)
