"""A game's story: the running totals, where the points came from, and the highlights."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.game.rules import ALL_BOOKS
from scorekeeper.game.scoring import PART_LABELS, books_extra_label
from scorekeeper.game.standings import Standings
from scorekeeper.game.table import Sheet
from scorekeeper.game.words import figure, rounds_listed

LEFT_EARLY = "Left early"
_SOURCE_LABELS = PART_LABELS | {"total": "Rounds kept as a total"}


@dataclass(frozen=True)
class Highlight:
    """A notable event: a title, the sides' names, and text like "scored 900 in round 2"."""

    title: str
    names: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Source:
    label: str
    points: tuple[int, ...]


@dataclass(frozen=True)
class Story:
    sheet: Sheet
    # None until the game is finished.
    result: Highlight | None
    # Each side's total after each round. Empty if only the final totals were kept.
    running: tuple[tuple[int, ...], ...]
    # Where the points came from. These add up to the totals. Empty if only totals were kept.
    sources: tuple[Source, ...]
    highlights: tuple[Highlight, ...]


def story_of(sheet: Sheet) -> Story:
    if sheet.final_only:
        return Story(sheet, _result(sheet), (), (), ())
    standings = sheet.standings
    running = tuple(standings.totals_after(n) for n in range(1, standings.rounds_begun + 1))
    highlights = (*_biggest_rounds(sheet), *_way_to_the_win(sheet, running), *_leavers(sheet))
    return Story(sheet, _result(sheet), running, _sources(standings), highlights)


def _lead(totals: tuple[int, ...], side: int, staying: list[int]) -> int:
    """Returns a side's lead over its best rival in `staying`. Negative if the side is behind."""
    return totals[side] - max(totals[other] for other in staying if other != side)


def _leavers(sheet: Sheet) -> Iterator[Highlight]:
    for name, last in zip(sheet.names, sheet.standings.left_after or (), strict=False):
        if last is not None:
            when = f"after round {last}" if last else "before round 1"
            yield Highlight(LEFT_EARLY, (name,), f"left {when}")


def _result(sheet: Sheet) -> Highlight | None:
    totals, winners = sheet.standings.totals, sheet.standings.winners
    if not winners:
        return None
    names = tuple(sheet.names[side] for side in winners)
    if len(winners) > 1:
        return Highlight("A tie", names, f"tied on {figure(totals[winners[0]])}")
    lead = sheet.standings.lead
    how = "as the only side that stayed" if lead is None else f"by {figure(lead)}"
    return Highlight("The winner", names, f"won {how}")


def _sources(standings: Standings) -> tuple[Source, ...]:
    labels = {("lines", line.key): line.label for line in standings.rules.lines}
    labels["lines", ALL_BOOKS] = books_extra_label(standings.rules)
    labels |= {(part, ""): label for part, label in _SOURCE_LABELS.items()}
    points: dict[tuple[str, str], list[int]] = {}
    for row in standings.rounds:
        for side, score in enumerate(row):
            for item in score.items if score else ():
                source = (item.part, item.key if item.part == "lines" else "")
                points.setdefault(source, [0] * len(row))[side] += item.points
    if points.keys() <= {("total", "")}:
        return ()
    if any(key for _, key in points):
        # Below the counted rows, "Books and bonuses" would look like their subtotal.
        labels["lines", ""] = "Other books and bonuses"
    return tuple(
        Source(label, tuple(points[source]))
        for source, label in labels.items()
        if any(points.get(source, ()))
    )


def _biggest_rounds(sheet: Sheet) -> Iterator[Highlight]:
    """Yields the game's best round, naming every side and round that reached that score."""
    scores = [
        (score.total, number, side)
        for number, row in enumerate(sheet.standings.rounds, 1)
        for side, score in enumerate(row)
        if score
    ]
    best = max((total for total, _, _ in scores), default=0)
    if best > 0:
        sides = sorted({side for total, _, side in scores if total == best})
        when = rounds_listed(number for total, number, _ in scores if total == best)
        names = tuple(sheet.names[side] for side in sides)
        yield Highlight("Biggest round", names, f"scored {figure(best)} in {when}")


def _way_to_the_win(sheet: Sheet, running: tuple[tuple[int, ...], ...]) -> Iterator[Highlight]:
    standings = sheet.standings
    # A side isn't behind just because its round is still to count.
    counted = running[: min(standings.next_round, len(running)) - 1]
    if len(standings.winners) != 1 or not counted or standings.lead is None:
        return
    winner = standings.winners[0]
    names = (sheet.names[winner],)
    leads = [_lead(totals, winner, standings.staying) for totals in counted]
    if (worst := min(leads)) < 0:
        # If the largest gap occurred twice, the later one is the better comeback.
        number = len(leads) - leads[::-1].index(worst)
        yield Highlight("Comeback", names, f"won from {figure(-worst)} behind after round {number}")
    elif worst > 0 and len(counted) == len(running) - 1 and not standings.left_after:
        yield Highlight("Start to finish", names, "led after every round")
