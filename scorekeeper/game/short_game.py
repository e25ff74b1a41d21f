"""Makes the rules for a game of one or two rounds, for clubs that change tables between games."""

from typing import Any

from scorekeeper.game.rules import Rules, in_round


def rounds_of(rules: Rules, length: int, game: int) -> list[int]:
    """Returns the full game's round numbers that game number `game` of a club night plays.

    Each game continues where the previous one stopped, and wraps around to round 1. With four
    rounds in the rules and a `length` of 2, games 1, 2 and 3 play [1, 2], [3, 4] and [1, 2].
    """
    played = range((game - 1) * length, game * length)
    return [(each % rules.end.rounds if rules.end.rounds else each) + 1 for each in played]


def short_game(rules: Rules, length: int, game: int) -> Rules:
    """Returns the rules for a club night's `game`th game, which ends after `length` rounds.

    Values that change by round, such as the minimum, are those of the rounds in `rounds_of`.
    """
    numbers = rounds_of(rules, length, game)
    data = rules.as_data()
    by_players = data["going_out"].get("books_by_players", {})
    by_round: list[tuple[dict[str, Any], str]] = [
        (data["minimum"], "by_round"),
        (data["going_out"], "books"),
        (data["play"], "draw"),
        *((by_players, players) for players in by_players),
        *((line, key) for line in data["lines"] for key in ("points", "points_if_out")),
    ]
    for part, key in by_round:
        if isinstance(part.get(key), list):
            part[key] = [in_round(tuple(part[key]), number) for number in numbers]
    data["end"] = {"rounds": length, "tie": "stands"}
    return Rules.model_validate(data)
