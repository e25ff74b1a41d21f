"""Says who leads the standings, and builds the pictures of standings that people share."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.game.words import counted, figure, listed
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group
from scorekeeper.store.statistics.leaderboard import Leaderboard, Standing, standings_of
from scorekeeper.store.statistics.review import MOST_NAMED, Review
from scorekeeper.web.clock import today
from scorekeeper.web.posters import POSTER_ROWS, Poster

# The rows of standings on the picture of a year, which has its honours to show too.
PODIUM_ROWS = 3


class Lead(NamedTuple):
    """A sentence on who has won most, in parts: ["Ann"], "leads", "with 12 wins in 20 games"."""

    names: list[str]
    verb: str
    detail: str

    def __str__(self) -> str:
        return f"{listed(self.names)} {self.verb}"


def lead_in(standings: Sequence[Standing], year: int | None) -> Lead | None:
    """Returns a sentence naming the players with most wins, or None if nobody has won a game."""
    if not (most := max((row.wins.won for row in standings), default=0)):
        return None
    level = [row.wins for row in standings if row.wins.won == most]
    games = min(wins.games for wins in level)
    names = [
        row.person.name for row in standings if (row.wins.won, row.wins.games) == (most, games)
    ]
    is_over = year is not None and year < today().year
    verb = "came first" if is_over else "lead" if names[1:] else "leads"
    wins = f"{figure(most)} {'win' if most == 1 else 'wins'}"
    if len(names) > MOST_NAMED:
        names = [f"{len(names)} players"]
    return Lead(names, verb, f"with {wins} in {counted(games, 'games')}")


def wins_that_year(game: Game) -> list[tuple[str, str]]:
    """Returns a note of how many games this game's players won that year, for its shared picture.

    The note is a (label, text) pair in a list. The list is empty if there is nothing to say.
    """
    if not game.played_on:
        return []
    seated = {player.current.id for side in game.players for player in side if player}
    year = game.played_on.year
    rows = [row for row in standings_of(game.group, year) if row.person.id in seated]
    wins = " · ".join(f"{row.person.name}\N{NO-BREAK SPACE}{figure(row.wins.won)}" for row in rows)
    return [(f"Wins in {year}", wins)] if rows else []


def _poster(
    above: str, board: Leaderboard, most_rows: int, notes: Sequence[tuple[str, str]] = ()
) -> Poster | None:
    if not (lead := lead_in(board.standings, board.year)):
        return None
    shown = board.standings[:most_rows]
    head = ["Player", "Won", "Games", "%\N{NO-BREAK SPACE}won"]
    rows = [
        [f"{place}. {person.name}", figure(wins.won), figure(wins.games), f"{wins.percent}%"]
        for place, person, wins, _ in shown
    ]
    if board.order == "rating":
        head[-1] = "Rating"
        for row, (*_, rating) in zip(rows, shown, strict=True):
            row[-1] = "*" * rating.provisional + figure(rating.shown) if rating else ""
    first = [n for n, row in enumerate(shown) if row.place == 1 and board.order == "wins"]
    text = f"{above}: {lead}, {lead.detail}."
    return Poster(above, str(lead), lead.detail, text, head, rows, first, notes=notes)


def standings_poster(group: Group, board: Leaderboard) -> Poster | None:
    return _poster(f"{group.name} · {board.year or 'All-time'} standings", board, POSTER_ROWS)


def review_poster(group: Group, review: Review) -> Poster | None:
    board = review.board
    notes = [(each.label, f"{listed(each.names)} {each.detail}") for each in review.honours]
    for under in board.under:
        notes += [(r.label, f"{figure(r.value)}, by {listed(r.names)}") for r in under.records[:1]]
    return _poster(f"{group.name} · {board.year} in review", board, PODIUM_ROWS, notes)
