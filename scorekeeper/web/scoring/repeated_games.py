"""Adds a form's game only once, however often the form is sent. See `repeats.adding`."""

from collections.abc import Callable
from functools import partial

from scorekeeper.game.description import Description
from scorekeeper.store.archive.twins import is_stored_as
from scorekeeper.store.database import db, writing
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group
from scorekeeper.store.scoring.amendments import set_deleted
from scorekeeper.store.scoring.games import start_game
from scorekeeper.web import visitor
from scorekeeper.web.repeats import adding, free_id


def add_game_once(
    group: Group,
    new: Description,
    first_id: str,
    called: Callable[[Game], str],
    check: Callable[[], None] = lambda: None,
) -> Game:
    """Adds the game that a form describes, or returns the existing game on a repeat submission.

    If the form is resubmitted as a correction, the earlier game is marked deleted. `called` returns
    that game's name for the "A correction, or another one?" prompt. `check` runs just before a game
    is added, and may raise to prevent it.
    """
    find = partial(db.session.get, Game)
    with writing(group.id):
        if earlier := find(adding(first_id, find, partial(is_stored_as, new), called)):
            if is_stored_as(new, earlier):
                return earlier
            set_deleted(earlier, True, visitor.phone())
        check()
        return start_game(group, new, visitor.phone(), free_id(first_id, find))
