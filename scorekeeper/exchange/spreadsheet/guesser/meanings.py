"""Guesses what each column holds: first from its own heading and cells, then from the others."""

import re

from scorekeeper.exchange.spreadsheet.cells import LARGEST_COUNT, LARGEST_MINIMUM, number_in
from scorekeeper.exchange.spreadsheet.dates import DATE_PARTS, MONTHS, date_in, is_date, kind_of
from scorekeeper.exchange.spreadsheet.guesser.samples import FIGURES_UNKNOWN, Sample, having
from scorekeeper.exchange.spreadsheet.headings import FIGURES, PARTS, folded, heading, round_number
from scorekeeper.exchange.spreadsheet.layout import ADDING, NAMING, SCORING

_YES_OR_NO = re.compile(r"(?i)true|false|yes|no|[ynxwl✓✔]|won|lost|win|loss|wahr|falsch|vrai|faux")
# Numbers that aren't a round's: money, a time of day, or a count of wins such as 3-1.
_NOT_A_ROUND = re.compile(r"[$€£%]|\d[.:]\d|\d[-/][0-3]?\d\b")
_ID_HEADINGS = ("id", "#", "no", "no.")
_OCCASION = re.compile(r"(g|game|wk|week|night) ?#?\d+|\d\d?/\d\d?")
# Temporary meanings, for a column of rounds' minimums and for text under an unknown heading.
_MINIMUM, _WORDS_UNKNOWN = "minimum", "unknown words"


def guess_meanings(samples: list[Sample]) -> None:
    """Guesses a meaning for each column that a person hasn't given one.

    Columns may be left as FIGURES_UNKNOWN, for `sides.py` to decide.
    """
    figures = [s for s in samples if s.numeric and not s.has_numbered_days]
    large = any(sample.largest > LARGEST_MINIMUM for sample in figures)
    for sample in (each for each in samples if each.values):
        if sample.has_numbered_days or sample.has_written_days:
            sample.guess("date")
        elif sample.numeric:
            _guess_figures(sample, large)
        else:
            sample.guess(_meaning_of_words(sample))
    _ignore_table_beside(samples)
    _choose_date_columns(samples)
    _choose_name_columns(samples)
    _find_game_and_round_columns(samples)
    _find_counting_columns(samples)
    for sample in having(samples, _WORDS_UNKNOWN):
        sample.guess("ignore")


def _guess_figures(sample: Sample, large: bool) -> None:
    """Guesses what a column of numbers holds. `large` says whether the table has big scores."""
    parsed, mentions = sample.parsed, sample.parsed.mentions
    small = sample.largest <= LARGEST_COUNT
    like_points = not sample.counts_up and (not small or (sample.in_fives and not large))
    of_rounds = parsed.only_mentions("minimum", "round") or parsed.kinds == {"meld"}
    of_rounds = of_rounds or (not sample.title and len(set(sample.numbers)) > 1)
    if sample.looks_like_minimums and of_rounds and parsed.round is None and not mentions("score"):
        sample.guess(_MINIMUM)
    elif mentions("aside") or parsed.only_mentions("note", "place"):
        # Ask if the heading may be a name, as "Pat High" may be in spite of the word "high".
        sample.guess("ignore", uncertain=like_points and bool(parsed.unknown_words))
    elif len(sample.values) > 2 and sample.mostly(lambda text: isinstance(number_in(text), float)):
        sample.guess("ignore", uncertain=True)
    elif sample.words == {"table"} and small:
        sample.guess("game")
    elif mentions(*FIGURES):
        is_count = small and large and (mentions("books") or not sample.in_fives)
        is_points = mentions("score", "total") or not is_count
        sample.guess(_meaning_of_points(sample) if is_points else "ignore")
    elif (parsed.round is not None and not sample.counts_up) or kind_of(sample.title) == "number":
        sample.guess("round-points")
    elif folded(sample.title) in _ID_HEADINGS or (mentions("game") and not parsed.numbered):
        is_id = "games" not in sample.words and not (parsed.unknown_words and like_points)
        sample.guess("game" if is_id else "ignore", uncertain=like_points and not is_id)
    elif like_points:
        sample.guess(FIGURES_UNKNOWN)
    elif mentions("round") or is_date(sample.title) or mentions("game"):
        in_passing = parsed.unknown_words or sample.words & {"rounds", "hands"} or parsed.winner
        sample.guess("ignore" if in_passing and not sample.counts_up else "round")
    elif parsed.only_mentions("team"):
        sample.guess("team")
    else:
        sample.guess("ignore" if parsed.known or parsed.winner else FIGURES_UNKNOWN)


def _meaning_of_points(sample: Sample) -> str:
    """Returns the meaning of a column of numbers whose heading mentions points or a total."""
    mentions = sample.parsed.mentions
    if mentions("running") or (mentions("total") and not mentions("round", *PARTS)):
        return "total"
    if re.search(r"game ?\d", folded(sample.title)):
        return "game-points"
    if mentions("minus"):
        return "minus"
    return "points" if sample.parsed.round is None else "round-points"


def _is_round_label(text: str) -> bool:
    numbered = round_number(text) is not None and len(text) > 2 and not _NOT_A_ROUND.search(text)
    return numbered or heading(text).round is not None or heading(text).only_mentions(*FIGURES)


def _meaning_of_words(sample: Sample) -> str:
    """Guesses what a column of text holds, from its heading and its cells."""
    parsed, mentions, mostly = sample.parsed, sample.parsed.mentions, sample.mostly
    names = mentions("player", "players", "team")
    # A column of unreadable points must count as points, so that it is refused and not skipped.
    broken = parsed.side_numbers or sample.numbers or mostly(re.compile(r"\d").search)
    heads_games = parsed.only_mentions("game") and not mentions("team", "players")
    only_a_side = parsed.side_numbers and not parsed.kinds and not parsed.unknown_words
    # The first test that passes gives the meaning.
    tests = (
        ("players", parsed.is_surname or (parsed.kinds == {"place"} and parsed.side_numbers)),
        ("note" if mentions("note") else "place", mentions("note", "place")),
        ("date", folded(sample.title) in DATE_PARTS and sample.words != {"day"}),
        ("ignore", mentions("aside", "bonus") or mostly(_YES_OR_NO.fullmatch)),
        ("points" if broken else "ignore", parsed.only_mentions("score", "total") and not names),
        ("round", mostly(lambda value: heading(value).round and heading(value).known)),
        ("game", heads_games and not parsed.side_numbers),
        ("game", mostly(lambda value: heading(value).kinds == {"game"} and heading(value).known)),
        ("players", names or only_a_side),
        ("date", parsed.only_mentions("date") and sample.words != {"day"}),
        ("round", mostly(_is_round_label) and not (parsed.unknown_words and parsed.kinds)),
        ("round-points", parsed.known and parsed.round),
        (FIGURES_UNKNOWN, sample.title and sample.numbers and not parsed.kinds),
    )
    return next((meaning for meaning, fits in tests if fits), _WORDS_UNKNOWN)


def _ignore_table_beside(samples: list[Sample]) -> None:
    """Leaves out a second table, such as standings, to the right of the scores."""
    for index, edge in enumerate(samples):
        left, right = samples[:index], [s for s in samples[index:] if s.values]
        scores = [s for s in having(left, FIGURES_UNKNOWN, *ADDING) if not s.counts_up]
        if len(scores) < 2 or not any(s.numeric for s in right) or right[0].numeric:
            continue
        is_gap = not (edge.title or edge.values)
        by_name = all(s.parsed.unknown_words or s.parsed.side_numbers for s in scores)
        ends_names = by_name and not having(left, *NAMING, _WORDS_UNKNOWN)
        is_labels = edge.values and edge.meaning in ("players", "ignore", _WORDS_UNKNOWN)
        titles = {s.title for s in left if s.title}
        is_side = right[0].parsed.side_numbers or right[0].title in titles
        if (is_gap or (ends_names and is_labels)) and not is_side:
            for sample in (s for s in right if s.meaning not in ("date", "round", "note", "place")):
                sample.guess("ignore", uncertain=sample.numeric and sample.meaning != "ignore")
            return


def _choose_date_columns(samples: list[Sample]) -> None:
    """Picks the date column: the first with full dates, or else the Year, Month and Day columns."""
    whole = [s for s in having(samples, "date") if s.has_numbered_days or s.mostly(date_in)]
    for sample in samples:
        if whole and sample is not whole[0] and sample.meaning == "date":
            sample.guess("ignore")
        elif not whole and folded(sample.title) in DATE_PARTS and sample.values:
            sample.guess("date")


def _choose_name_columns(samples: list[Sample]) -> None:
    """Decides which columns of text hold the players' names."""
    figures = having(samples, *SCORING, FIGURES_UNKNOWN)
    # Words under "North" are names if there are points under "North score".
    words = [s for s in having(samples, _WORDS_UNKNOWN, "players", "place") if s.words]
    if len(seats := [s for s in words if any(s.words < f.words for f in figures)]) > 1:
        for sample in seats:
            sample.guess("players")
    _ignore_other_names(samples)
    named, words = having(samples, *NAMING), having(samples, _WORDS_UNKNOWN)
    words = [s for s in words if not s.mostly(lambda v: heading(v).mentions("aside", "total"))]
    unknown = [s for s in having(samples, FIGURES_UNKNOWN) if not _heads_one_game(s)]
    by_name = [s for s in figures if s in unknown or s.parsed.unknown_words]
    by_name = [s for s in by_name if s.title and not s.counts_up]
    if people := [s for s in named if s.parsed.mentions("player", "players")]:
        # Beside columns for its players, a "Team" column holds the team's name.
        for sample in (s for s in named if s.parsed.mentions("team")):
            if sample not in people or (len(people) > 1 and "name" in sample.words):
                sample.guess("team")
    if named or not words or len({s.title for s in by_name}) > 1:
        return
    if len(figures) == 1 == len(by_name) and words[0].at > figures[0].at and words[0].title:
        # Nobody plays alone, so this is a second player's column, with points that can't be read.
        words[0].guess(FIGURES_UNKNOWN)
        return
    scores = [s for s in figures if s.parsed.mentions("score", "total", *PARTS)] or by_name
    scores = scores or [s for s in figures if not s.counts_up]
    bare = len(scores) > 1 and not any(s.parsed.mentions(*PARTS) for s in scores)
    varied = max(words, key=lambda sample: len(set(sample.values)))
    for sample in words if bare and len(words) % len(scores) == 0 else [varied]:
        sample.guess("players", uncertain=len(words) > 1 and not bare)


def _ignore_other_names(samples: list[Sample]) -> None:
    """Leaves out columns of names that aren't a side, such as "Winner" with no "Loser"."""
    named = having(samples, "players")
    plain = [s for s in named if s.parsed.known and s.parsed.mentions("player")]
    has_plain_names = any(not s.parsed.side_numbers for s in plain)
    for sample in named:
        qualified = sample.parsed.unknown_words and sample.parsed.mentions("player")
        if qualified and has_plain_names and not sample.parsed.is_surname:
            sample.guess("ignore")
    others = [s.parsed.side_numbers[:1] for s in named if not s.parsed.winner]
    if len(others) == len(named) or (2,) not in others or (1,) in others:
        for sample in samples:
            if sample.parsed.winner and (sample in named or sample.parsed.mentions(*FIGURES)):
                sample.guess("ignore")


def _heads_one_game(sample: Sample) -> bool:
    """Returns whether the column's heading is a date, a month or a numbered game."""
    title, others = folded(sample.title), sample.parsed.unknown_words
    is_month = len(others) == 1 and others[0] in MONTHS
    return bool(is_month or is_date(title) or _OCCASION.fullmatch(title))


def _find_game_and_round_columns(samples: list[Sample]) -> None:
    """Finds columns that each hold one game ("Jan", "G1") or one round ("Score 1").

    Only a table in which each row names a single side can have such columns.
    """
    names = having(samples, *NAMING)
    if not names or names[-1].parsed.side_numbers:
        return
    for sample in filter(_heads_one_game, having(samples, FIGURES_UNKNOWN)):
        sample.guess("game-points")
    points = having(samples, "points")
    numbered = all(s.parsed.numbered and s.parsed.known for s in points)
    has_parts = any(s.parsed.mentions(*PARTS) for s in points)
    if len(names) == 1 < len(points) and numbered and not has_parts:
        for sample in points:
            sample.guess("round-points")


def _find_counting_columns(samples: list[Sample]) -> None:
    """Recognises a column of round or game numbers by its cells, where its heading is unknown."""
    for sample in having(samples, FIGURES_UNKNOWN):
        numbers = sample.numbers
        if set(numbers) == {0, 1} and numbers[0] == 1:
            is_split = having(samples, "game", "date", "round")
            sample.guess("ignore" if is_split else "starts", uncertain=True)
        elif numbers and sample.counts_up and numbers[0] == 1:
            # Round numbers start again at 1, and game numbers don't. A short list could be either.
            is_rounds = numbers != sorted(numbers) or len(set(numbers)) == len(numbers) < 6
            if having(samples, "date") and all(having(samples, "date")[0].cells):
                is_rounds &= len(set(having(samples, "date")[0].cells)) < len(numbers)
            meaning = "round" if is_rounds else "game"
            taken = having(samples, meaning, f"{meaning}-points")
            sample.guess("ignore" if taken else meaning, uncertain=bool(sample.title))
    for sample in having(samples, _MINIMUM):
        sample.guess("ignore" if having(samples, "round", "round-points") else "round")
