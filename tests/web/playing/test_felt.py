"""What the felt shows: the steps of each turn, the points so far, and a round's end."""

import re
from collections import Counter, defaultdict

import pytest

from scorekeeper.store.playing.replays import game_at
from scorekeeper.web.playing.narration import advice
from scorekeeper.web.playing.screen import Screen
from scorekeeper.web.playing.steps import book_place, meld_place, steps_of
from tests.fixtures.tables import Player, deal, new_table
from tests.fixtures.taps import Finger
from tests.game.playing.test_whole_games import play_mixed_game

KINGS = "KH KS KD KC KH KS KD QH QS QD 2S 5H 9D"


def seated(app, group, hand=KINGS, others=("standard",) * 3, **cards):
    return Player(app, new_table(group, others, prepared=[deal(hand, **cards)]))


def screen_of(player, seat=0):
    return Screen(player.table, game_at(player.table), seat)


def flights(screen):
    return [(step.kind, [tuple(each) for each in flights]) for step, flights in screen.steps]


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.sweep) for seed in range(2, 40))]
)
def test_the_steps_carry_every_card_to_where_it_lies(seed):
    for position in play_mixed_game(seed).rounds:
        held = [len(piles[0]) for piles in position.deal.piles]
        places = defaultdict(Counter)
        for step in steps_of(position):
            held[step.seat] += step.unseen - (step.kind == "three")
            if step.kind in ("lay", "discard"):
                held[step.seat] -= len(step.cards)
            if step.kind in ("lay", "take"):
                places[step.place].update(step.cards)
        assert held == [len(hand) for hand in position.hands]
        really = {}
        for index, side in enumerate(position.sides):
            really |= {meld_place(index, r): Counter(cards) for r, cards in side.melds.items()}
            really |= {book_place(index, n): Counter(b.cards) for n, b in enumerate(side.books)}
        assert places == really


def test_a_player_s_cards_fly_from_their_hand_and_others_see_them_come_from_the_seat(app, group):
    me = seated(app, group)
    me.tap("draw")
    me.tap("meld", K=7)
    me.tap("discard", **{"9": 1})
    kings, book = KINGS.split()[:7], "side-0-book-0"
    for seat, hand, king, nine in ((0, "hand", "stack-K", "stack-9"), (None, *["seat-0"] * 3)):
        draw, lay, closing, discard = flights(screen_of(me, seat))
        assert draw == ("draw", [(None, "stock", hand)] * 2)
        assert sorted(lay[1]) == sorted((card, king, book) for card in kings)
        assert closing[0] == "book"
        assert discard == ("discard", [("9D", nine, "pile")])


@pytest.mark.parametrize(
    ("stock", "offered", "got"),
    [
        (("AS",), "1 card", "an ace"),
        (("3H", "AS", "JS"), "2 cards", "an ace and a jack, and laid a red three"),
    ],
)
def test_the_end_of_the_stock_gives_only_the_cards_that_it_had(app, group, stock, offered, got):
    me = seated(app, group, stock=stock)
    assert f"Draw {offered}." in me.page()
    me.tap("draw")
    assert f"You got {got}." in me.page()


def test_advice_tells_a_lay_on_a_book_from_the_lay_that_finished_it():
    lays = [{"rank": "9", "cards": ["9H"] * 3}, {"rank": "9", "cards": ["9S"], "book": True}]
    said = advice({"do": "meld", "melds": lays})
    assert said == "Meld 3 nines and a nine on the finished nines."


def test_picking_up_the_foot_is_announced(app, group):
    me = seated(app, group, "KH KS KD KC KH", stock=("KS", "KD", *["3C"] * 40))
    me.tap("draw")
    me.tap("meld", K=7)
    assert "You picked up your foot." in me.page()


def test_cards_that_are_only_set_out_score_nothing_and_leave_the_minimum_showing(app, group):
    me = Finger(app, new_table(group, prepared=[deal(KINGS, stock=("3H", *["3C"] * 40))]))
    me.look()
    me.press("[value=draw]")
    me.choose({"Q": 3})
    me.press("[value=meld]")
    assert me.has("#meld-Q.set-out")
    assert me.text("#lacks-0") == "Needs 50 to meld"
    assert me.text("#score-0 b") == "−100"


def test_the_points_so_far_count_what_is_on_the_table_and_nothing_in_a_hand(app, group):
    me = seated(app, group, stock=("3H", *["3C"] * 40))
    me.tap("draw")
    # A red three counts against a side until it has melded.
    assert [side["points"] for side in screen_of(me).sides] == [-100, 0]
    me.tap("meld", K=7, Q=3)
    # A clean book, a red three, and ten cards of 10.
    assert [side["points"] for side in screen_of(me).sides] == [500 + 100 + 100, 0]
    assert "<b>700</b>" in me.page()
    assert "Needs <bdi>1 clean and 2 dirty books</bdi>" in me.page()


def test_a_spare_clean_book_counts_toward_the_dirty_ones_that_are_needed(app, group):
    me = seated(app, group, "KH " * 7 + "QH " * 7 + "JH " * 7 + "9D")
    me.tap("draw")
    me.tap("meld", K=7, Q=7, J=7)
    # Going out takes two clean books and two dirty, and the third clean one counts as dirty.
    assert "Needs <bdi>1 dirty book</bdi>" in me.page()


def test_every_turn_since_the_player_s_own_is_shown(app, group):
    me = seated(app, group)
    for _ in range(2):
        me.tap("draw")
        me.tap("discard", black3=1)
        while game_at(me.table).position.turn:
            me.page()
    names = screen_of(me).names[1:]
    assert re.findall(r'class="brief"[^>]*><b><bdi>(\w+)', me.page()) == names
    me.tap("draw")
    assert re.findall(r'class="brief"[^>]*><b><bdi>(\w+)', me.page()) == names


def test_a_round_s_end_draws_each_card_of_a_book_and_each_red_three(app, group):
    me = seated(app, group, stock=("3H", "3D", "3C", "3C"))
    me.tap("draw")
    me.tap("meld", K=6, **{"2": 1})
    me.tap("discard", black3=1)
    me.page()
    spreads = re.findall(r'class="spread .*?aria-label="(.*?)">(.*?)</span>', me.page(), re.S)
    assert [(said, cards.count("<svg")) for said, cards in spreads] == [
        ("A book of 7 kings, 1 of them wild", 7),
        ("2 red threes", 2),
    ]
