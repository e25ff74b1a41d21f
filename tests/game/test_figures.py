from scorekeeper.game.figures import figures_of
from scorekeeper.game.presets import preset
from scorekeeper.game.rules import Rules
from scorekeeper.game.short_game import short_game
from scorekeeper.game.standings import score_game
from scorekeeper.game.tally import Tally
from tests.fixtures.apps import WORKED_EXAMPLE, totals

STANDARD = preset("standard")


def figures(rounds, rules=STANDARD, seats=((1, 2), (3, 4)), ended=False, final_only=False):
    standings = score_game(rules, list(map(len, seats)), rounds, ended=ended)
    return figures_of(standings, seats, final_only=final_only)


def test_a_whole_game_gives_its_total_margin_and_comeback():
    won, lost = figures(totals((100, 600), (100, 300), (900, 0), (200, -50))).sides
    assert (won.place, won.rounds, won.points, won.best_round) == (1, 4, 1300, 900)
    assert (won.total, won.margin, won.comeback) == (1300, 1300 - 850, 900 - 200)
    assert (lost.place, lost.total, lost.margin, lost.comeback) == (2, 850, None, None)


def test_only_rounds_with_counted_books_give_books_and_going_out():
    ours = [Tally(**WORKED_EXAMPLE), Tally(lines=1200, melded=655), Tally(total=9), Tally(left=50)]
    side = figures([[tally, Tally(total=0)] for tally in ours]).sides[0]
    assert (side.rounds, side.points) == (4, 1695 + 1855 + 9 - 50)
    assert (side.book_rounds, side.books, side.most_books) == (2, 3, 3)
    assert (side.out_rounds, side.outs) == (2, 1)


def test_no_books_given_is_not_nought_in_a_game_kept_in_points():
    side = figures([[Tally(left=50), Tally(lines=800)]] * 4).sides[0]
    assert (side.rounds, side.book_rounds, side.out_rounds) == (4, 0, 0)


def test_rules_without_a_row_for_going_out_give_no_rate():
    data = STANDARD.as_data()
    data["lines"] = [line for line in data["lines"] if line["kind"] != "out"]
    rounds = [[Tally(**WORKED_EXAMPLE), Tally(total=0)]] * 4
    side = figures(rounds, Rules.model_validate(data)).sides[0]
    assert (side.book_rounds, side.out_rounds) == (4, 0)


def test_final_totals_are_not_a_round():
    won, _ = figures(totals((7000, 6000)), ended=True, final_only=True).sides
    assert (won.rounds, won.points, won.best_round) == (0, 0, None)
    assert (won.total, won.margin, won.comeback) == (7000, 1000, None)


def test_a_game_cut_short_or_run_over_gives_a_win_and_rounds_but_no_total():
    for count in (2, 5):
        won, _ = figures(totals(*[(500, 100)] * count), ended=True).sides
        assert (won.place, won.rounds, won.total, won.margin) == (1, count, None, None)


def test_an_extra_round_to_break_a_tie_is_part_of_a_whole_game():
    won, _ = figures(totals(*[(100, 100)] * 4, (50, 0))).sides
    assert (won.total, won.margin) == (450, 50)


def test_a_game_that_is_unfinished_or_has_no_score_does_not_count():
    assert figures(totals((500, 100))) is None
    assert figures([], ended=True) is None


def test_a_one_round_club_game_is_whole_under_rules_of_its_own():
    short = figures(totals((500, 100)), short_game(STANDARD, 1, 1))
    assert (short.length, short.sides[0].total) == ("1 round", 500)
    assert short.scoring_key != STANDARD.scoring_key


def test_equal_totals_share_a_place():
    sides = figures(totals((5, 9, 9)), seats=((1,), (2,), (3,)), ended=True).sides
    assert [side.place for side in sides] == [3, 1, 1]


def test_someone_seated_twice_counts_once():
    sides = figures(totals((5, 9)), seats=((1, 2), (1, None)), ended=True).sides
    assert [side.players for side in sides] == [[1, 2], [None, None]]
