"""Redirects to a game's scoreboard, after a form about the game is saved."""

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.store.models.games import Game


def to_scoreboard(game: Game) -> ResponseReturnValue:
    return redirect(url_for("game_page.scoreboard", game_id=game.id), 303)
