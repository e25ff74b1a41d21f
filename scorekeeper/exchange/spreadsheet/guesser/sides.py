"""Guesses which side each column belongs to, and which of its figures are points or totals."""

import re
from itertools import combinations, groupby

from scorekeeper.exchange.spreadsheet.cells import LARGEST_COUNT, LARGEST_MINIMUM
from scorekeeper.exchange.spreadsheet.dates import is_date
from scorekeeper.exchange.spreadsheet.guesser.samples import FIGURES_UNKNOWN, Sample, having
from scorekeeper.exchange.spreadsheet.headings import PARTS, folded, heading, name_in_heading
from scorekeeper.exchange.spreadsheet.layout import ADDING, NAMING, SCORING, Table

_FIGURES = (*SCORING, FIGURES_UNKNOWN)
_ANY_SIDES = ("score", "total", "running", "player", "players", "team", "round")
# A column is asked about if a typical player's largest figure is this many times its own.
_TIMES_SMALLER = 8


def assign_sides(table: Table, samples: list[Sample], partners: str) -> bool:
    """Assigns each column of names or numbers to a side, and decides which columns are summed.

    `partners` is the person's answer to the question about partners, or "". Returns True if the
    partnerships had to be guessed from the order of the columns.
    """
    guessed = False
    if named := having(samples, *NAMING):
        guessed = _sides_by_cells(samples, partners)
    else:
        _sides_by_heading(table, samples)
    for sample in samples:
        sample.side = sample.stated_side or sample.side
    figures = having(samples, *_FIGURES)
    for sample in (each for each in figures if not each.side):
        if sample.stated and not named:
            sample.side = max(s.side for s in samples) + 1
        else:
            sample.guess("ignore", uncertain=sample.meaning != "total")
    sides = {sample.side for sample in figures if sample.side}
    spare = [s for s in having(samples, "ignore") if s.numeric and not s.stated]
    for side in sides:
        _settle_sums([s for s in figures if s.side == side], spare if len(sides) == 1 else [])
    return guessed and not partners and not any(sample.stated_side for sample in named)


def _sides_by_heading(table: Table, samples: list[Sample]) -> None:
    """Sets each numeric column's side and name, in a table with players' names as headings."""
    figures = having(samples, *_FIGURES)
    for sample in figures:
        sample.name = _name_over(table, sample, figures)
    numbers: dict[str, int] = {}
    for before, sample in zip([None, *figures], figures, strict=False):
        if name := folded(sample.name):
            sample.side = numbers.setdefault(name, len(numbers) + 1)
        elif before and sample.title and [s.title for s in figures].count(sample.title) > 1:
            # The same heading, such as "Total", follows each name.
            sample.side = before.side
    players = [s for s in figures if s.side and s.meaning != "total"]
    for sample in figures:
        if not sample.side:
            sample.guess("ignore", uncertain=sample.meaning != "total")
        elif sample.meaning == FIGURES_UNKNOWN or sample.name == sample.title:
            twice = sum(s.name == s.title == sample.title for s in players) > 1
            small = len(players) > 2 and _is_small(sample, players)
            tiny = small and sample.largest <= LARGEST_MINIMUM
            no_player = tiny or _is_derived(sample, players)
            sample.guess("ignore" if no_player else "points", uncertain=no_player or small or twice)


def _name_over(table: Table, sample: Sample, figures: list[Sample]) -> str:
    """Returns the name of the side that a column belongs to, or "" if there is none.

    The name is in the heading, in a merged cell above, or in a line such as "Team 1: Ann & Bo".
    """
    parsed = sample.parsed
    if parsed.side_numbers and parsed.kinds & {"team", "player"} and parsed.known:
        for row in table.above:
            cells = [cell for cell in row.cells if cell]
            label, _, name = (cells[0] if len(cells) == 1 else ":".join(cells[:2])).partition(":")
            is_its_label = heading(label).side_numbers == parsed.side_numbers
            if is_its_label and heading(label).known and name.strip(": "):
                return name.strip(": ")
        if heading(below := table.rows[0].cell(sample.at)).unknown_words:
            return below
    own = "" if is_date(sample.title) else sample.title
    is_of_points = parsed.known and parsed.mentions(*PARTS, "score", "total", "running")
    if not is_of_points or parsed.side_numbers or folded(own).startswith("the "):
        return name_in_heading(own, (s.title for s in figures if s is not sample)) if own else ""
    merged = [table.above[-1].cell(at) for at in table.span if table.above]
    if sum(bool(cell) for cell in merged) < 2:
        return ""
    left = [cell for at, cell in zip(table.span, merged, strict=True) if cell and at <= sample.at]
    return left[-1] if left and not is_date(left[-1]) else ""


def _is_small(sample: Sample, players: list[Sample]) -> bool:
    """Returns whether a column's figures are too small to be a player's points."""
    largest = sorted(s.largest for s in players)[len(players) // 2]
    return sample.looks_like_minimums or sample.largest * _TIMES_SMALLER < largest


def _is_derived(sample: Sample, players: list[Sample]) -> bool:
    """Returns whether a column is the sum, a difference, the highest or the lowest of others."""
    others = [s for s in players if s.at < sample.at and s.side != sample.side]
    if len(others) < 2:
        return False
    rows = list(zip(*(s.by_row for s in others), strict=True))
    ways = [list(map(sum, rows)), list(map(max, rows)), list(map(min, rows))]
    for a, b in combinations(others[:6], 2):
        ways.append([x - y for x, y in zip(a.by_row, b.by_row, strict=True)])
    # A partner's column is a copy of another, and is not derived from it.
    is_copy = any(other.by_row == sample.by_row for other in players if other is not sample)
    own = list(map(abs, sample.by_row))
    return any(own) and not is_copy and own in (list(map(abs, way)) for way in ways)


def _sides_by_cells(samples: list[Sample], partners: str) -> bool:
    """Gives each column its side, in a table whose players' names are in the cells.

    Returns whether the columns of names had to be grouped into partners by their order alone.
    """
    names, figures = having(samples, *NAMING), having(samples, *_FIGURES)
    if _pair_by_shared_words(names, figures) or _pair_alternating(names, figures):
        return False
    scores = having(samples, "points") or having(samples, "total") or figures
    alike = len({re.sub(r"\d|\b\w\b", "", s.title) for s in scores}) == 1
    if len(scores) > 1 and alike and scores[0].meaning != "round-points":
        each, left_over = divmod(len(names), len(scores))
        if each and not left_over:
            for index, sample in enumerate(names):
                sample.side = 1 + (index % len(scores) if partners == "across" else index // each)
            for index, sample in enumerate(scores, 1):
                sample.side = index
            return each > 1
    for sample in names + figures:
        sample.side = 1
    # Each row has one side's points. An opponent that it names must have a row of its own.
    for sample in names[1:]:
        is_second = sample.parsed.side_numbers[:1] == (2,)
        if is_second and not sample.parsed.mentions("player", "players"):
            sample.side = 2
            if set(sample.values) <= set(names[0].values):
                sample.guess("ignore")
    return False


def _own_words(sample: Sample) -> frozenset[str]:
    """Returns the words in a column's heading that identify its side, such as "north" or "#2"."""
    if sample.parsed.side_numbers:
        return frozenset([f"#{sample.parsed.side_numbers[0]}"])
    return frozenset(word for word in sample.words if not heading(word).mentions(*_ANY_SIDES))


def _pair_by_shared_words(names: list[Sample], figures: list[Sample]) -> bool:
    """Assigns columns that share a heading word, such as "North" and "North score", to one side.

    Returns False, changing nothing, unless there are two or more sides and each gets a score
    column.
    """
    in_order = sorted(names, key=lambda sample: sample.parsed.side_numbers[:1])
    tags = list(dict.fromkeys(map(_own_words, in_order)))
    owners = {}
    for sample in figures:
        fitting = [tag for tag in tags if tag <= _own_words(sample)]
        if fitting:
            owners[sample] = tags.index(max(fitting, key=len)) + 1
    if len(tags) < 2 or len(set(owners.values())) < len(tags):
        return False
    for sample in names:
        sample.side = tags.index(_own_words(sample)) + 1
    for sample in figures:
        sample.side = owners.get(sample, 0)
    return True


def _pair_alternating(names: list[Sample], figures: list[Sample]) -> bool:
    """Assigns sides to columns that run name, points, name, points. Returns False if they don't."""
    ordered = sorted(names + figures, key=lambda sample: sample.at)
    runs = [list(run) for _, run in groupby(ordered, names.__contains__)]
    if len(runs) < 4 or len(runs) % 2:
        return False
    for index, run in enumerate(runs):
        for sample in run:
            sample.side = index // 2 + 1
    return True


def _settle_sums(own: list[Sample], spare: list[Sample]) -> None:
    """Decides which of one side's columns are added up, and which is their total.

    `spare` lists ignored numeric columns. They are added too if the sheet's total includes them.
    """
    figures = having(own, *_FIGURES)
    for total in reversed([s for s in figures if not (s.stated or s.parsed.mentions(*PARTS))]):
        others = [s for s in figures if s is not total and s.meaning != "total"]
        for parts in (others, having(others, *ADDING), others + spare):
            if total.is_sum({part: part.meaning for part in parts}):
                total.guess("total")
                for sample in others + spare:
                    if sample not in parts:
                        sample.guess("ignore", uncertain=sample.largest > LARGEST_COUNT)
                    elif sample.meaning not in ADDING:
                        sample.guess("points")
                        sample.side = total.side
                return
    added, totals = having(own, *ADDING), having(own, "total")
    if not added and totals and not having(own, FIGURES_UNKNOWN)[1:]:
        added = [min(totals, key=lambda sample: sample.parsed.mentions("running"))]
        added[0].meaning = "points"
    for sample in having(own, FIGURES_UNKNOWN):
        counts = not added or (sample.title and sample.in_fives and not sample.looks_like_minimums)
        sample.guess("points" if counts else "ignore", uncertain=True)
    scores = [s for s in having(added, "points") if not (s.stated or s.parsed.mentions(*PARTS))]
    for sample in added:
        # "Score" may include the books already, or be only the cards.
        beside_score = scores and sample.parsed.mentions("books", "cards", "meld")
        if (beside_score or (sample in scores[1:] and not sample.parsed.round)) and not totals:
            sample.guess(sample.meaning, uncertain=True)
