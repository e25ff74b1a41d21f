"""Works out a line chart's geometry, which templates/components/chart.html then draws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from scorekeeper.game.words import figure

# Each line has its own dashes and its own mark, so that none depends on colour.
DASHES = ("", "9 5", "2 4", "12 4 2 4", "5 3", "16 6")
MARKS = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-4-4h8v8h-8z",
    "m0-6l6 10h-12z",
    "m0-6l6 6-6 6-6-6z",
    "m0 6l6-10h-12z",
    "m-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
)
# The width of a letter or digit, in ems, in the widest font that a computer may substitute.
_LETTER_WIDTH = 0.62
_MARK_ROOM = 7
_BETWEEN_MARKS = 22


@dataclass(frozen=True)
class Frame:
    """The size of a chart and of its text, in SVG units."""

    width: int
    height: int
    type_size: int


# As wide as the narrowest phone's page, so that the text is never scaled down.
SCREEN = Frame(288, 200, 16)
# For half a page's width.
PAPER = Frame(380, 170, 13)


@dataclass(frozen=True)
class Label:
    at: int
    text: str


@dataclass(frozen=True)
class Series:
    name: str
    points: tuple[tuple[int, int], ...]
    dashes: str
    mark: str
    marked: tuple[tuple[int, int], ...]

    @property
    def path(self) -> str:
        return "M" + " ".join(f"{x} {y}" for x, y in self.points) if self.points else ""

    @property
    def marks(self) -> str:
        return "".join(f"M{x} {y}{self.mark}" for x, y in self.marked)


@dataclass(frozen=True)
class Chart:
    title: str
    # What the steps along the bottom are, such as "Round".
    across: str
    frame: Frame
    left: int
    right: int
    # The labels up the left side, and those along the bottom.
    levels: tuple[Label, ...]
    steps: tuple[Label, ...]
    lines: tuple[Series, ...]
    # The same numbers as a table: each step's label, and its figure for each line.
    rows: tuple[tuple[str, tuple[str, ...]], ...]

    @property
    def corner(self) -> str:
        """The bottom axis's name if it fits to the left of the first label, or else empty."""
        room = min((step.at - _width(step.text, self.frame) / 2 for step in self.steps), default=0)
        return self.across if _width(self.across, self.frame) + _MARK_ROOM < room else ""


def _whole(value: float) -> str:
    return figure(round(value))


def round_levels(low: float, high: float, most_gaps: int = 5) -> list[int]:
    """Returns evenly spaced round numbers to label a chart's axis, from about `low` to `high`."""
    high = max(high, low + 1)
    power = 10 ** max(0, floor(log10((high - low) / most_gaps)))
    gap = next(
        gap
        for gap in (power * times for times in (1, 2, 5, 10, 20))
        if ceil(high / gap) - floor(low / gap) <= most_gaps
    )
    return [gap * n for n in range(round(low / gap), round(high / gap) + 1)]


def _width(text: str, frame: Frame) -> float:
    return len(text) * _LETTER_WIDTH * frame.type_size


def _steps(labels: Sequence[str], xs: Sequence[int], frame: Frame) -> tuple[Label, ...]:
    """Returns as many of the bottom axis's labels as fit without touching, including the last."""
    room = max((_width(label, frame) for label in labels), default=0) + frame.type_size / 2
    every = _stride(xs, room)
    shown = []
    for index in range(len(labels) - 1, -1, -every):
        if labels[index] and xs[index] >= _width(labels[index], frame) / 2:
            shown.append(Label(xs[index], labels[index]))
    return tuple(reversed(shown))


def _stride(xs: Sequence[int], room: float) -> int:
    """Returns the smallest n for which every nth position is at least `room` from the next."""
    return ceil(room * (len(xs) - 1) / max(xs[-1] - xs[0], 1)) if len(xs) > 1 else 1


def line_chart(
    title: str,
    across: str,
    labels: Sequence[str],
    series: Sequence[tuple[str, Sequence[float | None]]],
    *,
    frame: Frame = SCREEN,
    start: float | None = None,
    up_to: float | None = None,
    write: Callable[[float], str] = _whole,
) -> Chart:
    """Works out where a line chart's lines, marks and labels go.

    `series` has a name and values for each line: one value for each label, or None for no point.
    With `start`, every line begins at that value, one unlabelled step before the first label.
    """
    opening = [] if start is None else [start]
    drawn = [[*opening, *values] for _, values in series]
    known = [value for values in drawn for value in values if value is not None]
    known += [0] if up_to is None else [0, up_to]
    levels = round_levels(min(known), max(known))
    low, high = min(*known, *levels), max(*known, *levels)

    left = ceil(max(_width(write(level), frame) for level in levels)) + _MARK_ROOM
    right = frame.width - max(_MARK_ROOM, ceil(_width(labels[-1], frame) / 2) if labels else 0)
    top, bottom = frame.type_size * 2 // 3, frame.height - frame.type_size * 7 // 4
    count = len(opening) + len(labels)
    xs = [
        round(left + (right - left) * (n / (count - 1) if count > 1 else 0.5)) for n in range(count)
    ]

    def y(value: float) -> int:
        return round(bottom - (bottom - top) * (value - low) / (high - low))

    lines = []
    for index, ((name, _), values) in enumerate(zip(series, drawn, strict=True)):
        points = [(x, y(v)) for x, v in zip(xs, values, strict=True) if v is not None]
        marked = points[len(opening) :][:: -_stride(xs, _BETWEEN_MARKS)]
        style = index % len(MARKS)
        lines.append(Series(name, tuple(points), DASHES[style], MARKS[style], tuple(marked)))
    rows = tuple(
        (label, tuple("" if (v := values[n]) is None else write(v) for _, values in series))
        for n, label in enumerate(labels)
    )
    return Chart(
        title=title,
        across=across,
        frame=frame,
        left=left,
        right=right,
        levels=tuple(Label(y(level), write(level)) for level in levels),
        steps=_steps([""] * len(opening) + list(labels), xs, frame),
        lines=tuple(lines),
        rows=rows,
    )
