import json

import pytest

from scorekeeper.cli import main


def test_json_lists_tables_of_sides_of_players_numbered_from_one(capsys):
    assert main(["seat", "--players", "9", "--games", "2", "--fours-only", "--json"]) == 0
    games = json.loads(capsys.readouterr().out)["games"]
    assert len(games) == 2
    for game in games:
        assert [[len(side) for side in table] for table in game["tables"]] == [[2, 2], [2, 2]]
        playing = [player for table in game["tables"] for side in table for player in side]
        assert sorted(playing + game["resting"]) == list(range(1, 10))


def test_without_json_the_tables_are_in_words(capsys):
    main(["seat", "--players", "5", "--games", "1"])
    assert capsys.readouterr().out == "Game 1\n  Table 1: 1  v  2  v  3  v  4  v  5\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--players", "3"], "--players: A night seats 4 to 200 players, not 3."),
        (["--players", "9" * 30], "4 to 200"),
        (["--players", "8", "--games", "0"], "--games: A night has 1 to 30 games, not 0."),
    ],
)
def test_a_night_outside_the_limits_is_refused(capsys, words, cause):
    assert main(["seat", *words]) == 1
    assert cause in capsys.readouterr().err
