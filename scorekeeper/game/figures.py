"""Summarises a finished game for statistics and records: each side's place, points and books."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.game.rules import ALL_BOOKS
from scorekeeper.game.scoring import holdings, ways_out
from scorekeeper.game.standings import Standings
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import counted, figure


class SideFigures(NamedTuple):
    """One side's statistics for one game. A field is None if it is unknown or doesn't apply."""

    # The player id in each seat, or None for a seat without a name.
    players: Sequence[int | None]
    # The winner's place is 1. Sides with equal totals share a place.
    place: int
    rounds: int
    points: int
    best_round: int | None
    # `book_rounds` and `out_rounds` are the rounds for which books, and going out, were recorded.
    book_rounds: int
    books: int
    most_books: int | None
    out_rounds: int
    outs: int
    # `total` needs a game played to its end. `margin` and `comeback` are only for its winner.
    total: int | None
    margin: int | None
    comeback: int | None


class Figures(NamedTuple):
    scoring_key: str
    rules_name: str
    # Such as "4 rounds". It separates a club's short games from whole games by the same rules.
    length: str
    sides: Sequence[SideFigures]

    def played_by(self, players: Iterable[Iterable[int | None]]) -> "Figures":
        seated = zip(_once_each(players), self.sides, strict=True)
        return self._replace(sides=[SideFigures(seats, *side[1:]) for seats, side in seated])


def figures_of(
    standings: Standings, players: Sequence[Sequence[int | None]], *, final_only: bool = False
) -> Figures | None:
    """Returns each side's statistics for a game, such as its place, points and books.

    Returns None if the game is unfinished, or was ended before any score was saved.
    """
    if not standings.winners:
        return None
    rules, end = standings.rules, standings.rules.end
    length = counted(end.rounds, "rounds") if end.rounds else f"to {figure(end.target or 0)}"
    sides = [
        _side(standings, side, seats, final_only) for side, seats in enumerate(_once_each(players))
    ]
    return Figures(rules.scoring_key, rules.name, length, sides)


def _once_each(players: Iterable[Iterable[int | None]]) -> list[list[int | None]]:
    """Returns the players by side, with None in place of any player's second seat.

    Undoing a change of seats after a merge can seat one person twice.
    """
    seen: set[int | None] = set()
    sides: list[list[int | None]] = []
    for seats in players:
        sides.append(kept := [])
        for player in seats:
            kept.append(None if player in seen else player)
            seen.add(player)
    return sides


def _counts_books(standings: Standings, tally: Tally) -> bool:
    """Returns whether the side's number of books can be read from this tally.

    A tally with no `lines` and no `total` means zero books, if any tally in the game lists books.
    """
    if tally.lines is None and tally.total is None:
        scores = (score for row in standings.rounds for score in row if score)
        return any(isinstance(score.tally.lines, Mapping) for score in scores)
    return isinstance(tally.lines, Mapping)


def _side(
    standings: Standings, side: int, players: Sequence[int | None], final_only: bool
) -> SideFigures:
    rules, total = standings.rules, standings.totals[side]
    scores = [] if final_only else [score for row in standings.rounds if (score := row[side])]
    held = [holdings(rules, each.tally) for each in scores if _counts_books(standings, each.tally)]
    has_books = bool(held) and any(line.kind == "book" for line in rules.lines)
    books = [each[ALL_BOOKS] for each in held] if has_books else []
    out_keys = ways_out(rules)
    outs = [any(each[key] for key in out_keys) for each in held] if out_keys else []
    whole = final_only or standings.decided_after == standings.rounds_begun
    won = whole and standings.winners == (side,)
    return SideFigures(
        players=players,
        place=standings.places[side],
        rounds=len(scores),
        points=sum(score.total for score in scores),
        best_round=max((score.total for score in scores), default=None),
        book_rounds=len(books),
        books=sum(books),
        most_books=max(books, default=0) or None,
        out_rounds=len(outs),
        outs=sum(outs),
        total=total if whole and side in standings.staying else None,
        margin=standings.lead if won else None,
        comeback=_furthest_behind(standings, side) if won else None,
    )


def _furthest_behind(standings: Standings, side: int) -> int | None:
    after = map(standings.totals_after, range(1, standings.next_round))
    staying = standings.staying
    gaps = (totals[other] - totals[side] for totals in after for other in staying)
    return max(gaps, default=0) or None
