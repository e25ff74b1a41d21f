"""Measures whether pages slow down as the history grows."""

from collections.abc import Callable, Iterator
from statistics import median

from benchmarks.stage import Row, Stage, medians, ratio_row, staged, timed


def _everyday(stage: Stage) -> dict[str, Callable[[], object]]:
    phone = stage.phone()
    game = phone.new_game(2)
    # Saves go to fresh games, so that no count piles up revisions.
    others = iter([phone.new_game(2) for _ in range(102)])
    return {
        "Scoreboard": phone.getter(f"/games/{game}"),
        "Save": lambda: phone.save(next(others), 3),
        "History page": phone.getter(f"/groups/{stage.group}/games"),
    }


def _statistics(stage: Stage) -> Iterator[Row]:
    phone = stage.phone()
    pages = {
        "Leaderboard": phone.getter(f"/groups/{stage.group}/leaderboard"),
        "Player page": phone.getter(f"/groups/{stage.group}/players/1"),
    }
    board, *warm = medians(100, phone.getter(f"/games/{phone.new_game(2)}"), *pages.values())
    for (name, page), seconds in zip(pages.items(), warm, strict=True):
        yield ratio_row(f"{name}, 10,000 games, warm", seconds, "scoreboard", board, 3)
        first_views = []
        for _ in range(9):
            game = phone.new_game(3)
            phone.save(game, 4, 0)
            phone.save(game, 4, 1)
            first_views.append(timed(page))
        measure = f"{name}, first view after a finished game"
        yield ratio_row(measure, median(first_views), "scoreboard", board, 10)


def rows() -> Iterator[Row]:
    with staged(100_000) as large, staged(100) as small:
        with_few = _everyday(small)
        for name, work in _everyday(large).items():
            many, few = medians(100, work, with_few[name])
            yield ratio_row(f"{name}, 100,000 games stored", many, "100 games", few, 1.25)
    with staged(10_000) as stage:
        yield from _statistics(stage)
