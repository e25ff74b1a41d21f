"""Works out how a change of rules would affect a stored game."""

import hashlib

from sqlalchemy import select

from scorekeeper.game.editing.effects import Effects, effects_of
from scorekeeper.game.rules import Rules
from scorekeeper.game.short_game import short_game
from scorekeeper.store.database import db
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.nights import Night, NightTable
from scorekeeper.store.rules.stored_rules import rules_to_text
from scorekeeper.store.scoring.sheets import entries_of, sheet_of

_SHORT_LENGTHS = (1, 2)


def short_length(game: Game) -> int | None:
    """Returns 1 or 2 if a club night cut this game to that many rounds, or else None."""
    end = game.rules.end
    if not game.night_id or end.rounds not in _SHORT_LENGTHS or end.tie != "stands":
        return None
    # The night may have gone over to whole games since this one started.
    night = db.session.get_one(Night, game.night_id)
    return end.rounds if night.rounds_a_game or night.rules.end != end else None


def fitted_to(game: Game, rules: Rules) -> Rules:
    """Returns `rules` cut to the game's length if it is a short club game, or else unchanged."""
    if not (length := short_length(game)):
        return rules
    number = db.session.scalar(select(NightTable.game_number).filter_by(game_id=game.id))
    return short_game(rules, length, number or 1)


def effects_on(game: Game, rules: Rules) -> Effects:
    entries = entries_of(game)
    ticked = [(n, each.deal) for n, row in enumerate(entries, 1) for each in row if each.deal]
    return effects_of(sheet_of(game, entries).standings, rules, ended=game.ended, ticked=ticked)


def effects_stamp(effects: Effects) -> str:
    """Hashes a rule change's effects, to detect whether they changed after they were previewed."""
    sides = [(rules_to_text(s.rules), s.totals, s.winners) for s in (effects.before, effects.after)]
    return hashlib.sha256(repr((sides, effects.warnings, effects.ending)).encode()).hexdigest()[:16]
