"""Sets up practice games, in which one person replays a round's deal against computer players."""

from collections.abc import Sequence

from scorekeeper.game.playing.game import Setup
from scorekeeper.game.reviewing.review import STAND_IN
from scorekeeper.store.models.playing import Practice
from scorekeeper.store.playing.replays import as_lines
from scorekeeper.store.playing.seating import Seat, person, seats_of
from scorekeeper.store.playing.tables import NewTable
from scorekeeper.store.reviewing.rounds import FinishedRound


def practice_table(
    setup: Setup, seats: Sequence[Seat], scores: Sequence[int], *, sent: bool
) -> NewTable:
    """Returns a new practice table for the single round in `setup`.

    `scores` are what each side scored the first time, and `sent` is whether a friend sent the deal.
    """
    assert setup.lone
    number, totals = setup.lone
    practice = Practice(number=number, totals=[*totals], scores=[*scores], sent=sent)
    return NewTable(setup.rules, seats, setup.sides, setup.first, setup.prepared, practice=practice)


def tried_again(played: FinishedRound, holder: str, turn: int) -> NewTable:
    """Returns a new practice table that resumes a finished round at the turn with this index.

    The browser `holder` gets the player's seat, and the computer plays the others.
    """
    seats = [
        person(seat.name, holder)
        if number == played.seat
        else Seat(seat.name_for_others, played.levels[number] or STAND_IN)
        for number, seat in enumerate(seats_of(played.table))
    ]
    new = practice_table(played.setup, seats, played.scores, sent=False)
    return new._replace(moves=as_lines(played.turns[turn].start.moves), pace=played.table.pace)
