"""Whatever the engine allows, or Hint advises, can be done with the buttons on the page.

Legal moves are found by trying made-up ones on the engine, with none of the table's own code.
"""

import json
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import zip_longest
from random import Random

import pytest

from scorekeeper.game.computer.levels import choose
from scorekeeper.game.playing import drafts
from scorekeeper.game.playing.deck import MELD_RANK_OF, WILD_CARDS
from scorekeeper.game.playing.game import Setup, replay
from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.refusal import Refusal
from scorekeeper.web.playing import controls
from tests.fixtures.tables import new_table
from tests.fixtures.taps import Finger, outcome
from tests.game.house_rules import house
from tests.game.playing.tables import ASK, DRAW, NO, YES, random_rules

GROWING = house(play={"books_grow": True, "pickup": 1, "hand": 15, "foot": 5})
RARE = house(
    play={"books_grow": True, "pickup_onto_meld": True, "pickup": 3, "foot": 20, "decks": 8},
    going_out={"books": {"books": 1}, "black_threes": True},
)


def made_up_lays(chance, position):
    """Deals some of the hand, or all of it, onto melds and books at random."""
    hand, side = [*position.hands[0]], position.side
    chance.shuffle(hand)
    held = Counter(MELD_RANK_OF[card] for card in hand)
    on_table = [*side.melds, *(book.rank for book in side.books)]
    likely = [rank for rank in held if held[rank] > 1 or rank in on_table]
    ranks = chance.sample(likely, min(chance.choice([1, 1, 2, 3, 9]), len(likely)))
    ranks += chance.sample(on_table, min(chance.choice([0, 0, 1, 2]), len(on_table)))
    if not position.drawn:
        ranks.insert(0, MELD_RANK_OF[position.pile[-1]])
    lays = []
    for rank in ranks:
        naturals = [card for card in hand if MELD_RANK_OF[card] == rank]
        cards = naturals[: chance.choice([0, 1, 2, 3, 7, 99, 99, 99])]
        wilds = [card for card in hand if card in WILD_CARDS and card not in cards]
        cards += wilds[: chance.choice([0, 0, 0, 1, 1, 2, 3, 5])]
        for card in cards:
            hand.remove(card)
        if cards or not (lays or position.drawn):
            grows = position.terms.books_grow and rank in position.terms.ranks
            onto_book = grows and chance.random() < 0.3
            lays.append({"rank": rank, "cards": cards, "book": onto_book})
    return lays


def legal_moves(chance, game):
    """Yields moves that the engine allows, each with the game after it."""
    position = game.position
    tries = [DRAW, ASK, YES, NO, *({"do": "discard", "card": c} for c in position.hands[0])]
    if position.drawn or position.pile:
        do = "meld" if position.drawn else "take"
        tries += [{"do": do, "melds": made_up_lays(chance, position)} for _ in range(40)]
    tries.append(choose("standard", game.view(0), game.setup.rules).move)
    for move in tries:
        with suppress(Refusal):
            after = game.after(0, move)
            # The engine's record of a take leaves out a card of the pair that didn't fit.
            yield after.moves[-1], after


def kind_of(position, move, after):
    """Returns a move's broad sort and its kinds of lay, by which rare moves are picked out."""
    lays = {
        (
            "book" if lay.get("book") else "open" if lay["rank"] in position.side.melds else "new",
            lay["rank"] if lay["rank"] in ("wild", "3") else "",
            not WILD_CARDS.isdisjoint(lay["cards"]),
            not WILD_CARDS.issuperset(lay["cards"]),
            # Cards for a book that could as well go on a meld are a kind of their own.
            "book" in lay and (len(lay["cards"]) > 2 or lay["rank"] in position.side.melds),
        )
        for lay in move.get("melds", ())
    }
    left = 0 if after.rounds else min(len(after.position.hands[0]), 2)
    sort = move["do"], position.phase, position.side.has_melded, left, len(lays) > 1
    has_threes = any(lay[1] == "3" for lay in lays)
    return (*sort, has_threes, max((lay[-1] for lay in lays), default=False)), tuple(sorted(lays))


def met_in_a_round(chance, game):
    """Plays a round, and yields the first seat's legal moves with the game before and after."""
    while not game.rounds and len(game.moves) < 400:
        seat = game.position.turn
        after = game.after(seat, choose("standard", game.view(seat), game.setup.rules).move)
        if seat == 0:
            moves = [*legal_moves(chance, game)]
            yield from ((game, move, result) for move, result in moves)
            if chance.random() < 0.15:
                after = chance.choice(moves)[1]
        game = after


def cases(rules, seed, deals):
    """Returns one legal move of each kind that was met, taking the broad sorts of move in turn."""
    chance, sorts = Random(seed), defaultdict(dict)
    for number in range(deals):
        start = replay(Setup(rules, 4, 2, f"{seed}/{number}"))
        for game, move, after in met_in_a_round(chance, start):
            sort, lays = kind_of(game.position, move, after)
            sorts[sort][lays] = game, move, after
    shuffled = [chance.sample([*each.values()], len(each)) for each in sorts.values()]
    chance.shuffle(shuffled)
    return [case for each in zip_longest(*shuffled) for case in each if case]


def check(app, group, rules, *, seed=0, deals=6, most=40):
    """Taps out up to `most` kinds of move, and Hint's advice at some. Returns the moves."""
    finger, found = Finger(app, new_table(group, rules=rules)), cases(rules, seed, deals)[:most]
    for number, (game, move, after) in enumerate(found):
        finger.show(game)
        finger.make(move)
        assert outcome(finger.game) == outcome(after), move
        if number % 10 == 0:
            check_hint(finger, game)
    return [move for _, move, _ in found]


def check_hint(finger, game):
    """Each choice of a hint is played by its own button, and can also be tapped out."""
    finger.show(game)
    finger.press("#hint")
    offers = [each["value"] for each in finger.shown.select(".hint [name=move]")]
    assert offers
    for offer in offers:
        wanted = outcome(game.after(0, json.loads(offer)))
        finger.show(game)
        finger.press("#hint")
        finger.press(f"[name=move][value='{offer}']")
        assert outcome(finger.game) == wanted
        finger.show(game)
        finger.make(game.after(0, json.loads(offer)).moves[-1])
        assert outcome(finger.game) == wanted, offer


@pytest.mark.parametrize("rules", [preset("standard"), GROWING, random_rules(Random(1))])
def test_a_sample_of_legal_moves_can_be_tapped(app, group, rules):
    assert len(check(app, group, rules, deals=1, most=6)) == 6


@pytest.mark.sweep
@pytest.mark.parametrize("name", PRESETS)
def test_every_kind_of_legal_move_can_be_tapped_by_the_built_in_rules(app, group, name):
    assert len(check(app, group, preset(name), most=60)) > 30


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(24))
def test_every_kind_of_legal_move_can_be_tapped_by_odd_house_rules(app, group, seed):
    assert check(app, group, random_rules(Random(seed)), seed=seed)


@pytest.mark.sweep
def test_black_threes_and_a_pile_taken_onto_a_book_are_among_the_moves_tapped(app, group):
    found = check(app, group, RARE, deals=40, most=60)
    assert any(move["do"] == "take" and "book" in move["melds"][0] for move in found)
    assert any(lay["rank"] == "3" for move in found for lay in move.get("melds", ()))


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("module", "name", "fault"),
    [
        (controls, "_ASK", {"do": "answer", "yes": True}),
        (drafts, "_lay", lambda cards, place: {"rank": place.rank, "cards": [*cards]}),
        (drafts.Draft, "short_by", 0),
    ],
    ids=["no button to ask", "books take no cards", "first melds can't be set out"],
)
def test_the_check_fails_on_a_faulty_table(app, group, monkeypatch, module, name, fault):
    monkeypatch.setattr(module, name, fault)
    with pytest.raises(AssertionError, match=r"no button|is refused|'melds'"):
        check(app, group, RARE, deals=40, most=60)
