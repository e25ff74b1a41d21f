"""The engine judges every example that "How to play" shows."""

from random import Random

import pytest

from scorekeeper.game.playing.deck import RED_THREES
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.game.rulebook.chapters import chapters
from scorekeeper.game.rulebook.examples import Count
from scorekeeper.game.rulebook.pictures import EXAMPLES, pictures
from scorekeeper.game.rulebook.questions import questions
from scorekeeper.game.scoring import score_items
from scorekeeper.refusal import Refusal
from tests.game.house_rules import house
from tests.game.playing.tables import DRAW, discard, meld, play, random_rules, table, take
from tests.printing.rule_sets import EVERY_SET

SETS = EVERY_SET | {f"random {seed}": random_rules(Random(seed)) for seed in range(150)}
# What the engine's refusal must say, by words in the example.
REASONS = {
    "A run": "one rank",
    "A pair is": "three cards",
    "too many": "wild",
    "No wild cards": "wild",
    "eighth": "closed",
    "before you draw": "Draw",
    "Even a pair": "Nobody may take",
    "must be natural": "you need two",
    "short of": "must be worth",
    "take no wild": "no wild",
    "not wild": "three",
    "never make": "can’t be melded",
    "only as you go out": "only as you go out",
    "keep two": "Keep a card",
    "short.": "Going out takes",
    "haven’t asked": "Ask your partner",
}


def words(cards):
    return " ".join(cards).replace("joker", "*")


def played(rules, example):
    laid = [card for lay in example.lays for card in lay if card not in example.draws]
    kept = ("5C", "6C", "7C") if example.keeps is None else example.keeps
    position = table(
        words([*laid, *example.discards, *kept]),
        rules=rules,
        melds=() if example.first_meld else ("4 4 4", *map(words, example.melds)),
        books=map(words, example.books),
        foot="" if example.last_pile else "9 9 10",
        pile=f"5 {example.top or 'A'}",
        stock=words(example.draws) + " J" * 30,
        drawn=example.drawn and not (example.top or example.draws),
        asked=example.asked,
        answer=example.asked or None,
    )
    moves = [DRAW] * bool(example.draws)
    if example.top and not laid:
        moves.append(take({"rank": example.top[:-1], "cards": []}))
    elif laid:
        moves.append((take if example.top else meld)(*map(words, example.lays)))
    return play(position, *moves, *map(discard, example.discards))


def counted(rules, example):
    heap = example.book or example.melded
    where = "books" if len(heap) == 7 else "melds"
    position = table(
        words(example.left), rules=rules, foot="", **{where: [words(heap)] * bool(heap)}
    )
    position = position._replace(hands=(position.hands[0], (), (), ()))
    items = score_items(rules, position.tallies()[0], 1)
    return sum(item.points for item in items if not example.book or item.part == "lines")


@pytest.mark.parametrize("topic", EXAMPLES)
def test_the_engine_agrees_with_every_example(topic):
    for name, rules in SETS.items():
        if topic not in [chapter.topic for chapter in chapters(rules)]:
            continue
        for example in EXAMPLES[topic](Terms(rules, 4, 2, 1)):
            about = name, example
            if isinstance(example, Count):
                assert (counted(rules, example) == example.points) == example.right, about
            elif example.right:
                after = played(rules, example)
                assert (after.ended == "out") == (topic == "going out"), about
                assert bool(example.picks_up) == (after.hands[0] == ("9S", "9S", "10S")), about
                assert after.sides[0].red_threes == len(RED_THREES & {*example.draws}), about
            elif "from your hand" in example.says:
                assert not played(rules, example).ended, about
            else:
                with pytest.raises(Refusal) as refused:
                    played(rules, example)
                reason = next(why for said, why in REASONS.items() if said in example.says)
                assert reason in refused.value.cause, about


@pytest.mark.parametrize("name", PRESETS)
def test_every_step_with_cards_has_a_right_and_a_wrong_picture(name):
    for chapter in chapters(preset(name))[:-1]:
        assert {each.right for each in pictures(preset(name), chapter.topic)} == {True, False}


def test_no_example_rests_on_a_rule_that_is_left_unsaid():
    silent = house(play={"max_wilds": None, "wild_ratio": None, "pickup": None, "books_grow": None})
    said = " ".join(each.says for topic in ("melds", "turn") for each in pictures(silent, topic))
    assert not any(word in said for word in ("wild", "pile", "finished"))
    assert "don’t say" in dict(questions(silent))["May I add to a finished book?"]


@pytest.mark.parametrize(
    ("rules", "question", "answer"),
    [
        (preset("standard"), "How many wilds", "Up to two"),
        (preset("basic"), "How many wilds", "Up to three"),
        (preset("standard"), "wilds alone", "Yes. Seven of them earn 1,500."),
        (preset("basic"), "wilds alone", "No."),
        (house(play={"books_grow": True}), "add to a finished", "Yes."),
        (house(play={"pickup": 0}), "take the discard pile", "No."),
        (house(play={"pickup_before_meld": False}), "for our first meld", "No."),
        (house(play={"ask_partner": False}), "ask my partner", "No."),
        (house(going_out={"needs_discard": True}), "Must I discard", "Yes."),
        (house(scoring={"cards_in_books": False}), "as well as its bonus", "No."),
    ],
)
def test_questions_get_this_tables_answers(rules, question, answer):
    assert next(said for asked, said in questions(rules) if question in asked).startswith(answer)
