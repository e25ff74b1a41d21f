from scorekeeper.game.presets import preset
from scorekeeper.game.short_game import rounds_of, short_game
from scorekeeper.game.standings import score_game
from scorekeeper.game.tally import Tally


def test_the_third_game_of_one_round_has_every_value_of_round_three():
    rules = short_game(preset("progressive"), 1, 3)
    standings = score_game(rules, [2, 2], [[Tally(lines={"out": 1}), Tally()]])
    assert standings.totals == (500, 0)
    assert standings.minimums(1) == (150, 150)
    assert rules.books_to_go_out(1) == {"clean": 5, "dirty": 5}
    assert rules.play.draw == (5,)


def test_a_tie_stands_although_the_whole_game_would_play_on():
    rules = short_game(preset("standard"), 1, 1)
    assert score_game(rules, [2, 2], [[Tally(total=700)] * 2]).winners == (0, 1)


def test_the_rounds_start_again_after_the_last():
    assert [rounds_of(preset("standard"), 2, game) for game in (1, 2, 3)] == [
        [1, 2],
        [3, 4],
        [1, 2],
    ]


def test_a_minimum_by_running_score_is_left_as_it_is():
    whole = preset("hand-knee-foot")
    assert short_game(whole, 1, 3).minimum == whole.minimum
