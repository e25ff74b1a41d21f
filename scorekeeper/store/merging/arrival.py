"""Merges incoming games, from a phone or a backup, into a group.

Games are compared and scored before the write lock is taken. All new games are then stored in one
transaction, and each updated game in a separate one, so that other saves never wait long.
"""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from scorekeeper.game.description import Description
from scorekeeper.game.merging import Comparison, Question, compare
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db, writing
from scorekeeper.store.merging.games import (
    OURS,
    THEIRS,
    Answers,
    check_same_sides,
    join_series,
    merge_game,
)
from scorekeeper.store.merging.lookalikes import KnownNames, find_twins, names_in
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.other_names import add_other_name
from scorekeeper.store.scoring.amendments import set_deleted
from scorekeeper.store.scoring.descriptions import describe_all, find_ids, id_at_home
from scorekeeper.store.scoring.games import NewGames

# The answers about a twin: keep the one here, keep the one that arrives, or keep both.
SAME, INSTEAD, OTHER = "same", "instead", "other"
# The answer that an incoming name is a new player, not one whom it resembles.
SOMEONE_NEW = "new"
_RETRIES = 5

T = TypeVar("T")


class Overtaken(Refusal):
    """Raised if a game was added between comparing and storing, since it may be a duplicate."""

    def __init__(self) -> None:
        super().__init__("A game was added here just now. Nothing is lost: try again.")


@dataclass
class Arriving:
    """An incoming game, `theirs`, and how it compares with what the group has.

    `ours` is the stored copy of the same game, if any, and `found` says how the two differ.
    `twin_id` is the id of a stored game that may be the same game under another uid.
    """

    theirs: Description
    game_id: str
    ours: Description | None = None
    found: Comparison = field(default_factory=Comparison)
    twin_id: str | None = None

    @property
    def questions(self) -> list[Question]:
        """Returns the conflicts that a person must settle, or [] if both copies are deleted."""
        is_gone = self.ours and self.ours.deleted and self.theirs.deleted
        return [] if is_gone else self.found.questions

    @property
    def appears(self) -> bool:
        """Whether storing this game would add it to the history, or undelete it."""
        has_counts = any(place.theirs.tally for place in self.found.counts)
        comes_back = (
            self.ours and self.ours.deleted and (has_counts or "deleted" in self.found.changes)
        )
        return not self.theirs.deleted and bool(self.ours is None or comes_back)

    @property
    def is_deleted_there(self) -> bool:
        return bool(self.theirs.deleted and self.ours and not self.ours.deleted)

    @property
    def delete_key(self) -> str:
        return f"delete-{self.theirs.uid}"

    @property
    def twin(self) -> Game | None:
        return db.session.get(Game, self.twin_id) if self.twin_id else None

    @property
    def twin_key(self) -> str:
        return f"game-{self.theirs.uid}"


def retried(attempt: Callable[[], T]) -> T:
    """Calls `attempt` and returns its result, trying a few more times if it raises Overtaken."""
    for _ in range(_RETRIES):
        with suppress(Overtaken):
            return attempt()
    return attempt()


def name_question(name: str) -> str:
    return f"name-{hashlib.sha256(name.encode()).hexdigest()[:8]}"


class Arrival:
    """Compares incoming games with a group's stored games, and stores the new and changed ones.

    `names` maps each unknown player name to the group's players with similar names. `twins` lists
    the incoming games that may be stored already under another uid.
    """

    # Who made the changes that arrive, as a game's list of changes will name them.
    sender = "A phone on its own"

    def __init__(self, group: Group, games: Sequence[Description]) -> None:
        self.group, self._last_added = group, group.last_played_at
        self.known_names = KnownNames(group)
        ids = self._find([game.uid for game in games])
        self.games = [Arriving(g, ids.get(g.uid) or id_at_home(group, g.uid)) for g in games]
        stored = {each.game_id: each for each in self.games if each.theirs.uid in ids}
        if len(stored) < len(ids):
            raise Refusal("Two of these games are one game here.", "games")
        for game_id, ours in describe_all(list(stored)):
            each = stored[game_id]
            check_same_sides(ours, each.theirs)
            each.ours, each.found = ours, compare(ours, self.known_names.as_known(each.theirs, {}))
        seating = [e for e in self.games if not e.ours or "seating" in e.found.changes]
        self.names = self.known_names.similar_players(names_in(each.theirs) for each in seating)
        appearing = [self.known_names.as_known(e.theirs, {}) for e in self.games if e.appears]
        in_both = {game_id for game_id, each in stored.items() if not each.theirs.deleted}
        twins = find_twins(group, appearing, in_both)
        for each in self.games:
            each.twin_id = twins.get(each.theirs.uid)

    def _find(self, uids: Sequence[str]) -> dict[str, str]:
        return find_ids(self.group, uids)

    @property
    def twins(self) -> list[Arriving]:
        return [each for each in self.games if each.twin_id]

    @property
    def added(self) -> list[Arriving]:
        """Returns the games that will join the history, leaving out possible duplicates."""
        return [each for each in self.games if each.appears and not each.twin_id]

    @property
    def updated(self) -> list[Arriving]:
        return [each for each in self._live() if each.found.has_news or each.questions]

    @property
    def unchanged(self) -> list[Arriving]:
        return [each for each in self._live() if not (each.found.has_news or each.questions)]

    def _live(self) -> list[Arriving]:
        return [each for each in self.games if each.ours and not each.ours.deleted]

    @property
    def choices(self) -> dict[str, list[str]]:
        """Returns each question's key, with the answers that it allows."""
        names = {
            name_question(name): [*(str(player.id) for player in alike), SOMEONE_NEW]
            for name, alike in self.names.items()
        }
        twins = {each.twin_key: [SAME, INSTEAD, OTHER] for each in self.twins}
        counts = {q.key: [OURS, THEIRS] for each in self.games for q in each.questions}
        return names | twins | counts

    def other_news(self) -> dict[str, int]:
        """Counts the additions and changes other than games, as in {"New players": 2}.

        This base class has none. The subclass for backups overrides it.
        """
        return {}

    def store(self, phone: str, answers: Answers | None = None) -> dict[str, str]:
        """Stores the new games and updates the known ones. Returns each game's id by its uid.

        Without an answer, a conflicting count is left as it is, a new name is a new player, and a
        possible duplicate is a separate game. Raises Overtaken if a game has been added to the
        group since the comparison.
        """
        answers = answers or {}
        players = {
            name: player
            for name, alike in self.names.items()
            for player in alike
            if answers.get(name_question(name)) == str(player.id)
        }
        new, known = [], []
        for each in self.games:
            theirs = self.known_names.as_known(each.theirs, players)
            if each.twin_id and answers.get(each.twin_key) == SAME:
                theirs = replace(theirs, deleted=True)
            if each.ours is None:
                new.append(replace(each, theirs=theirs))
            elif each.found != Comparison():
                known.append(replace(each, theirs=theirs))
        self._add(new, players, phone, answers)
        for each in known:
            with writing(self.group.id):
                merge_game(db.session.get_one(Game, each.game_id), each.theirs, phone, answers)
        for each in self.twins:
            twin = each.twin
            if answers.get(each.twin_key) == INSTEAD and twin and not twin.night_id:
                set_deleted(twin, True, phone)
        for each in self.games:
            if each.is_deleted_there and answers.get(each.delete_key):
                set_deleted(db.session.get_one(Game, each.game_id), True, phone)
        return {each.theirs.uid: each.game_id for each in self.games}

    def _add(
        self, new: Sequence[Arriving], players: Mapping[str, Player], phone: str, answers: Answers
    ) -> None:
        """Stores the new games in one transaction. `players` maps new names to known players."""
        if not new and not players:
            return
        rows = NewGames(self.group, phone)
        for each in new:
            rows.add(each.theirs, each.game_id)
        with writing(self.group.id):
            self._check_not_overtaken()
            rows.store()
            for each in new:
                if each.theirs.after and not each.theirs.deleted:
                    join_series(db.session.get_one(Game, each.game_id), each.theirs.after)
            for name, player in players.items():
                add_other_name(player, name)

    def _check_not_overtaken(self) -> None:
        if self.group.last_played_at != self._last_added:
            raise Overtaken
