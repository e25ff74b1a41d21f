"""Any rule set that the format allows, odd corners included."""

from hypothesis import strategies as st

from scorekeeper.game.rules import BUILT_IN_KEYS, RANKS, Rules
from scorekeeper.game.rules.declarations import ByPlayers, Choice, ChoiceOrNumber, Custom, Number
from scorekeeper.game.rules.rule_set import DECLARED

WORDS = st.sampled_from(
    ["Clean books", "Red canastas", "Black", "7s", "50", "A", '<i>"Gran\'s" & co', "ספרים", "本"]
)
POINTS = st.sampled_from([-999_999, -100, 0, 5, 100, 1500, 999_999])
WORTH = st.sampled_from([0, 5, 10, 20, 500])
COUNT = st.sampled_from([0, 1, 2, 7])
KINDS = st.sampled_from(["book", "red3", "out", "count", "flag"])


def by_round(values):
    return values | st.lists(values, min_size=2, max_size=6)


def by_players(values):
    return st.dictionaries(st.sampled_from(["2", "5", "8"]), values, max_size=2)


def some_of(**parts):
    return st.fixed_dictionaries({}, optional=parts)


def values_of(declared):
    """Values that a declared rule can have, from each branch of its kind."""
    match declared:
        case Number(least=least, most=most):
            return sorted({least, *(n for n in (1, 2, 7) if least <= n <= most)})
        case ChoiceOrNumber(answers=answers, least=least):
            return [*(word for word in answers if word != "number"), *sorted({least, 1, 2, 7})]
        case Choice(answers=answers):
            return list(answers)
        case ByPlayers():
            return [{}, {"2": 1}, {"5": 9, "8": 4}]
    return [True, False]


def section(name, **custom):
    """Some of a section's declared rules, and some of the others that are given here."""
    declared = {
        rule.key: st.sampled_from(values_of(rule))
        for rule in DECLARED.values()
        if rule.section == name and not isinstance(rule, Custom)
    }
    return some_of(**declared, **custom)


@st.composite
def any_rules(draw):
    names = st.sampled_from([*BUILT_IN_KEYS, "run", "_x", "1", "é-2"])
    keys = draw(st.lists(names, unique=True, max_size=8))
    needs = st.dictionaries(st.sampled_from([*keys, "books", "melded"]), COUNT, max_size=3)
    extra = st.fixed_dictionaries({"at": st.integers(1, 9), "points": POINTS})
    lines = [
        {"key": key, "label": draw(WORDS), "kind": draw(KINDS), "points": draw(by_round(POINTS))}
        | draw(some_of(extra=extra, against_unless=needs, at_deal=st.booleans()))
        | draw(some_of(points_if_out=by_round(POINTS)))
        for key in keys
    ]
    for line in lines[:1]:
        if line["kind"] == "book" and line["key"] not in BUILT_IN_KEYS:
            line["threes"] = draw(st.sampled_from(["black", "any"]))
    going_out = section(
        "going_out", books=by_round(needs), books_by_players=by_players(by_round(needs))
    )
    together = {"needs": needs.filter(lambda each: any(each.values())), "points": POINTS}
    extras = st.fixed_dictionaries(together)
    if books := [line["key"] for line in lines if line["kind"] == "book"]:
        in_all = needs.map(lambda each: each | {"books": 7})
        kinds = st.lists(st.sampled_from(books), min_size=1, unique=True)
        extras |= st.fixed_dictionaries({"needs": in_all, "kinds": kinds, "points": POINTS})
    scoring = section("scoring", books_extra=extras)
    starts = sorted(draw(st.sets(POINTS, min_size=1, max_size=4)))
    steps = [{"from": start, "points": draw(WORTH | WORDS)} for start in starts]
    if draw(st.booleans()):
        del steps[0]["from"]
    minimums = [{"by_score": steps}, {"by_round": draw(by_round(WORTH | WORDS))}]
    ends = [{"rounds": 1}, {"rounds": 4}, {"rounds": 50}, {"target": 5000}]
    notes = st.sampled_from(["", "One.\n\n</textarea> two."])
    play = draw(section("play", draw=by_round(st.integers(1, 6)), notes=notes))
    going_out = draw(going_out)
    # The format refuses these two pairs of rules.
    if play.get("foot") == 0:
        play.pop("foot_by_players", None)
    if any("threes" in line for line in lines):
        going_out.pop("black_threes", None)
    return Rules.model_validate(
        {
            "format": 1,
            "name": draw(WORDS),
            "cards": {rank: draw(WORTH) for rank in RANKS},
            "lines": lines,
            "minimum": draw(st.sampled_from(minimums)) | draw(section("minimum")),
            "going_out": going_out,
            "scoring": draw(scoring),
            "end": draw(st.sampled_from(ends)) | draw(section("end")),
            "play": play,
        }
    )
