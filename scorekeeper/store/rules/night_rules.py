"""Updates a club night, and its games in play, after its rule set has been edited."""

from dataclasses import dataclass

from sqlalchemy import select

from scorekeeper.game.editing.differences import Difference, differences
from scorekeeper.game.rules import Rules
from scorekeeper.store.database import db
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.nights import Night, NightTable
from scorekeeper.store.rules.game_rules import fitted_to
from scorekeeper.store.rules.rule_sets import rule_set_called
from scorekeeper.store.rules.stored_rules import rules_to_text
from scorekeeper.store.scoring.amendments import change_rules


@dataclass(frozen=True)
class NightUpdate:
    """A proposed update of a club night to its edited rule set, with the games it would change."""

    rules: Rules
    # Each game, with the rules that it would get.
    games: list[tuple[Game, Rules]]
    differences: list[Difference]


def _games_in_play(night: Night) -> list[Game]:
    """Returns the games at all tables for each game number that any table has yet to finish."""
    query = select(NightTable.game_number, Game).join(Game, Game.id == NightTable.game_id)
    query = query.where(NightTable.night_id == night.id, ~Game.deleted)
    in_play = query.where(~Game.finished).with_only_columns(NightTable.game_number).correlate(None)
    query = query.where(NightTable.game_number.in_(in_play))
    query = query.order_by(NightTable.game_number, NightTable.table_number)
    return [game for _, game in db.session.execute(query)]


def night_update(night: Night) -> NightUpdate | None:
    """Compares the rules of a night and its games in play with the saved rule set of that name.

    Returns the update that would apply the saved rules, or None if nothing differs.
    """
    saved = rule_set_called(night.group, night.rules.name)
    rules = saved.rules if saved else night.rules
    found = differences(rules, night.rules) if rules != night.rules else []
    games = []
    for game in _games_in_play(night):
        # A game whose rules have another name was given them on purpose, so it keeps them.
        if game.rules.name == rules.name and (fitted := fitted_to(game, rules)) != game.rules:
            games.append((game, fitted))
    for now, was in {game.rules_text: (new, game.rules) for game, new in games}.values():
        found += [each for each in differences(now, was) if each not in found]
    return NightUpdate(rules, games, found) if found else None


def apply_update(night: Night, update: NightUpdate, phone: str) -> None:
    """Stores the new rules in a night and its games.

    Call this in the same `writing` block as the `night_update` that gave `update`.
    """
    night.rules_text = rules_to_text(update.rules)
    night.version += 1
    for game, rules in update.games:
        change_rules(game, rules, phone)
