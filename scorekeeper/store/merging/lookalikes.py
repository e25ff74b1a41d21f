"""Finds incoming players and games that may be stored already, under another name or uid."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from difflib import get_close_matches

from sqlalchemy import select

from scorekeeper.game.description import Description
from scorekeeper.game.names import likeness, name_key
from scorekeeper.game.standings import Standings
from scorekeeper.store.archive.twins import who_scored_what
from scorekeeper.store.database import db
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group, Player
from scorekeeper.store.other_names import by_other_name
from scorekeeper.store.players import all_players
from scorekeeper.store.scoring.descriptions import describe_all

MOST_SUGGESTED = 4
_SPELT_NEARLY = 0.8
_SHORTEST_START = 3


def names_in(game: Description) -> list[str]:
    return [name for side in game.sides for name in side.players if name]


def _resembles(name: str, other: str) -> bool:
    """Whether two names are as alike as Jose and José, Chris and Christopher, or a misspelling."""
    short, long = sorted((likeness(name), likeness(other)), key=len)
    begins_it = len(short) >= _SHORTEST_START and long.startswith(short)
    return begins_it or bool(get_close_matches(short, [long], cutoff=_SPELT_NEARLY))


class KnownNames:
    """Looks up a group's players by current name, nickname or former name."""

    def __init__(self, group: Group) -> None:
        self.players = all_players(group)
        self.known = by_other_name(group.id) | {each.name_key: each for each in self.players}

    def similar_players(self, tables: Iterable[Sequence[str]]) -> dict[str, list[Player]]:
        """Maps each unknown name to the group's players whose names resemble it.

        `tables` has a list of player names for each game. Two names in one game must be different
        people, so a player is never suggested for another name in that player's game.
        """
        beside: dict[str, set[Player]] = {}
        spelt: dict[str, str] = {}
        for names in tables:
            found = {name: self.known.get(name_key(name)) for name in names}
            seated = {player.current for player in found.values() if player}
            for name in (name for name, player in found.items() if not player):
                beside.setdefault(spelt.setdefault(name_key(name), name), set()).update(seated)
        similar = {}
        for name, seated in beside.items():
            alike = (each.current for each in self.players if _resembles(name, each.name))
            if players := [each for each in dict.fromkeys(alike) if each not in seated]:
                similar[name] = players[:MOST_SUGGESTED]
        return similar

    def as_known(self, game: Description, answers: Mapping[str, Player]) -> Description:
        """Returns the game with its players' names replaced by those that the group uses."""
        answered = {name_key(name): player for name, player in answers.items()}
        taken = {name_key(name) for name in names_in(game)}

        def here(name: str) -> str:
            player = answered.get(name_key(name)) or self.known.get(name_key(name))
            if not player or player.name_key in taken:
                return name
            taken.add(player.name_key)
            return player.name

        sides = (replace(side, players=tuple(map(here, side.players))) for side in game.sides)
        return replace(game, sides=tuple(sides))


def _whole_rounds(standings: Standings) -> list[tuple[int, ...]]:
    """Returns a tuple for each fully scored round: its number, then its scores in rising order."""
    return [
        (number, *sorted(score.total for score in row if score))
        for number, row in enumerate(standings.rounds, 1)
        if all(row) and any(score and score.total for score in row)
    ]


def find_twins(
    group: Group, games: Sequence[Description], accounted_for: Collection[str]
) -> dict[str, str]:
    """Finds stored games that may be the same as incoming ones. Returns their ids by incoming uid.

    Two games match if they have the same result, or the same date and a round with the same scores.
    Stored games whose ids are in `accounted_for` are never matched.
    """
    scored = [(game, game.standings) for game in games]
    scored = [(game, standings) for game, standings in scored if _whole_rounds(standings)]
    if not scored:
        return {}
    days = {game.played_on for game, _ in scored} - {None}
    results = {tuple(sorted(standings.totals)) for _, standings in scored}
    live = select(Game.id, Game.played_on, Game.totals).filter_by(group_id=group.id, deleted=False)
    likely = [
        row.id
        for row in db.session.execute(live.order_by(Game.created_at))
        if row.id not in accounted_for
        and (row.played_on in days or tuple(sorted(row.totals)) in results)
    ]
    stored = dict(describe_all(likely))
    index: defaultdict[object, list[str]] = defaultdict(list)
    for game_id in likely:
        for key in _twin_keys(stored[game_id], stored[game_id].standings):
            index[key].append(game_id)
    twins, paired = {}, set()
    for game, standings in scored:
        alike = (each for key in _twin_keys(game, standings) for each in index.get(key, ()))
        if twin := next((each for each in alike if each not in paired), None):
            twins[game.uid] = twin
            paired.add(twin)
    return twins


def _twin_keys(game: Description, standings: Standings) -> list[object]:
    """Returns the lookup keys that a duplicate of this game would share, the surest first."""
    day: date | None = game.played_on
    result = frozenset(who_scored_what([s.players for s in game.sides], standings.totals).items())
    that_day = [(day, "totals", *sorted(standings.totals))] if day else []
    rounds = [(day, each) for each in _whole_rounds(standings)] if day else []
    return [(day, result), *that_day, result, *rounds]
