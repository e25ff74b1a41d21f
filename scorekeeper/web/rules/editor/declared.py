"""Builds form fields from the rules' `Declaration`s. See game/rules/declarations.py."""

from scorekeeper.game.editing.customs import ratio_with_room_for
from scorekeeper.game.rulebook.wording import fill_placeholders
from scorekeeper.game.rules.declarations import (
    Choice,
    ChoiceOrNumber,
    Declaration,
    Number,
    Tick,
    YesNo,
)
from scorekeeper.game.rules.rule_set import DECLARED
from scorekeeper.limits import MAX_COUNT
from scorekeeper.web.rules.editor.answers import Answer, Asking

UNSAID = {"unsaid": "Leave it unsaid"}
_YES_OR_NO = {"yes": True, "no": False, "unsaid": None}


def declared_rules(ask: Asking) -> None:
    """Adds a box for each rule in `DECLARED`, and copies its answer into the draft rules.

    Call this last, because other questions replace whole sections of the draft.
    """
    # Within each panel, the rules of the "play" section come first.
    for rule in sorted(DECLARED.values(), key=lambda rule: rule.section != "play"):
        section = ask.data.setdefault(rule.section, {})
        if not rule.asked_if(ask.rules):
            section[rule.key] = rule.stated_in(ask.rules)
        elif asked := _ask(ask, rule):
            answer, section[rule.key] = asked
            ask.panels.setdefault(rule.topic, []).append((answer.field, rule))
    _make_room_for_wilds(ask)


def _ask(ask: Asking, rule: Declaration) -> tuple[Answer, object] | None:
    """Adds a rule's box, and returns it with the new value. None if the rule has no box here."""
    key, now = rule.key, rule.stated_in(ask.rules)
    question = fill_placeholders(ask.rules, rule.question or rule.label)
    match rule:
        case YesNo():
            shown = next(word for word, means in _YES_OR_NO.items() if means is now)
            answer = ask.menu(key, question, {"yes": "Yes", "no": "No", **UNSAID}, shown)
            return answer, _YES_OR_NO[answer.value]
        case Tick(usual=usual):
            answer = ask.tick(f"no-{key}" if usual else key, question, now == (not usual))
            ticked = not usual if answer.value else None
            return answer, ticked if answer.changed else now
        case Number(least=least, most=most):
            answer = ask.number(key, question, now, least, most)
            return answer, answer.value
        case ChoiceOrNumber(answers=answers, how_many=how_many, least=least):
            given = now if isinstance(now, int) else None
            shown = (now or "unsaid") if given is None else "number"
            answer = ask.choice(key, question, {**answers, **UNSAID}, shown)
            number = ask.number(f"{key}-number", how_many, given, least, MAX_COUNT)
            return answer, number.needed() if answer.value == "number" else _word(answer)
        case Choice(answers=answers, usual=None):
            answer = ask.menu(key, question, {**answers, **UNSAID}, now or "unsaid")
            return answer, _word(answer)
        case Choice(answers=answers):
            answer = ask.choice(key, question, answers, rule.value_in(ask.rules))
            return answer, answer.value if answer.changed else now
    return None


def _word(answer: Answer) -> str | None:
    return None if answer.value == "unsaid" else str(answer.value)


def _make_room_for_wilds(ask: Asking) -> None:
    """Loosens `wild_ratio` if the user changed `max_wilds` to more than the ratio allows."""
    before, play = ask.rules.play, ask.data["play"]
    if (ratio := before.wild_ratio) is None or play["wild_ratio"] != ratio:
        return
    if play["max_wilds"] != before.max_wilds:
        play["wild_ratio"] = ratio_with_room_for(play["max_wilds"] or 0, ratio)
