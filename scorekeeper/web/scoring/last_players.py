"""Finds the players for the start pages to offer: those of the last game, and the regulars."""

from collections import Counter
from datetime import date
from typing import Any

from flask import Blueprint

from scorekeeper.store.archive import history
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group
from scorekeeper.store.players import active_players

blueprint = Blueprint("last_players", __name__)

REGULARS = 12
_GAMES_FOR_LAST = 8
_GAMES_FOR_REGULARS = 30


def _recent_games(group: Group, count: int) -> list[Game]:
    lists = history.games_in_progress, history.finished_games
    games = [game for each in lists for game in each(group, size=count).games]
    return sorted(games, key=lambda g: (g.played_on or date.min, g.created_at), reverse=True)


@blueprint.app_template_global()
def last_players(group: Group | None) -> dict[str, Any] | None:
    """Returns the date, sides and names of the latest game that has named players.

    A club night's games are skipped, because its players are seated afresh each time.
    """
    for game in _recent_games(group, _GAMES_FOR_LAST) if group else ():
        seated = [player for side in game.players for player in side if player]
        has_names = seated or any(game.team_names)
        if has_names and not game.night_id and not any(player.retired for player in seated):
            sides = [
                {"name": team, "players": [each.name if each else "" for each in side]}
                for team, side in zip(game.team_names, game.players, strict=True)
            ]
            return {"played_on": str(game.played_on or ""), "sides": sides, "names": game.names}
    return None


@blueprint.app_template_global()
def regulars(group: Group | None) -> list[str]:
    """Returns the names of the players who play most often lately, in alphabetical order."""
    players = active_players(group) if group else []
    if group and len(players) > REGULARS:
        games = _recent_games(group, _GAMES_FOR_REGULARS)
        seats = Counter(p for game in games for side in game.players for p in side if p)
        most = sorted(players, key=lambda player: -seats[player])[:REGULARS]
        players = [player for player in players if player in most]
    return [player.name for player in players]
