"""The rulings on a turn: drawing, the pile, the foot, asking and going out."""

import pytest

from scorekeeper.game.playing import turn
from scorekeeper.game.playing.deck import Deal
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.playing.view import view_of
from scorekeeper.game.presets import preset
from scorekeeper.game.scoring import round_points
from tests.game.house_rules import STANDARD, house, row
from tests.game.playing.tables import (
    ASK,
    DRAW,
    NO,
    TWO_AND_TWO,
    YES,
    cards,
    discard,
    lay,
    meld,
    play,
    refusal,
    table,
    take,
)


def test_draw_tapped_twice_draws_two_cards():
    drawn = play(table("K", stock="4 5 6 7", drawn=False), DRAW)
    assert "already drawn" in refusal(drawn, DRAW)
    assert (drawn.hands[0], drawn.stock) == (cards("K 4 5"), cards("6 7"))


def test_a_turn_is_taken_in_order_and_by_its_own_seat():
    start = table("K K K", drawn=False)
    assert refusal(start, discard("K")) == "Draw or take the pile first."
    assert refusal(start, DRAW, seat=1) == "It isn’t your turn."
    assert refusal(start, YES) == "Nobody has asked to go out."
    assert play(start, DRAW, discard("K")).turn == 1


def test_a_draw_takes_what_there_is_and_a_dry_stock_scores_the_round_as_it_stands():
    last = play(table("K 5", melds=["A A A"], stock="4", drawn=False), DRAW, discard("4"))
    assert not last.ended
    over = play(last, DRAW)
    assert over.ended == "stock"
    # Three aces, less a king and a five, the foot's 30 and the partner's 20.
    assert round_points(STANDARD, over.tallies()[0], 1) == 60 - 15 - 30 - 20


def test_red_threes_are_replaced_at_the_deal_in_playing_order_and_the_upcard_stays():
    piles = ((cards("3H 4"), cards("3D 9")), (cards("3D 5"), cards("9 9")))
    start = turn.dealt(Terms(STANDARD, 2, 2, 1), Deal(piles, "3H", cards("3H K Q J")), 1, [0, 0])
    assert start.hands == (cards("4 Q"), cards("5 K"))
    assert [side.red_threes for side in start.sides] == [1, 2]
    assert (start.pile, start.turn) == (("3H",), 1)


@pytest.mark.parametrize(
    ("start", "move"),
    [
        (table("K", stock="3H 4 5", drawn=False), DRAW),
        (table("K K 4", melds=["A A A"], pile="3H K", drawn=False), take("K K")),
        (table("K", foot="3D 9"), discard("K")),
    ],
)
def test_a_red_three_is_laid_and_replaced_wherever_it_comes_from(start, move):
    after = play(start, move)
    assert after.sides[0].red_threes == 1
    assert not {"3H", "3D"} & set(after.hands[0])


def test_a_red_three_that_cant_be_replaced_is_laid_and_ends_the_round():
    over = play(table("K", stock="4 3H", drawn=False), DRAW)
    assert (over.ended, over.sides[0].red_threes) == ("stock", 1)


def test_red_threes_stay_in_the_hand_where_no_row_lays_them():
    start = table("K", rules=preset("costly-threes"), stock="3H 4", drawn=False)
    assert play(start, DRAW).hands[0] == cards("K 3H 4")


@pytest.mark.parametrize(("pickup", "left"), [(7, "4 5"), ("all", ""), (1, "4 5 6 7 8 9 10 J")])
def test_the_pile_gives_as_many_cards_as_the_rules_say(pickup, left):
    rules, pile = house(play={"pickup": pickup}), "4 5 6 7 8 9 10 J K"
    taken = play(table("K K Q", rules=rules, melds=["A A A"], pile=pile, drawn=False), take("K K"))
    assert taken.pile == cards(left)
    assert taken.sides[0].melds["K"] == cards("K K K")
    assert len(taken.hands[0]) == 1 + 8 - len(cards(left))


@pytest.mark.parametrize(
    ("hand", "pile", "move", "cause"),
    [
        ("3 3 4", "3", take("3 3"), "with a black three on top"),
        ("2 2 4", "2", take("2 2"), "with a two on top"),
        ("K 2 4", "K", take("K 2"), "need two kings"),
        ("K K 2", "K", take("K 2"), "with your pair of kings"),
        ("K K 4 4 4", "K", take("4 4 4", "K K"), "with your pair of kings"),
    ],
)
def test_the_pile_takes_a_natural_pair_melded_with_the_top_card(hand, pile, move, cause):
    assert cause in refusal(table(hand, melds=["A A A"], pile=pile, drawn=False), move)


@pytest.mark.parametrize(("size", "listed"), [(5, "K"), (5, "K K"), (6, ""), (6, "K K")])
def test_of_the_pair_a_card_that_doesnt_fit_stays_in_the_hand(size, listed):
    start = table("K K 4", melds=["K " * size], pile="K", drawn=False)
    taken = play(start, take(lay(listed, "K")))
    assert [len(book.cards) for book in taken.sides[0].books] == [7]
    assert taken.hands[0].count("KS") == size - 4
    assert len(taken.moves[-1]["melds"][0]["cards"]) == 6 - size


def test_taking_the_pile_short_of_the_minimum_is_refused_and_shows_no_buried_card():
    refusals = {
        refusal(table("K K 4", pile=f"{buried} K", drawn=False), take("K K"))
        for buried in ("K K *", "4 5 6")
    }
    assert refusals == {"Your side’s first melds must be worth 50, and these come to 30."}
    start = table("K K 4", pile="* K", drawn=False)
    assert refusal(start, take("K K *")) == refusal(
        start._replace(pile=cards("4 K")), take("K K *")
    )


def test_the_top_card_counts_toward_the_minimum_where_the_pile_may_be_taken_first():
    assert play(table("A A 4", pile="A", drawn=False), take("A A")).sides[0].has_melded
    rules = house(play={"pickup_before_meld": False})
    assert "first meld before" in refusal(
        table("A A 4", rules=rules, pile="A", drawn=False), take("A A")
    )


def test_a_red_three_on_top_is_taken_only_where_they_meld_and_dont_block():
    def start(blocks):
        threes = row("threes", "book", 1000, threes="any")
        rules = house(threes, base="costly-threes", play={"red_three_blocks": blocks})
        return table("3 3 4", rules=rules, melds=["A A A"], pile="3H", drawn=False)

    assert play(start(False), take("3 3")).sides[0].melds["3"] == cards("3 3 3H")
    assert "red three on top" in refusal(start(True), take("3 3"))


def test_melding_the_hand_out_plays_on_from_the_foot_and_cant_be_taken_back():
    start = table("K K K 4", melds=["4 4 4"])
    assert play(start, meld("K K K")).can_take_back
    after = play(start, meld("K K K", "4"))
    assert (after.hands[0], after.turn, after.phase) == (cards("9 9 10"), 0, "play")
    assert not after.can_take_back


def test_after_a_discard_the_foot_is_picked_up_at_once_or_waits_as_the_rules_say():
    after = play(table("K"), discard("K"))
    assert (after.hands[0], after.turn) == (cards("9 9 10"), 1)
    waiting = play(table("K", rules=preset("basic"), seating=(2, 2)), discard("K"))
    assert view_of(waiting, 0)["seats"][0] == {"side": 0, "hand": 0, "waiting": 1}
    assert play(waiting, DRAW, discard("Q")).hands[0] == cards("9 9 10")


@pytest.mark.parametrize("lays", [["K K K", "4"], ["K K K"]])
def test_the_foot_cant_be_melded_away_without_the_books(lays):
    start = play(table("K K K 4", melds=["4 4 4"], foot=""), ASK, YES)
    assert refusal(start, meld(*lays)) == (
        "Keep a card to discard and one to hold. Going out takes 2 clean and 2 dirty books."
    )
    assert play(start, discard("4")).turn == 1


def test_going_out_takes_the_partners_yes_and_ends_the_round_once():
    start = table("K K K", books=TWO_AND_TWO, foot="")
    assert "Ask your partner" in refusal(start, meld("K K K"))
    asked = play(start, ASK)
    assert (asked.turn, asked.phase) == (2, "answer")
    assert refusal(asked, meld("K K K"), seat=0) == "Wait for your partner’s answer."
    assert "answer yes or no" in refusal(asked, DRAW)
    assert "said not to" in refusal(play(asked, NO), meld("K K K"))
    assert "once a turn" in refusal(play(asked, NO), ASK)
    out = play(asked, YES, meld("K K K"))
    assert out.tallies()[0].lines == {"clean": 2, "dirty": 2, "out": 1}
    assert refusal(out, meld("K K K")) == "The round is over."


def test_the_lay_that_finishes_the_books_may_go_out():
    start = table("2 4", melds=["7 7 7 7 7 7"], books=TWO_AND_TWO[:3], foot="")
    assert play(start, ASK, YES, meld(lay("2", "7")), discard("4")).ended == "out"


def test_last_turns_yes_must_be_asked_for_again():
    start = table("K 4", books=TWO_AND_TWO, foot="", stock="J " * 6 + "K K")
    again = play(start, ASK, YES, discard("4"), *[DRAW, discard("J")] * 3, DRAW)
    assert (again.turn, again.leave) == (0, None)
    assert "Ask your partner" in refusal(again, meld("K K K"))


def test_asking_is_from_the_last_pile_at_any_time_and_the_next_partner_answers():
    assert "in your foot" in refusal(table("K"), ASK)
    asked = play(table("K", foot="", seating=(6, 2), drawn=False), ASK)
    assert asked.turn == 2
    assert (play(asked, YES).turn, play(asked, YES).phase) == (0, "draw")


@pytest.mark.parametrize(
    "how", [{"seating": (3, 3)}, {"rules": house(play={"ask_partner": False})}]
)
def test_no_leave_is_needed_without_a_partner_or_without_the_rule(how):
    start = table("K K K", books=TWO_AND_TWO, foot="", **how)
    assert start.leave is True
    assert "nobody’s leave" in refusal(start, ASK)
    assert play(start, meld("K K K")).ended == "out"


def test_spare_clean_books_stand_in_for_dirty_ones_only_where_the_rules_say():
    def start(name):
        books = [f"{rank} " * 7 for rank in "4567"]
        return table("K", rules=preset(name), books=books, foot="", seating=(2, 2))

    assert play(start("standard"), discard("K")).ended == "out"
    assert "Keep your last card" in refusal(start("basic"), discard("K"))


def test_where_a_discard_is_needed_the_last_card_cant_be_melded():
    rules = house(going_out={"needs_discard": True})
    start = table("K K K K", rules=rules, melds=["A A A"], foot="", seating=(2, 2))
    assert refusal(start, meld("K K K K")) == "Keep one card: you must discard to go out."
    assert play(start, meld("K K K"), discard("K")).ended == "out"


@pytest.mark.parametrize(("stands_in", "dirty"), [(True, 1), (False, 2)])
def test_a_spare_clean_book_is_one_dirty_book_less_to_make_where_it_stands_in(stands_in, dirty):
    rules = house(going_out={"books": {"clean": 2, "dirty": 2}, "clean_counts_as_dirty": stands_in})
    start = table("K K", rules=rules, books=[f"{rank} " * 7 for rank in "456"])
    assert start.side.lacking(start.terms) == {"dirty": dirty}


def test_decks_and_books_go_by_the_number_of_players():
    going_out = {"books": {"clean": 2}, "books_by_players": {"2": {"clean": 1}}}
    rules = house(play={"decks_by_players": {"2": 4}}, going_out=going_out)
    two, four = Terms(rules, 2, 2, 1), Terms(rules, 4, 2, 1)
    assert (two.decks, two.has_books({"clean": 1})) == (4, True)
    assert (four.decks, four.has_books({"clean": 1})) == (5, False)
