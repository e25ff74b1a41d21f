"""The pages and the API, a blueprint per screen."""

from importlib import import_module

from flask import Flask

from scorekeeper.settings import Settings
from scorekeeper.web import access, compiled_templates, errors, phrases, polls, protection, routes

SCREENS = (
    *("assets", "health", "home_screen", "join", "way_back"),
    *("start", "play", "manage", "invite", "changes", "api", "group"),
    *("house_rules", "game_rules", "printouts"),
    *("history", "story", "paper_games", "players", "leaderboard", "imports", "exports"),
    *("night_papers", "night_roster", "night_tables", "nights", "rankings", "seasons"),
)


def install(app: Flask, settings: Settings) -> None:
    routes.install(app)
    protection.install(app, settings)
    access.install(app)
    errors.install(app)
    phrases.install(app)
    compiled_templates.install(app)
    polls.install(app)
    for screen in SCREENS:
        app.register_blueprint(import_module(f"{__name__}.{screen}").blueprint)
