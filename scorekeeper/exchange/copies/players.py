"""Matches a backup's players to those of the group that the backup is added to."""

from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.exchange.backup import records
from scorekeeper.game.names import name_key, numbered_apart
from scorekeeper.store.database import db
from scorekeeper.store.merging.lookalikes import KnownNames
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.players import all_players, players_named


class CopiedPlayers:
    """Matches a backup's players to the group's, by their present or earlier names."""

    def __init__(self, theirs: Sequence[records.Player], here: KnownNames) -> None:
        self._theirs = theirs
        self._here = {player.name_key: player for player in here.players}
        # Each player's name in this group, by their index in the backup.
        self.names = [player.name for player in theirs]
        taken = {name_key(name) for name in self.names}
        for at, player in enumerate(theirs):
            keys = map(name_key, (player.name, *(player.other_names or ())))
            found = (here.known[key] for key in keys if key in here.known)
            renamed = next((each for each in found if each.name_key not in taken), None)
            if renamed and name_key(player.name) not in self._here:
                self.names[at] = renamed.name
                taken.add(renamed.name_key)

    @property
    def shown(self) -> dict[int, str]:
        """Maps each backup player's index to a display name. A merged player gets the target's."""
        return {at: self.names[self._last_of(at)] for at in range(len(self.names))}

    @property
    def new(self) -> list[str]:
        unmerged = (at for at, player in enumerate(self._theirs) if player.merged_into is None)
        return [self.names[at] for at in unmerged if name_key(self.names[at]) not in self._here]

    def _last_of(self, at: int) -> int:
        merged_into = self._theirs[at].merged_into
        return at if merged_into is None else self._last_of(merged_into)

    def take_answers(self, answers: Mapping[str, Player]) -> None:
        self.names = [answers[name].name if name in answers else name for name in self.names]

    def _person(self, at: int) -> object:
        """Returns a value that is equal for two of the backup's players if they are one person."""
        if player := self._here.get(name_key(self.names[at])):
            return player.current
        merged_into = self._theirs[at].merged_into
        return at if merged_into is None else self._person(merged_into)

    def keep_apart(self, seated: Iterable[int]) -> None:
        """Stops two players in one game from being matched to the same person in the group.

        `seated` has their indexes in the backup. The later of the two is renamed, as in "Ann (2)".
        """
        people: set[object] = set()
        for at in seated:
            if self._person(at) in people:
                self.names[at] = self._numbered(self._theirs[at].name, people)
            people.add(self._person(at))

    def _numbered(self, name: str, seated: set[object]) -> str:
        taken = {name_key(each) for each in self.names}
        taken |= {key for key, player in self._here.items() if player.current in seated}
        return numbered_apart(name, taken)

    def store(self, group: Group) -> dict[int, Player]:
        """Stores the players that the group lacks. Returns every Player, by backup index."""
        known = set(all_players(group))
        named = players_named(group, self.names)
        players = {at: named[name] for at, name in enumerate(self.names)}
        for at, theirs in enumerate(self._theirs):
            if (player := players[at]) not in known and player.name == theirs.name:
                player.retired, player.other_names = theirs.retired, theirs.other_names
                if theirs.merged_into is not None:
                    player.merged_into = players[theirs.merged_into]
        db.session.flush()
        return players
