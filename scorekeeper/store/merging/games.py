"""Brings a stored game up to date from another copy of it. Every kind of merge uses this."""

import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import func, select

from scorekeeper.game.description import PAPER, Count, Description
from scorekeeper.game.merging import Difference, compare, is_newer
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db, writing
from scorekeeper.store.models.games import Game, Revision
from scorekeeper.store.scoring import amendments
from scorekeeper.store.scoring.descriptions import describe, find_game
from scorekeeper.store.scoring.final_totals import ending_of, record_totals
from scorekeeper.store.scoring.games import rematch_of, revision_row
from scorekeeper.store.scoring.handed_in import new_batch
from scorekeeper.store.scoring.sheets import note_change

# The two answers to a question.
OURS, THEIRS = "ours", "theirs"
# A person's answers, by the key of each question.
Answers = Mapping[str, str]


def merge_game(game: Game, theirs: Description, phone: str, answers: Answers) -> None:
    """Updates a stored game from `theirs`, which is another copy of the same game.

    Where two counts conflict, `answers` says which to keep. Without an answer, the stored count is
    kept. A deleted game that gets a new count is undeleted.
    """
    with writing(game.group_id):
        ours = describe(game)
        check_same_sides(ours, theirs)
        found = compare(ours, theirs)
        saves, before = _Saves(game, phone), ending_of(game)
        for place in found.records:
            saves.record_as_seen(place)
        taken = [saves.add(place.theirs) for place in found.counts]
        for question in found.questions:
            if (answer := answers.get(question.key)) == THEIRS:
                taken += [saves.settle(place, place.theirs) for place in question.differences]
            elif answer == OURS:
                for place in question.differences:
                    saves.settle(place, place.ours)
        if taken and (ours.from_paper or theirs.from_paper):
            _take_ending(game, theirs, taken, before, phone)
        elif saves.any_added:
            note_change(game)
        if found.times:
            times = {kind: at.isoformat() for kind, at in found.times.items()}
            game.changed_earlier = (game.changed_earlier or {}) | times
        for kind in found.changes:
            # The incoming seating is refused if two of its names are one player in this group.
            with suppress(Refusal):
                amendments.take_change(game, kind, theirs, phone)
        if game.deleted and not theirs.deleted and any(count.tally for count in taken):
            amendments.set_deleted(game, False, phone)


def check_same_sides(ours: Description, theirs: Description) -> None:
    if len(ours.sides) != len(theirs.sides):
        raise Refusal("A game with this id is here already, with other sides.", "games")


def _take_ending(
    game: Game, theirs: Description, taken: list[Count], before: dict[str, object], phone: str
) -> None:
    """Copies `ended` and `final_only` from `theirs`, and logs the new totals as an amendment."""
    game.ended, game.final_only = theirs.ended, theirs.final_only
    batches = (each.operation.partition(" ")[0] for each in taken)
    batch = next((each for each in batches if each.startswith(PAPER)), None)
    record_totals(game, before, batch or new_batch(from_paper=theirs.from_paper), phone)


class _Saves:
    """Adds another copy's counts to a stored game as revisions, keeping their operation ids."""

    def __init__(self, game: Game, phone: str) -> None:
        self.game, self.phone, self.any_added = game, phone, False
        columns = (Revision.operation, Revision.round, Revision.side, Revision.number)
        rows = db.session.execute(select(*columns).filter_by(game_id=game.id)).all()
        self._used = {"", *(row.operation for row in rows)}
        in_order = sorted(rows, key=lambda row: row.number or 0)
        self._numbers = {(row.round, row.side): row.number or 0 for row in in_order}

    def _store(self, count: Count, **columns: object) -> None:
        row = revision_row(count) | {"game_id": self.game.id, "phone": self.phone}
        db.session.add(Revision(**row | columns))
        # One at a time, so that each is given a later time than the last.
        db.session.flush()
        self._used.add(count.operation)
        self.any_added = True

    def add(self, count: Count) -> Count:
        """Stores a count as the current one for its round and side, and returns it as stored."""
        if count.operation in self._used:
            count = _with_new_operation(count)
        place = count.round, count.side
        self._numbers[place] = self._numbers.get(place, 0) + 1
        self._store(count, number=self._numbers[place])
        return count

    def record(self, count: Count, same_as: Count | None) -> None:
        """Stores a revision without making it current, so the same save is ignored if resent."""
        if count.operation not in self._used:
            self._store(count, number=None, same_as=same_as and same_as.operation)

    def record_as_seen(self, place: Difference) -> None:
        """Marks an entry's incoming saves as received, leaving the stored count unchanged."""
        ours, theirs = place.ours, place.theirs
        agrees, is_late_note = ours.agrees_with(theirs), ours.tally and theirs.is_note
        is_new = theirs.operation not in self._used | ours.saves
        if is_new and (agrees or (is_late_note and not is_newer(ours, theirs))):
            self.record(theirs, same_as=ours if agrees else None)
            return
        standing = select(Revision).filter_by(game_id=self.game.id, operation=ours.operation)
        revision = db.session.scalars(standing).one()
        revision.earlier = sorted({*(revision.earlier or ()), *(theirs.saves - ours.saves)})
        self.any_added = True

    def settle(self, place: Difference, chosen: Count) -> Count:
        """Settles a conflict by saving the chosen count as a new revision that replaces both."""
        if chosen is place.ours and (place.theirs.tally or place.theirs.operation):
            # Store their count first, so that an undo can still bring it back.
            self.add(place.theirs)
        settled = self.add(_with_new_operation(chosen))
        if chosen is place.theirs:
            self.record(chosen, same_as=settled)
        return settled


def _with_new_operation(count: Count) -> Count:
    start = PAPER if count.operation.startswith(PAPER) else ""
    earlier = [name for name in (*count.earlier, count.operation) if name]
    return replace(count, operation=start + secrets.token_hex(8), earlier=earlier)


def append_to_series(game: Game, series_id: str) -> None:
    """Moves a game to the end of a series of rematches."""
    last = select(func.max(Game.series_number)).filter_by(series_id=series_id)
    game.series_id, game.series_number = series_id, db.session.scalars(last).one() + 1


def join_series(game: Game, after: str) -> None:
    """Makes a newly arrived game the rematch of the game whose uid is `after`."""
    earlier = find_game(game.group, after)
    if earlier and earlier is not game and not earlier.night_id and not rematch_of(earlier):
        append_to_series(game, earlier.series_id)
        # Its open scoreboards must learn where "Next game" leads.
        earlier.version += 1
