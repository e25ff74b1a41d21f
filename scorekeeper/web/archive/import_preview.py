"""Converts a parsed spreadsheet (a `Reading`) into plain data for the import page's templates."""

import json
from dataclasses import asdict
from typing import Any

from scorekeeper.exchange import importing
from scorekeeper.exchange.spreadsheet import picture
from scorekeeper.exchange.spreadsheet.dates import date_in
from scorekeeper.exchange.spreadsheet.found import FoundGame
from scorekeeper.exchange.spreadsheet.one_pass import Reading
from scorekeeper.exchange.spreadsheet.questions import Question
from scorekeeper.game.names import name_key
from scorekeeper.store.models.groups import Group
from scorekeeper.store.players import all_players

# The page lists at most this many exported games, corrections or players.
MOST_LISTED = 200

Data = dict[str, Any]


def of_reading(reading: Reading, page: int) -> Data:
    """Returns the import page's data for a sheet: its rows, next question and answers so far."""
    layout = next((each.layout for each in reading.placed), None)
    only_totals = reading.games and all(game.final_only for game in reading.games)
    return {
        "sheet": picture.draw(reading, page, _game),
        "question": _question(reading.questions[0]) if reading.questions else None,
        "questions": len(reading.questions),
        "problem": reading.problem and str(reading.problem),
        "warnings": reading.warnings,
        "tabs": reading.tabs,
        "spellings": list(reading.spellings.items()),
        "answers": asdict(reading.answers),
        "guessed": {
            "rows": "games" if only_totals else "rounds",
            "figures": layout.figures if layout else "points",
            "dates": _order_of_dates(reading),
        },
    }


def _order_of_dates(reading: Reading) -> str:
    """Returns the order used for dates such as 3/4/2025, e.g. "day-first", or "" if unknown."""
    for each in reading.placed:
        days = date_in(each.date) or {}
        fitting = [order for order, day in days.items() if day == each.game.played_on]
        if len(fitting) == 1:
            return fitting[0]
    return ""


def _question(question: Question) -> Data:
    choices = [
        {
            "label": choice.label,
            "answer": json.dumps([choice.topic, choice.value, choice.key]),
            "example": _game(question.examples[choice]) if choice in question.examples else None,
        }
        for choice in question.choices
    ]
    about = {"words": question.cause, "place": question.field, "topic": question.topic}
    return about | {"choices": choices}


def _game(game: FoundGame) -> Data:
    return {
        "day": game.played_on and game.played_on.isoformat(),
        "note": game.note[:80],
        "sides": list(zip(game.names, game.totals, strict=True)),
        "rounds": 0 if game.final_only else len(game.rounds),
    }


def of_players(group: Group, reading: Reading) -> Data:
    """Returns the import page's data for the names in a sheet and the players that they match.

    Matches remembered from an earlier import are listed under "recalled", so that the user can
    change them.
    """
    names = importing.match_players(group, reading.games, {})
    here = {player.name_key for player in all_players(group)}
    recalled = {n: known for n, known in names.items() if known and name_key(n) not in here}
    shown = [(name, None if name in recalled else known) for name, known in names.items()]
    return {"players": shown[:MOST_LISTED], "player_count": len(names), "recalled": recalled}


def of_plan(reading: Reading, plan: importing.Plan, page: int) -> Data:
    """Returns what the import page shows of the games: which are new, repeats or corrections."""
    games = reading.games
    index_of = {id(game): index for index, game in enumerate(games)}

    def with_fate(game: FoundGame) -> Data:
        fate = ""
        if (index := index_of.get(id(game))) is not None and not plan.is_new[index]:
            fate = "Deleted" if plan.is_deleted[index] else "Here already"
        return _game(game) | {"fate": "A correction?" if index in plan.corrections else fate}

    days = [game.played_on for game in games if game.played_on]
    exported = games[: len(games) - len(reading.placed)] if games else []
    return {
        "sheet": picture.draw(reading, page, with_fate),
        "found": len(games),
        "new": sum(plan.to_add("")),
        "days": [min(days).isoformat(), max(days).isoformat()] if days else [],
        "warnings": plan.warnings + reading.warnings,
        "deleted": sum(plan.is_deleted),
        "unknown_rules": plan.unknown_rules,
        "needs_rules": bool(plan.unknown_rules) or not all(game.rules for game in games),
        "exported": list(map(with_fate, exported[:MOST_LISTED])),
        "exported_count": len(exported),
        "correction_count": len(plan.corrections),
        "corrections": [
            _game(games[index])
            | {"was": old.totals, "was_day": old.played_on and str(old.played_on)}
            for index, old in list(plan.corrections.items())[:MOST_LISTED]
        ],
    }
