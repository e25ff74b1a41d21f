"""Positions laid out by hand, random rule sets, and a player who moves at random."""

import pytest

from scorekeeper.game.melding import WILD
from scorekeeper.game.playing import turn
from scorekeeper.game.playing.deck import MELD_RANK_OF, WILD_CARDS, Deal
from scorekeeper.game.playing.position import Book, Position, Side
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.refusal import Refusal
from tests.game.house_rules import STANDARD, house, row

DRAW, ASK = {"do": "draw"}, {"do": "ask"}
YES, NO = {"do": "answer", "yes": True}, {"do": "answer", "yes": False}
TWO_AND_TWO = ("4 4 4 4 4 4 4", "5 5 5 5 5 5 5", "6 6 6 6 6 6 2", "7 7 7 7 7 7 2")


def cards(text):
    """A rank alone is a spade, and * is a joker."""
    words = text.split()
    return tuple("joker" if w == "*" else w if w[-1] in "SHDC" else f"{w}S" for w in words)


def lay(text, rank=None, **more):
    laid = cards(text)
    natural = next((MELD_RANK_OF[card] for card in laid if card not in WILD_CARDS), WILD)
    return {"rank": rank or natural, "cards": list(laid), **more}


def meld(*lays, do="meld"):
    return {"do": do, "melds": [lay(each) if isinstance(each, str) else each for each in lays]}


def take(*lays):
    return meld(*lays, do="take")


def discard(text):
    return {"do": "discard", "card": cards(text)[0]}


def table(
    hand, *, rules=STANDARD, melds=(), books=(), foot="9 9 10", pile="8", stock="J " * 60, **more
):
    """Seat 0 of four to play, having drawn. With no `foot`, it is in its last pile."""
    seats, sides = more.pop("seating", (4, 2))
    number, totals = more.pop("number", 1), more.pop("totals", (0,) * sides)
    minimum = rules.minimum.needed(number, 0)
    own = Side(
        minimum,
        totals[0],
        {lay(text)["rank"]: cards(text) for text in melds},
        tuple(Book(lay(text)["rank"], cards(text)) for text in books),
    )
    return Position(
        terms=Terms(rules, seats, sides, number),
        deal=Deal((), "", ()),
        first=0,
        hands=(cards(hand), *[cards("Q 8")] * (seats - 1)),
        waiting=((cards(foot),) if foot else (), *[()] * (seats - 1)),
        sides=(own, *(Side(minimum, total, {}) for total in totals[1:])),
        stock=cards(stock),
        pile=cards(pile),
        player=0,
        drawn=True,
    )._replace(**more)


def play(position, *moves):
    for move in moves:
        position = turn.after(position, position.turn, move)
    return position


def refusal(position, move, seat=None):
    with pytest.raises(Refusal) as refused:
        turn.after(position, position.turn if seat is None else seat, move)
    return refused.value.cause


SEATINGS = [(n, sides) for n in range(2, 9) for sides in range(2, 7) if n % sides == 0]


def random_rules(chance):
    """A built-in set with every rule that the engine plays chosen afresh."""
    pick, base = chance.choice, chance.choice(PRESETS)
    flag = [None, True, False]
    play = {
        "hand": pick([1, 5, 11, 13]),
        "knee": pick([None, 0, 0, 3]),
        "foot": pick([None, 2, 11, 13]),
        "hand_by_players": pick([None, {"2": 15, "4": 9}]),
        "foot_by_players": pick([None, {"3": 2, "4": 12, "6": 7}]),
        "decks": pick(["players", "players+1", None]),
        "decks_by_players": pick([None, {"2": 2, "4": 6}]),
        "draw": pick([None, 1, 2, [2, 5]]),
        "max_wilds": pick([None, 0, 1, 2, 3, 4, 9]),
        "wild_ratio": pick([None, "twice", "more", "equal", "pair", "any"]),
        "pickup": pick([None, 0, 1, 3, 7, "all"]),
    }
    if chance.random() < 0.1:
        play |= {"hand": 13, "knee": 0, "foot": 0, "foot_by_players": None}
    keys = ("books_grow", "pickup_before_meld", "red_three_blocks", "foot_waits", "ask_partner")
    play |= {key: pick(flag) for key in (*keys, "pickup_onto_meld")}
    needs = [{}, {"books": 2}, {"clean": 1, "dirty": 1}, {"clean": 1}, {"clean": 2, "dirty": 2}]
    if preset(base).line("wild"):
        needs.append({"wild": 1})
    minimum = pick([{"by_round": [0, 90]}, {"by_round": [50, 150]}, {"by_round": [400]}])
    minimum = pick([minimum, {"by_score": [{"points": 15}, {"from": 1000, "points": 120}]}])
    threes = row("threes", "book", 1000, threes=pick(["black", "any"]), points_if_out=2000)
    own_rows = pick([[], [], [threes]])
    extra = {"needs": {"books": 3}, "kinds": pick([None, ["clean"], ["dirty"]]), "points": 500}
    return house(
        *own_rows,
        base=base,
        play=play,
        minimum=minimum | {"books_count": pick(flag)},
        going_out={
            "books": pick(needs),
            "books_by_players": pick([None, {"2": {"books": 1}}]),
            "clean_counts_as_dirty": pick(flag),
            "needs_discard": pick(flag),
            "black_threes": None if own_rows else pick([None, True]),
        },
        scoring={
            "cards_in_books": pick(flag),
            "leftovers_if_out": pick(flag),
            "melded_black3": pick([None, 0, 5, 35]),
            "melded_red3": pick([None, 0, 5]),
            "books_extra": pick([None, extra]),
        },
        end={"rounds": 2, "tie": pick(["stands", "extra-round", "one-extra-round"])},
    )


def _random_lay(chance, view, rank):
    naturals = [card for card in view["hand"] if MELD_RANK_OF[card] == rank != WILD]
    wilds = [card for card in view["hand"] if card in WILD_CARDS]
    laid = naturals[: chance.choice([1, 2, 3, 7, 7])] + wilds[: chance.choice([0, 0, 1, 2, 3])]
    return {"rank": rank, "cards": laid, "book": chance.random() < 0.1}


def random_moves(chance, view):
    """Moves to try in order, many illegal. The last ones are those that must leave a way on."""
    ranks = sorted({MELD_RANK_OF[card] for card in view["hand"]})
    own = view["sides"][view["seats"][view["seat"]]["side"]]["melds"]
    tries = [ASK] * (chance.random() < 0.5)
    for _ in range(6):
        some = chance.sample(ranks, min(chance.choice([1, 1, 2, 3]), len(ranks)))
        lays = [_random_lay(chance, view, rank) for rank in some]
        if view["phase"] == "play":
            tries.append(meld(*lays))
            tries += [meld(_random_lay(chance, view, chance.choice([*own])))] if own else []
        elif view["top"]:
            tries.append(take(_random_lay(chance, view, MELD_RANK_OF[view["top"]]), *lays[1:]))
    chance.shuffle(tries)
    card = chance.choice(view["hand"] or ["joker"])
    return [*tries, chance.choice([YES, NO]), DRAW, {"do": "discard", "card": card}]
