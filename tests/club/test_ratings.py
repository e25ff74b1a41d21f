import pytest
from openskill.models import PlackettLuce

from scorekeeper.club.ratings import NEWCOMER, SETTLED_AFTER, Rating, rate_game


def test_ratings_are_openskills_own_game_after_game():
    model = PlackettLuce()
    theirs = {player: model.rating() for player in range(6)}
    ours = {}
    for sides, places in (
        ([[0, 1], [2, 3]], [1, 2]),
        ([[0, 2], [1, 3], [4, 5]], [3, 1, 1]),
        ([[5], [0], [2]], [2, 3, 1]),
    ):
        ours |= rate_game(ours, sides, places)
        rated = model.rate([[theirs[player] for player in side] for side in sides], ranks=places)
        for side, team in zip(sides, rated, strict=True):
            theirs.update(zip(side, team, strict=True))
    assert {p: r[:2] for p, r in ours.items()} == {p: (r.mu, r.sigma) for p, r in theirs.items()}
    assert [ours[player].games for player in range(6)] == [3, 2, 3, 2, 1, 2]


def test_a_newcomer_starts_at_a_thousand_and_is_provisional():
    assert (NEWCOMER.shown, NEWCOMER.provisional) == (1000, True)
    assert Rating(games=SETTLED_AFTER - 1).provisional
    assert not Rating(games=SETTLED_AFTER).provisional


def test_a_larger_side_is_not_taken_to_be_stronger():
    rated = rate_game({}, [[1, 2, 3], [4, 5]], [1, 1])
    assert [rating.mu for rating in rated.values()] == pytest.approx([NEWCOMER.mu] * 5)


def test_an_unnamed_seat_plays_as_a_newcomer():
    named = rate_game({}, [[1, 2], [3, 4]], [1, 2])
    assert rate_game({}, [[1, None], [3, 4]], [1, 2]) == {p: named[p] for p in (1, 3, 4)}


@pytest.mark.parametrize("other", [[], [None, None]])
def test_a_game_against_nobody_known_is_not_rated(other):
    assert rate_game({}, [[1, 2], other], [1, 2]) == {}
