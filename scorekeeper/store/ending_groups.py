"""Merges ("folds") one group into another, or deletes a group permanently.

Both operations find a group's database tables from the schema. When a table is added,
tests/store/test_ending_groups.py fails until someone has checked that both handle it correctly.
"""

from collections.abc import Iterable
from contextlib import suppress

from sqlalchemy import Column, delete, exists, select, update

from scorekeeper.game.names import name_key, numbered_apart
from scorekeeper.limits import MAX_RULE_SETS
from scorekeeper.refusal import Refusal
from scorekeeper.store import links
from scorekeeper.store.database import Base, db, lock_group, writing
from scorekeeper.store.groups import FIRST_NAME
from scorekeeper.store.merging.games import OURS, THEIRS, Answers
from scorekeeper.store.merging.overlap import Overlap
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group, Link, Player, Role
from scorekeeper.store.models.results import ResultMark
from scorekeeper.store.players import SatTogether, all_players, merge_players
from scorekeeper.store.rules import rule_sets
from scorekeeper.store.rules.stored_rules import rules_to_text
from scorekeeper.store.statistics import results


def owning_columns() -> list[Column[str]]:
    """Returns each column that says which group a row belongs to."""
    tables = Base.metadata.sorted_tables
    return [
        key.parent for t in tables for key in t.foreign_keys if key.column.table.name == "groups"
    ]


def delete_group(group: Group) -> None:
    """Deletes a group with all that it owns. Every link to it stops working."""
    with writing(group.id):
        # Games go first: PostgreSQL's cascade could delete a player whom a seat still refers to.
        db.session.execute(delete(Game).where(Game.group_id == group.id))
        db.session.execute(delete(Group).where(Group.id == group.id))


def is_untouched(group: Group) -> bool:
    """Returns whether a group still has its automatic name, and owns nothing but its group link."""
    owned = (c for c in owning_columns() if c.table.name not in ("links", "result_marks"))
    return group.name == FIRST_NAME and not any(
        db.session.scalar(select(exists().where(column == group.id))) for column in owned
    )


def drop_untouched(candidates: Iterable[Group], heir: Group | None = None) -> None:
    """Deletes each of the candidate groups that has never been used.

    The first deleted group's link is reassigned to `heir`, since a screen may still show that link.
    """
    for group in candidates:
        with suppress(Refusal), writing(group.id):
            if is_untouched(group):
                token = links.keeper_link(group).token
                delete_group(group)
                if heir:
                    own = (Link.group_id == heir.id, Link.role == int(Role.KEEPER))
                    db.session.execute(update(Link).where(*own).values(token=token))
                    heir = None


class Unsettled(Refusal):
    """Raised when two groups are being combined, and their copies of one game disagree."""

    def __init__(self) -> None:
        super().__init__("Both groups have some of the same games. Say which counts are right.")


def fold_group(
    group: Group, into: Group, phone: str = "", answers: Answers | None = None
) -> list[str]:
    """Moves everything in `group` to `into`, deletes `group`, and returns merged players' names.

    The deleted group's link stops working. Players of the same name are merged, and can be
    separated again. A game that both groups have becomes one game.

    Raises Unsettled unless `answers` maps each of `Overlap.question_keys` to OURS (keep the version
    in `into`) or THEIRS.
    """
    answers = answers or {}
    if group is into or group.made_up or into.made_up:
        raise Refusal("Choose another of your real groups.", "into")
    # The locks are always taken in the order of the ids, so that two folds can't deadlock.
    with writing(min(group.id, into.id)):
        lock_group(max(group.id, into.id))
        overlap = Overlap(group, into)
        if any(answers.get(key) not in (OURS, THEIRS) for key in overlap.question_keys):
            raise Unsettled
        overlap.free_uids()
        namesakes = _name_players_apart(group, into)
        _name_rules_apart(group, into)
        days = [each.last_played_at for each in (group, into) if each.last_played_at]
        into.last_played_at = max(days, default=None)
        db.session.delete(links.keeper_link(group))
        db.session.execute(delete(ResultMark).where(ResultMark.group_id == group.id))
        db.session.flush()
        for column in owning_columns():
            _move(column, group, into)
        db.session.delete(group)
        db.session.flush()
        db.session.expire_all()
        merged = _merge(namesakes)
        overlap.merge_duplicates(phone, answers)
        results.rebuild(into)
    return merged


def _move(column: Column[str], group: Group, into: Group) -> None:
    """Moves one database table's rows to `into`, without changing their `changed_at`."""
    columns = column.table.c
    values: dict[str, object] = {column.name: into.id}
    if column.table.name in ("games", "nights"):
        values["version"] = columns.version + 1
    if "changed_at" in columns:
        values["changed_at"] = columns.changed_at
    db.session.execute(update(column.table).where(column == group.id).values(values))


def _name_players_apart(group: Group, into: Group) -> list[tuple[Player, Player]]:
    """Renames each player in `group` whose name is also used in `into`, as in "Ann (2)".

    Returns (renamed player, namesake in `into`) pairs.
    """
    theirs = {player.name_key: player for player in all_players(into)}
    players = all_players(group)
    taken = {*theirs, *(player.name_key for player in players)}
    pairs = [(each, theirs[each.name_key]) for each in players if each.name_key in theirs]
    for player, _ in pairs:
        player.name = numbered_apart(player.name, taken)
        player.name_key = name_key(player.name)
        taken.add(player.name_key)
    return pairs


def _merge(namesakes: list[tuple[Player, Player]]) -> list[str]:
    merged = []
    for player, namesake in namesakes:
        # Two players who sat in one game are two people, whatever their names.
        with suppress(SatTogether):
            if player.current is not namesake.current:
                merge_players(player.current, namesake.current)
            merged.append(namesake.name)
    return merged


def _name_rules_apart(group: Group, into: Group) -> None:
    theirs = [each.rules for each in rule_sets.rule_sets(into)]
    for each in rule_sets.rule_sets(group):
        if each.rules in theirs:
            db.session.delete(each)
        else:
            name = rule_sets.free_name(into, each.rules.name)
            each.rules_text = rules_to_text(rule_sets.renamed(each.rules, name))
            each.group_id = into.id
    if len(rule_sets.rule_sets(into)) > MAX_RULE_SETS:
        raise Refusal(f"A group keeps at most {MAX_RULE_SETS} sets of rules. Delete some first.")
