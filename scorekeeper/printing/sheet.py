"""Fits a score sheet to the page. Lengths are millimetres, and match static/print/paper.css."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from scorekeeper.game.rulebook import values
from scorekeeper.game.rulebook.wording import counting_reminders, sentences_about
from scorekeeper.game.rules import Rules
from scorekeeper.game.table import Sheet
from scorekeeper.game.words import figure, listed, rounds_listed
from scorekeeper.limits import MAX_ROUNDS
from scorekeeper.printing.grid import Grid, evenly, grid_of, side_groups
from scorekeeper.printing.page import Page, figure_width, text_height, text_width

# The possible row heights, in tenths of a millimetre. `sizes_stylesheet` has a class for each.
ROW_HEIGHTS = (45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 95, 100, 110, 120)
# A game to a target has no last round, so its sheet offers this many.
OPEN_ENDED_ROUNDS = 6
# The room kept below a finished game for its story.
STORY_HEIGHT = 95


@dataclass(frozen=True)
class _TypeSize:
    """A size of type for a score sheet, and the room that labels, boxes and rows need at it."""

    points: float
    small: float
    label_width: float
    narrowest_box: float
    lowest_row: int
    # The row height for a finished game when room is short.
    finished_row: int
    # The class in paper.css.
    style: str = ""


_USUAL = _TypeSize(9.5, 8.5, 50, 11, lowest_row=50, finished_row=45)
_ROOMY = _TypeSize(11.5, 10.3, 61, 15, lowest_row=75, finished_row=75, style="roomy")
_LARGE = _TypeSize(16, 16, 84, 24, lowest_row=85, finished_row=85)
# Labels on two lines make rows higher, and leave room for more rounds side by side.
_LARGE_STACKED = _TypeSize(16, 16, 43, 18, lowest_row=100, finished_row=85, style="stacked-labels")


@dataclass(frozen=True)
class SideBox:
    """A side's name and total, for the top of a score sheet. An unnamed side has no `name`."""

    column: str
    name: str
    players: str
    total: str
    won: bool


@dataclass(frozen=True)
class Layout:
    facts: list[str]
    boxes: list[SideBox]
    grids: list[Grid]
    row_height: int
    legend: list[tuple[str, str]]
    style: str = ""


class _Merit(NamedTuple):
    """The measures by which layouts are compared. Earlier ones count most; higher is better."""

    one_page: bool
    named_columns: bool
    fewer_pages: int
    shape: float


def lay_out(sheet: Sheet, page: Page, *, with_code: bool = False) -> Layout:
    """Chooses a score sheet's type size, row height and number of rounds side by side.

    An unfinished game's sheet is filled in by hand, so it gets larger type, unless that would need
    a second page or change the column headings. `with_code` leaves room for a QR code.
    """
    if page.large:
        both = (_best_layout(sheet, page, size, with_code) for size in (_LARGE, _LARGE_STACKED))
        return max(both, key=lambda choice: choice[0])[1]
    _, usual = _best_layout(sheet, page, _USUAL, with_code)
    if not sheet.standings.finished and len(sheet.sides) <= 4:
        merit, roomy = _best_layout(sheet, page, _ROOMY, with_code)
        if merit.one_page and roomy.boxes == usual.boxes:
            return roomy
    return usual


def _best_layout(
    sheet: Sheet, page: Page, size: _TypeSize, with_code: bool
) -> tuple[_Merit, Layout]:
    """Tries each number of rounds side by side, and returns the best layout at this type size."""
    for_pen = not sheet.standings.finished
    sides = range(len(sheet.sides))
    numbers = range(1, _rounds_shown(sheet) + 1)
    if not numbers:
        bare = Layout(facts(sheet), side_boxes(sheet, sheet.names), [], 0, [])
        return _Merit(True, True, -1, 0), bare

    whole = grid_of(sheet, numbers, sides, for_pen=for_pen)
    legend = _legend(sheet.standings.rules, for_pen)
    if any(cell.count for row in whole.rows for cell in row.cells):
        legend.insert(0, ("", "A figure in brackets says how many."))
    needed = _box_width(whole, size)
    columns = max(1, int((page.width - size.label_width) / needed))
    # Only where one round is wider than the page are its sides split between grids.
    groups = side_groups(len(sides), columns)
    above, below = _heights_around(sheet, legend, page, size, with_code)

    def with_merit(across: int) -> tuple[_Merit, Layout]:
        width = (page.width - size.label_width) / (across * len(groups[0]))
        heads = _column_heads(sheet, width, size)
        grids = [
            grid_of(sheet, numbers[start : start + across], group, for_pen=for_pen)
            for start in range(0, len(numbers), across)
            for group in groups
        ]
        heights = _heights_by_row(grids, heads, width, size)

        def pages(row: int, story: float = 0) -> int:
            return _page_count(above, heights(row), below + story, page)

        rows = [row for row in ROW_HEIGHTS if row >= size.lowest_row]
        fewest = pages(size.lowest_row)
        if for_pen:
            if grids[1:]:
                # The last grid leaves room on its page for the legend.
                rows = [row for row in rows if heights(row)[-1] + below <= page.height]
            row = max((row for row in rows if pages(row) <= fewest), default=size.lowest_row)
        else:
            short = (row for row in rows[:3] if pages(row, STORY_HEIGHT) == 1)
            row = max(short, default=size.finished_row)
        # For writing in, a box should be twice as wide as high. A finished sheet should be short.
        shape = min(width / 2, row / 10) if for_pen else across
        layout = Layout(facts(sheet), side_boxes(sheet, heads), grids, row, legend, size.style)
        return _Merit(fewest == 1, heads == sheet.names, -fewest, shape), layout

    most_across = min(len(numbers), max(1, columns // len(sides)))
    choices = sorted({evenly(len(numbers), most) for most in range(1, most_across + 1)})
    return max(map(with_merit, choices), key=lambda choice: choice[0])


def _page_count(above: float, grids: list[float], below: float, page: Page) -> int:
    """Counts the pages needed for a heading, grids and a legend, given the height of each.

    A grid that doesn't fit starts a new page. The legend, `below`, stays with the last grid.
    """
    blocks = [above + grids[0], *grids[1:]]
    blocks[-1] += below
    pages, used = 0, page.height
    for height in blocks:
        if used + height <= page.height:
            used += height
        else:
            pages, used = pages + ceil(height / page.height), height % page.height
    return pages


def facts(sheet: Sheet) -> list[str]:
    """Returns the facts for a sheet's heading: date, place, uncounted rounds and who left early."""
    day = sheet.played_on
    known = [f"{day:%B} {day.day}, {day.year}" if day else "", sheet.place]
    standings = sheet.standings
    if standings.finished:
        # If a game ended before every side was counted, its totals cover different rounds.
        begun = (n for n, row in enumerate(standings.rounds, 1) if any(row))
        uneven = [n for n in begun if standings.to_count(n)]
        if uneven:
            known.append(f"{rounds_listed(uneven).capitalize()} not counted for every side")
    for name, last in zip(sheet.names, standings.left_after or (), strict=False):
        if last is not None:
            known.append(f"{name} left after round {last}" if last else f"{name} left")
    return [fact for fact in known if fact]


def side_boxes(sheet: Sheet, columns: list[str]) -> list[SideBox]:
    standings = sheet.standings
    return [
        SideBox(
            column=columns[index],
            name=name if side.name or any(side.players) else "",
            players=listed(filter(None, side.players)) if side.name else "",
            total=figure(standings.totals[index]) if standings.rounds_begun else "",
            won=index in standings.winners,
        )
        for index, (side, name) in enumerate(zip(sheet.sides, sheet.names, strict=True))
    ]


def _rounds_shown(sheet: Sheet) -> int:
    standings = sheet.standings
    if sheet.final_only:
        return 0
    if standings.finished:
        return standings.rounds_begun
    planned = standings.rules.end.rounds or OPEN_ENDED_ROUNDS
    return min(MAX_ROUNDS, max(planned, standings.rounds_begun, standings.next_round))


def _box_width(whole: Grid, size: _TypeSize) -> float:
    """Returns the column width needed to fit the grid's widest number on one line."""
    widths = [
        figure_width(cell.points, size.points * (1 if row.kind == "item" else 1.1))
        + (figure_width(f"({cell.count}) ", size.small) if cell.count else 0)
        for row in whole.rows
        for cell in row.cells
        if row.kind != "minimum"
    ]
    return max(size.narrowest_box, max(widths) + 2)


def _column_heads(sheet: Sheet, width: float, size: _TypeSize) -> list[str]:
    """Returns the sides' names if all fit their columns, or else "Side 1", "Side 2" and so on."""
    two_lines = text_height("x\nx", size.small, width)
    bold = size.small * 1.1
    if all(
        text_height(name, bold, width - 1) <= two_lines * 1.11
        and all(text_width(word, bold) <= width - 1 for word in name.split())
        for name in sheet.names
    ):
        return sheet.names
    return [f"Side {number}" for number in range(1, len(sheet.sides) + 1)]


def _heights_by_row(
    grids: list[Grid], heads: list[str], width: float, size: _TypeSize
) -> Callable[[int], list[float]]:
    """Returns a function that lists the grids' heights for a given minimum height of a row."""
    names = max(text_height(head, size.small * 1.1, width - 0.5) for head in heads) + 1
    tables = []
    for each in grids:
        titles = (f"Round {head.number} · meld {head.minimum}" for head in each.rounds)
        across = width * len(each.sides) - 2
        top = names + 4 + max(text_height(title, size.points, across) for title in titles)
        rows = []
        for row in each.rows:
            label = text_height(f"{row.label} {row.worth}", size.points, size.label_width)
            worded = row.cells if row.kind == "minimum" else []
            cells = [text_height(cell.points, size.points, width - 2) for cell in worded]
            rows.append(max([label, *cells]) + 0.3)
        tables.append((top, rows))
    return lambda row: [top + sum(max(row / 10, each) for each in rows) for top, rows in tables]


def _heights_around(
    sheet: Sheet, legend: list[tuple[str, str]], page: Page, size: _TypeSize, with_code: bool
) -> tuple[float, float]:
    """Returns the heights above the grids (heading and sides) and below (note and legend)."""
    beside_code = page.width - (103 if page.large else 70) * with_code
    about = " · ".join([*facts(sheet), f"Rules: {sheet.standings.rules.name}"])
    heading = text_height(sheet.title or "x", size.points * 2, beside_code)
    heading += text_height(about, size.points, beside_code)
    box = page.width / min(len(sheet.sides), 3 if page.large else 6) - 5
    boxes = max(
        text_height(f"{each.name}\n{each.players}", size.points * 1.25, box)
        + text_height("x\nx" if each.total else "x", size.points * 1.3, box)
        for each in side_boxes(sheet, sheet.names)
    ) * (2 if page.large and len(sheet.sides) > 3 else 1)
    below = [sheet.note, *(f"{topic} {text}" for topic, text in legend)]
    below_height = sum(text_height(text, size.small, page.width) for text in below)
    return max(heading, 27 * with_code) + boxes + 8, below_height + 6


def _legend(rules: Rules, for_pen: bool) -> list[tuple[str, str]]:
    """Returns the reminders of the rules that go below a score sheet, as (topic, text) pairs."""

    def run_on(pairs: list[values.Value], link: str = ": ") -> str:
        if len(pairs) == 1:
            return pairs[0].worth
        return " · ".join(link.join(pair) for pair in pairs)

    # No-break spaces keep each card on the same line as its value.
    cards = run_on(values.card_values(rules), "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")
    how = ". Add those on the table; take off those left over." if for_pen else ""
    legend = [("Cards", cards + how)]
    legend += [
        ("", condition) for condition in values.line_conditions(rules) + counting_reminders(rules)
    ]
    if for_pen:
        if rules.minimum.by_score:
            legend.append(("First meld", run_on(values.minimums(rules))))
        if needs := values.books_to_go_out(rules):
            besides = sentences_about(rules, "books to go out")
            legend.append(("To go out", " ".join([f"{run_on(needs)}.", *besides])))
        legend.append(("The end", " ".join(values.ending(rules))))
    return legend
