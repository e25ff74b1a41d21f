"""Any rule set that the format allows, odd corners included."""

from hypothesis import strategies as st

from scorekeeper.game.rules import BUILT_IN_KEYS, RANKS, Rules

WORDS = st.sampled_from(
    ["Clean books", "Red canastas", "Black", "7s", "50", "A", '<i>"Gran\'s" & co', "ספרים", "本"]
)
POINTS = st.sampled_from([-999_999, -100, 0, 5, 100, 1500, 999_999])
WORTH = st.sampled_from([0, 5, 10, 20, 500])
COUNT = st.sampled_from([0, 1, 2, 7])
KINDS = st.sampled_from(["book", "red3", "out", "count", "flag"])


def by_round(values):
    return values | st.lists(values, min_size=2, max_size=6)


def some_of(**parts):
    return st.fixed_dictionaries({}, optional=parts)


@st.composite
def any_rules(draw):
    names = st.sampled_from([*BUILT_IN_KEYS, "run", "_x", "1", "é-2"])
    keys = draw(st.lists(names, unique=True, max_size=8))
    needs = st.dictionaries(st.sampled_from([*keys, "books", "melded"]), COUNT, max_size=3)
    extra = st.fixed_dictionaries({"at": st.integers(1, 9), "points": POINTS})
    lines = [
        {"key": key, "label": draw(WORDS), "kind": draw(KINDS), "points": draw(by_round(POINTS))}
        | draw(some_of(extra=extra, against_unless=needs, at_deal=st.booleans()))
        for key in keys
    ]
    starts = sorted(draw(st.sets(POINTS, min_size=1, max_size=4)))
    steps = [{"from": start, "points": draw(WORTH | WORDS)} for start in starts]
    if draw(st.booleans()):
        del steps[0]["from"]
    minimums = [{"by_score": steps}, {"by_round": draw(by_round(WORTH | WORDS))}]
    ends = [{"rounds": 1}, {"rounds": 4}, {"rounds": 50}, {"target": 5000}]
    play = some_of(
        hand=COUNT,
        knee=COUNT,
        foot=COUNT,
        decks=st.sampled_from([1, 6, "players", "players+1"]),
        draw=by_round(st.integers(1, 6)),
        max_wilds=COUNT,
        books_grow=st.booleans(),
        pickup=COUNT | st.just("all"),
        red_three_blocks=st.booleans(),
        ask_partner=st.booleans(),
        notes=st.sampled_from(["", "One.\n\n</textarea> two."]),
    )
    return Rules.model_validate(
        {
            "format": 1,
            "name": draw(WORDS),
            "cards": {rank: draw(WORTH) for rank in RANKS},
            "lines": lines,
            "minimum": draw(st.sampled_from(minimums)),
            "going_out": draw(some_of(books=by_round(needs), clean_counts_as_dirty=st.booleans())),
            "end": draw(st.sampled_from(ends))
            | {"tie": draw(st.sampled_from(["stands", "extra-round"]))},
            "play": draw(play),
        }
    )
