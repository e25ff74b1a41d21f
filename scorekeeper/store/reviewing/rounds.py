"""Loads one finished round for review, without the shuffle that would reveal other rounds."""

import json
from functools import cached_property, lru_cache
from typing import Any

from scorekeeper.game.playing.game import Game, Setup
from scorekeeper.game.reviewing.review import Review, review
from scorekeeper.game.reviewing.turns import Turn, alone, turns_in
from scorekeeper.jobs import Workers
from scorekeeper.limits import MAX_REVIEW_SECONDS, MAX_REVIEWS_WAITING
from scorekeeper.store.database import db
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.seating import seats_of
from scorekeeper.store.rules.stored_rules import rules_from_text
from scorekeeper.waiting import WaitingRoom

_waiting_room = WaitingRoom(MAX_REVIEWS_WAITING)
_workers = Workers(MAX_REVIEW_SECONDS)


class FinishedRound:
    """One finished round of a table, to be reviewed by the player in `seat` or by a watcher."""

    def __init__(self, table: PlayingTable, game: Game, number: int, seat: int | None) -> None:
        self.table, self.seat = table, seat
        self.setup, self.end = alone(game, number), game.rounds[number - 1]
        self.scores = [score.total for score in game.standings.rounds[number - 1] if score]
        # A person's seat gets no level, since nothing records which moves a stand-in made for them.
        self.levels = tuple("" if each.key else each.level for each in seats_of(table))

    @cached_property
    def turns(self) -> list[Turn]:
        return turns_in(self.setup, self.end.moves)

    @cached_property
    def review(self) -> Review:
        """The round's review, from the cache or from a worker process. May raise JobFailed."""
        moves = json.dumps(self.end.moves)
        return _reviewed(self.table.rules_text, self.setup[1:], moves, self.levels, self.seat)


@lru_cache(maxsize=64)
def _reviewed(
    rules: str, rest: tuple[Any, ...], moves: str, levels: tuple[str, ...], seat: int | None
) -> Review:
    """Reviews a round in a worker process, and caches the result.

    A cache's keys must be hashable, so the rules and the moves are passed as text. `rest` holds the
    other fields of the round's `Setup`.
    """
    # This frees the database connection during the wait.
    db.session.rollback()
    with _waiting_room.place():
        setup = Setup(rules_from_text(rules), *rest)
        return _workers.run(review, setup, json.loads(moves), levels, seat)
