"""Stores a group's named rule sets. Editing a set never changes a game, which has its own copy."""

import hashlib
from collections.abc import Iterator
from datetime import timedelta
from itertools import count

from sqlalchemy import select

from scorekeeper.game.names import alphabetical, name_key, with_ending
from scorekeeper.game.presets import PRESETS, built_in_called, preset
from scorekeeper.game.rules import Rules
from scorekeeper.limits import MAX_RULE_SETS
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db, now, writing
from scorekeeper.store.groups import remember_choice
from scorekeeper.store.models.groups import Group, RuleSet
from scorekeeper.store.models.nights import Night, NightTable
from scorekeeper.store.rules.stored_rules import rules_to_text


class Overtaken(Exception):
    """Raised on saving a rule set that someone else has changed or deleted meanwhile.

    `stored` has the rules as they are now, or None if the set was deleted.
    """

    def __init__(self, stored: Rules | None) -> None:
        super().__init__("Someone else changed these rules first.")
        self.stored = stored


def rule_sets(group: Group) -> list[RuleSet]:
    found = db.session.scalars(select(RuleSet).where(RuleSet.group_id == group.id))
    return sorted(found, key=lambda rule_set: alphabetical(rule_set.rules.name))


def find_rule_set(group: Group, rule_set_id: int) -> RuleSet | None:
    query = select(RuleSet).where(RuleSet.group_id == group.id, RuleSet.id == rule_set_id)
    return db.session.scalar(query)


def offered_rules(group: Group | None) -> dict[str, Rules]:
    """Returns a group's rule sets and the built-in ones, by keys such as "set-3" and "basic"."""
    own = {f"set-{each.id}": each.rules for each in rule_sets(group)} if group else {}
    return own | {name: preset(name) for name in PRESETS}


def rules_offered_as(group: Group | None, choice: str) -> Rules | None:
    return preset(choice) if choice in PRESETS else offered_rules(group).get(choice)


def usual_choice(group: Group | None) -> dict[str, str]:
    """Returns the default rules and options for a new game.

    These are the group's last choice, or else its newest rule set, or else the standard rules.
    """
    if group and group.last_choice:
        return group.last_choice
    newest = max((each.id for each in rule_sets(group)), default=None) if group else None
    return {"rules": f"set-{newest}" if newest else "standard"}


def make_usual(group: Group, rule_set: RuleSet) -> None:
    remember_choice(group, {"rules": f"set-{rule_set.id}"})


def stamp(rules: Rules) -> str:
    """Returns a hash of the rules, by which a form can tell later whether they have changed."""
    return hashlib.sha256(rules_to_text(rules).encode()).hexdigest()[:16]


def renamed(rules: Rules, name: str) -> Rules:
    return Rules.model_validate({**rules.as_data(), "name": name})


def renamed_if_built_in(rules: Rules) -> Rules:
    """Returns the rules with " (ours)" added to their name, if a built-in set has that name."""
    return renamed(rules, f"{rules.name} (ours)") if built_in_called(rules.name) else rules


def _by_name(group: Group) -> dict[str, RuleSet]:
    return {name_key(each.rules.name): each for each in rule_sets(group)}


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield with_ending(name, f" {number}")


def rule_set_called(group: Group, name: str) -> RuleSet | None:
    return _by_name(group).get(name_key(name))


def free_name(group: Group, name: str) -> str:
    """Returns `name`, with a number added if one of the group's rule sets already has it."""
    taken = _by_name(group)
    return next(each for each in _numbered(name) if name_key(each) not in taken)


def _name_taken(name: str) -> Refusal:
    return Refusal(f"You already have rules called “{name}”. Choose another name.", "name")


def add_rule_set(group: Group, rules: Rules) -> RuleSet:
    """Stores a new rule set, or returns an identical stored one. Refuses a name that is taken."""
    with writing(group.id):
        kept = _by_name(group)
        if namesake := kept.get(name_key(rules.name)):
            if namesake.rules != rules:
                raise _name_taken(namesake.rules.name)
            return namesake
        if len(kept) >= MAX_RULE_SETS:
            raise Refusal(f"A group keeps at most {MAX_RULE_SETS} sets of rules. Delete one first.")
        db.session.add(rule_set := RuleSet(group_id=group.id, rules_text=rules_to_text(rules)))
        db.session.flush()
        return rule_set


def add_under_free_name(group: Group, rules: Rules) -> RuleSet:
    """Stores a rule set, adding a number to its name if different rules already have the name."""
    with writing(group.id):
        kept = _by_name(group)
        for name in _numbered(rules.name):
            namesake = kept.get(name_key(name))
            if namesake is None or namesake.rules == renamed(rules, name):
                break
        return add_rule_set(group, renamed(rules, name))


def change_rule_set(group: Group, rule_set_id: int, rules: Rules, seen: str) -> RuleSet:
    """Stores new rules in a rule set, and in the upcoming club nights that use the set.

    `seen` is the `stamp` of the set when editing began. Raises Overtaken if it has changed since.
    """
    with writing(group.id):
        if (rule_set := find_rule_set(group, rule_set_id)) is None:
            raise Overtaken(None)
        if rule_set.rules == rules:
            return rule_set
        if stamp(rule_set.rules) != seen:
            raise Overtaken(rule_set.rules)
        name = name_key(rules.name)
        if name != name_key(rule_set.rules.name) and name in _by_name(group):
            raise _name_taken(rules.name)
        for night in nights_to_come(group, rule_set.rules):
            night.rules_text = rules_to_text(rules)
            night.version += 1
        rule_set.rules_text = rules_to_text(rules)
        return rule_set


def nights_to_come(group: Group, rules: Rules) -> list[Night]:
    """Returns the club nights with these rules that are upcoming, or have not started a game."""
    # The clock is UTC, which is a day ahead on an American evening.
    recent = Night.held_on >= now().date() - timedelta(days=1)
    started = select(NightTable.night_id).where(NightTable.night_id == Night.id).exists()
    query = select(Night).where(Night.group_id == group.id, recent | ~started)
    nights = db.session.scalars(query.order_by(Night.held_on, Night.created_at))
    return [night for night in nights if night.rules == rules]


def delete_rule_set(group: Group, rule_set_id: int, seen: str) -> None:
    """Deletes a rule set. Raises Overtaken if the set's current `stamp` differs from `seen`."""
    with writing(group.id):
        if rule_set := find_rule_set(group, rule_set_id):
            if stamp(rule_set.rules) != seen:
                raise Overtaken(rule_set.rules)
            db.session.delete(rule_set)
            # SQLite reuses the id, so the next new set would be mistaken for the last choice.
            if group.last_choice.get("rules") == f"set-{rule_set_id}":
                group.last_choice = {}
