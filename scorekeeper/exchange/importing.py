"""Imports a spreadsheet's games: matches the players, skips known games, and stores the rest."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress

from scorekeeper.exchange.carried_rules import own_rules, stand_in
from scorekeeper.exchange.known_games import KnownGames, fingerprint
from scorekeeper.exchange.known_sheets import forget_sheet, remember_sheet
from scorekeeper.exchange.spreadsheet.counts_cell import tally_in
from scorekeeper.exchange.spreadsheet.found import CORRECTIONS, Correction, FoundGame
from scorekeeper.exchange.spreadsheet.grid import quoted
from scorekeeper.exchange.spreadsheet.remembering import Remembered
from scorekeeper.game.description import Description, counts_in
from scorekeeper.game.names import name_key
from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import round_points
from scorekeeper.game.table import Side
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import counted
from scorekeeper.refusal import Refusal
from scorekeeper.store.archive import imports, whole_group
from scorekeeper.store.database import db, new_id, writing
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group
from scorekeeper.store.other_names import add_other_name, by_other_name
from scorekeeper.store.players import all_players
from scorekeeper.store.rules.rule_sets import rule_sets
from scorekeeper.store.scoring import amendments
from scorekeeper.store.scoring.entries import Save, append_unchecked
from scorekeeper.store.scoring.sheets import entries_of, entry_at


@dataclass
class Plan:
    """What an import would do with each of a spreadsheet's games and players."""

    # For each of the sheet's games, whether the group lacks it.
    is_new: list[bool] = field(default_factory=list)
    # For each name in the sheet, the player it is known as; None for someone new.
    players: dict[str, str | None] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    # For each game, whether it came in before and has been deleted since. It stays deleted.
    is_deleted: list[bool] = field(default_factory=list)
    # The name of some rules that the sheet gives, and the group lacks.
    unknown_rules: str = ""
    # The stored games that the sheet seems to correct, by the index of the sheet's game.
    corrections: dict[int, Correction] = field(default_factory=dict)

    def to_add(self, corrections: str) -> list[bool]:
        """Returns, for each game, whether it is added. `corrections` is one of CORRECTIONS."""
        left = () if corrections == "add" else self.corrections
        return [new and index not in left for index, new in enumerate(self.is_new)]

    def to_correct(self, corrections: str) -> dict[int, Correction]:
        """Returns the corrections to apply, by game index: all for "replace", otherwise none."""
        return self.corrections if corrections == "replace" else {}


def rules_to_choose(group: Group) -> dict[str, Rules]:
    """Returns the rule sets that an import may use, by name, the most recently played first."""
    choices = {rules.name: rules for rules in whole_group.rules_played(group)}
    choices |= {rule_set.rules.name: rule_set.rules for rule_set in rule_sets(group)}
    for rules in map(preset, PRESETS):
        choices.setdefault(rules.name, rules)
    return choices


def match_players(
    group: Group, games: Sequence[FoundGame], same_as: Mapping[str, str]
) -> dict[str, str | None]:
    """Maps each name in the games to a known player's name, or to None for a new player.

    `same_as` has the matches that a person stated. A name that it maps to "" is a new player, even
    if an earlier import matched that name to somebody.
    """
    known = {key: player.current.name for key, player in by_other_name(group.id).items()}
    here = {player.name_key: player.current.name for player in all_players(group)}
    for name, other in same_as.items():
        if other and name_key(other) not in here:
            raise Refusal(f"This group has no player called {quoted(other)}.")
        known.pop(name_key(name), None)
    known |= here | {name_key(n): here[name_key(other)] for n, other in same_as.items() if other}
    names = dict.fromkeys(name for game in games for side in game.sides for name in side.players)
    return {name: known.get(name_key(name)) for name in names if name}


def _renamed(sides: Sequence[Side], names: Mapping[str, str | None]) -> list[Side]:
    return [Side(tuple(names.get(name) or name for name in s.players), s.name) for s in sides]


def _as_known(game: FoundGame, players: Mapping[str, str | None]) -> list[Side]:
    sides = _renamed(game.sides, players)
    names = [name for side in sides for name in side.players if name]
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise Refusal(
            f"{quoted(twice)} would have two seats in the game of {' against '.join(game.names)}. "
            "Two of these names are matched to one player."
        )
    return sides


def _tallies(game: FoundGame, rules: Rules) -> list[list[Tally | None]]:
    def tally(points: int, number: int, side: int) -> Tally:
        return tally_in(game.counts_at(number, side), points, rules, number)

    return [
        [None if points is None else tally(points, number, side) for side, points in enumerate(row)]
        for number, row in enumerate(game.rounds, 1)
    ]


def _loses_counts(game: FoundGame, rules: Rules) -> bool:
    return any(
        tally and tally.total is not None and game.counts_at(number, side)
        for number, row in enumerate(_tallies(game, rules), 1)
        for side, tally in enumerate(row)
    )


def plan_import(group: Group, games: Sequence[FoundGame], same_as: Mapping[str, str]) -> Plan:
    """Works out what an import would do. `same_as` maps a sheet's spelling to a known player."""
    plan, named = _match_games(group, games, same_as), rules_to_choose(group)
    new = list(compress(games, plan.is_new))
    if unknown := {game.rules for game in new if game.rules and not own_rules(game, named)}:
        plan.warnings.append(
            f"This group has no rules called {quoted(min(unknown))}. Unless you choose rules for "
            "them, those games keep that name, and have records of their own."
        )
        plan.unknown_rules = min(unknown)
    if lost := sum(_loses_counts(game, own) for game in new if (own := own_rules(game, named))):
        plan.warnings.append(
            f"In {counted(lost, 'games')}, some counts don't give their points under this "
            "group's rules of that name. Those rounds keep their points, without the counts."
        )
    return plan


def _match_games(group: Group, games: Sequence[FoundGame], same_as: Mapping[str, str]) -> Plan:
    plan, stored = Plan(players=match_players(group, games, same_as)), KnownGames(group)
    # Someone else may have taken a name since its owner was renamed.
    others = by_other_name(group.id)
    former = {n: others[name_key(n)].current.name for n in plan.players if name_key(n) in others}
    for game in games:
        spellings = [game.sides, _as_known(game, plan.players)]
        spellings += [_renamed(game.sides, plan.players | former)] if former else []
        twin = stored.repeat_of(game, spellings) if stored else None
        plan.is_new.append(twin is None)
        plan.is_deleted.append(twin in stored.deleted)

    new = dict(compress(enumerate(games), plan.is_new)) if stored else {}
    if new:
        stored.index_the_rest()
    for index, game in new.items():
        if correction := stored.corrected_by(game, _renamed(game.sides, plan.players)):
            plan.corrections[index] = correction
    new = {index: game for index, game in new.items() if index not in plan.corrections}
    alike = (stored.has_with_other_totals(g, _renamed(g.sides, plan.players)) for g in new.values())
    if count := sum(alike):
        plan.warnings.append(
            f"The same people already have a game on the same day as {counted(count, 'games')} "
            "here, with other totals."
        )
    if count := sum(map(stored.has_under_other_names, new.values())):
        plan.warnings.append(
            f"The group already has the day and totals of {counted(count, 'games')} here, under "
            "other names. If a player goes by another name now, say who they are."
        )
    if count := sum(plan.is_deleted):
        plan.warnings.append(
            f"You deleted {counted(count, 'games')} after bringing this in before. Deleted games "
            "are not added again, but can be brought back from the list of deleted games."
        )
    return plan


def import_games(
    group: Group,
    games: Sequence[FoundGame],
    *,
    file_name: str,
    phone: str,
    rules: Rules | None = None,
    same_as: Mapping[str, str] | None = None,
    progress: Callable[[int], None] = lambda games: None,
    on_stored: Callable[[int], None] = lambda added: None,
    sheet: Remembered | None = None,
    corrections: str = "",
) -> int:
    """Stores a spreadsheet's new games in the group, and returns how many were added.

    The games are scored before the write lock is acquired. `on_stored` runs in the transaction that
    stores them. The name matches (`same_as`) and the person's answers (`sheet`) are saved for later
    imports. If any game seems to correct a stored game, `corrections` must be a key of CORRECTIONS.
    """
    while True:
        earlier = imports.import_ids(group)
        plan = _match_games(group, games, same_as or {})
        if plan.corrections and corrections not in CORRECTIONS:
            cause = "Some of these games seem to correct games that are here. Say if they do."
            raise Refusal(cause)
        named, to_add = rules_to_choose(group), plan.to_add(corrections)
        # A merged player keeps their original name in the game, in case the merge is undone.
        here = {player.name_key: player for player in all_players(group)}
        own_seats = here.keys() - {name_key(name) for name in same_as or ()}
        renamed = {n: known for n, known in plan.players.items() if name_key(n) not in own_seats}
        new = (_new_game(game, named, rules, renamed) for game in compress(games, to_add))
        ready = imports.NewImport(group, new, phone, progress)
        with writing(group.id):
            # Another import, or an undo, may have changed which games are new.
            if imports.import_ids(group) != earlier:
                continue
            if added := sum(to_add):
                ready.store(file_name)
            for index, correction in plan.to_correct(corrections).items():
                _correct(correction, games[index], phone)
            for name, known in renamed.items():
                if known and name_key(name) not in here:
                    add_other_name(here[name_key(known)], name)
            if sheet:
                remember_sheet(group, sheet._replace(file_name=file_name))
            on_stored(added)
            return added


def _correct(correction: Correction, found: FoundGame, phone: str) -> None:
    """Gives a stored game the sheet's points and date, as changes that can each be undone."""
    game = db.session.get_one(Game, correction.game_id)
    entries, tallies = entries_of(game), _tallies(found, game.rules)
    for number in range(1, max(len(entries), len(tallies)) + 1):
        for index, side in enumerate(correction.order):
            stored = entry_at(entries, number, side)
            tally = tallies[number - 1][index] if number <= len(tallies) else None
            had = stored.tally and round_points(game.rules, stored.tally, number)
            if had != (tally and round_points(game.rules, tally, number)):
                append_unchecked(game, Save(number, side, new_id(), stored.revision, tally), phone)
    amendments.change_details(game, found.played_on, game.place, game.note, phone)
    if found.finished and not game.finished:
        amendments.set_ended(game, True, phone)


def undo_import(group: Group, past: imports.PastImport, phone: str) -> int:
    """Removes an import's games, forgets the answers given for it, and returns the game count."""
    with writing(group.id):
        forget_sheet(group, past.record.file_name)
        return imports.undo_import(group, past.record.id, phone)


def _new_game(
    game: FoundGame, named: dict[str, Rules], chosen: Rules | None, names: Mapping[str, str | None]
) -> tuple[Description, str]:
    """Returns a sheet's game as it will be stored, and the fingerprint that recognises a repeat."""
    if not (rules := own_rules(game, named) or chosen):
        rules = stand_in(game.rules) if game.rules else next(iter(named.values()))
    description = Description(
        rules,
        _as_known(game, names),
        counts_in(_tallies(game, rules)),
        played_on=game.played_on,
        title=game.title,
        place=game.place,
        note=game.note,
        ended=game.finished,
        final_only=game.final_only,
        left_after=game.left_after,
    )
    return description, fingerprint(game.played_on, game.sides, game.totals)


def file_label(name: str) -> str:
    """Returns an uploaded file's name without its folder, and safe to store and show."""
    last = name.replace("\\", "/").rpartition("/")[2]
    return "".join(letter for letter in last if letter.isprintable())[-100:] or "A spreadsheet"
