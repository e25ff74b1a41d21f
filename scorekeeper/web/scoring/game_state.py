"""Turns a stored game into JSON data, in one shape for the API and another for phones."""

import zlib
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from scorekeeper.game.miscounts.questions import against_notes
from scorekeeper.game.warnings import ABOUT_THE_TABLE
from scorekeeper.store import links
from scorekeeper.store.database import db
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Role
from scorekeeper.store.scoring.descriptions import describe
from scorekeeper.store.scoring.games import rematch_of
from scorekeeper.store.scoring.handed_in import totals_stand
from scorekeeper.store.scoring.notes import last_notes
from scorekeeper.store.scoring.series import earlier_wins
from scorekeeper.store.scoring.sheets import entries_of, sheet_of
from scorekeeper.web import visitor
from scorekeeper.web.home.computer import should_send_a_copy
from scorekeeper.web.scoring.kits import kit_digest


def visible_rematch(game: Game) -> str | None:
    rematch = rematch_of(game) if game.finished else None
    return rematch.id if rematch and links.open_game(visitor.tokens(), rematch.id) else None


def game_state(game: Game) -> dict[str, Any]:
    return _state_at(game.id, game.version) | {"rematch": visible_rematch(game)}


@lru_cache(maxsize=64)
def _state_at(game_id: str, version: int) -> dict[str, Any]:
    """Returns a game's state for the API. `version` serves only as the key of the cache."""
    game = db.session.get_one(Game, game_id)
    entries = entries_of(game)
    sheet = sheet_of(game, entries)
    result = sheet.standings.as_result()
    notes = last_notes(game)
    for number, (scores, row) in enumerate(zip(result["rounds"], entries, strict=True), 1):
        for side, (score, entry) in enumerate(zip(scores, row, strict=True)):
            if entry.tally:
                score["tally"] = entry.tally.as_data()
                noted = notes.get((number, side))
                warnings = against_notes(game.rules, entry.tally, noted, number)
                score["warnings"] += map(asdict, warnings)
    layout = [game.rules_text, sheet.sides, sheet.first_dealer, game.final_only, totals_stand(game)]
    if game.left_after or sheet.standings.extra_rounds:
        layout += [game.left_after, list(sheet.standings.extra_rounds)]
    return result | {
        "id": game.id,
        "version": version,
        "sides": [
            {"name": name, "players": list(side.players)}
            for name, side in zip(sheet.names, sheet.sides, strict=True)
        ],
        "revisions": [[entry.revision for entry in row] for row in entries],
        "deals": [[entry.deal for entry in row] for row in entries],
        "ended": game.ended,
        "left_after": game.left_after or [None] * len(sheet.sides),
        "final_only": game.final_only,
        # Tells a program that the rules, the seats or the way the game ended have changed.
        "layout": zlib.crc32(repr(tuple(layout)).encode()),
    }


def game_copy(game: Game, role: Role) -> dict[str, Any]:
    """Returns the game data that a phone stores for offline use.

    This is the game's description, the visitor's role, and facts that the phone can't work out,
    such as whether there is a rematch.
    """
    shared = _copy_at(game.id, game.version)
    facts = {
        "rematch": visible_rematch(game),
        "series": earlier_wins(game),
        "copy_due": role == Role.KEEPER and game.finished and should_send_a_copy(game.group),
    }
    return shared | {
        "group": game.group_id if role == Role.KEEPER else None,
        "role": role.name.lower(),
        "facts": shared["facts"] | facts,
    }


@lru_cache(maxsize=64)
def _copy_at(game_id: str, version: int) -> dict[str, Any]:
    """Returns the part of `game_copy` that is the same for every phone."""
    game = db.session.get_one(Game, game_id)
    standings = sheet_of(game).standings
    facts: dict[str, Any] = {
        "warnings": {
            f"{number}.{side}": score["warnings"]
            for number, row in enumerate(_state_at(game_id, version)["rounds"], 1)
            for side, score in enumerate(row)
            if score and score["warnings"]
        },
        "said_once": ABOUT_THE_TABLE,
        "totals_stand": totals_stand(game),
        "at_night": game.night_id is not None,
    }
    if standings.extra_rounds:
        facts["decided_after"] = standings.decided_after
    return {
        "id": game.id,
        "version": version,
        "game": describe(game).as_data(),
        "digest": kit_digest(game.rules),
        "facts": facts,
    }
