"""Reads a sheet that a test has written on one line, and sums up the games that were found."""

from scorekeeper.exchange.spreadsheet.answers import Answers
from scorekeeper.exchange.spreadsheet.reading import read_spreadsheet


def read(text, **answers):
    """Reads CSV text in which " | " also ends a row. `answers` settle the reader's questions."""
    lines = text.strip("\n").replace(" | ", "\n")
    return read_spreadsheet(lines.encode(), Answers(**answers))


def told(reading):
    """Asserts that the reading has no problem or question, and returns `shown(reading)`."""
    assert (reading.problem, reading.questions) == (None, [])
    return shown(reading)


def shown(reading):
    """Returns each game that was read, as "date: side total, side total"."""
    return [
        (f"{game.played_on}: " if game.played_on else "")
        + ", ".join(f"{name} {total}" for name, total in zip(game.names, game.totals, strict=True))
        for game in reading.games
    ]
