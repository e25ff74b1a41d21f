"""Formats the output of `scorekeeper import`: the games found, any questions, and the outcome."""

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from scorekeeper.exchange.spreadsheet.answers import FIGURES_ARE, ROW_KINDS
from scorekeeper.exchange.spreadsheet.found import CORRECTIONS, Correction, FoundGame
from scorekeeper.exchange.spreadsheet.grid import letter
from scorekeeper.exchange.spreadsheet.one_pass import Reading
from scorekeeper.exchange.spreadsheet.questions import Choice
from scorekeeper.game.words import counted, figure

GAMES_LISTED = 50
_OPTIONS = {"columns": "--column", "marks": "--mark", "accepted": "--accept"}


def ignored_columns(reading: Reading) -> list[str]:
    """Names the columns that were left out and aren't empty, by heading or else by letter."""
    ignored = (
        column.heading or letter(column.at)
        for layout in reading.layouts
        for column in layout.columns
        if column.meaning == "ignore"
        if column.heading or any(row.cell(column.at) for row in layout.table.rows)
    )
    return list(dict.fromkeys(ignored))


def _scores(game: FoundGame) -> str:
    sides = zip(game.names, game.totals, strict=True)
    return ", ".join(f"{name} {figure(total)}" for name, total in sides)


def _dated(game: FoundGame) -> str:
    return f"{game.played_on or 'No date'!s:10}  {_scores(game)}"


def _reading(reading: Reading) -> Iterator[str]:
    yield from (f"  {_dated(game)}" for game in reading.games[:GAMES_LISTED])
    if len(reading.games) > GAMES_LISTED:
        yield f"  and {figure(len(reading.games) - GAMES_LISTED)} more"
    for layout in {each.table.kind: each for each in reversed(reading.layouts)}.values():
        yield f"Layout: {ROW_KINDS[layout.rows_are]}. {FIGURES_ARE[layout.figures or 'points']}."
        for column in layout.columns:
            meaning = f"{column.meaning}:{column.side}" if column.side else column.meaning
            yield f"  {layout.table.column_key(column.at):5}{meaning:16}{column.heading}"


def _option(choice: Choice) -> str:
    """Returns the command-line options that give this answer, such as "--rows games"."""
    if choice.topic == "earlier":
        return "--as-before" if choice.value == "use" else "--afresh"
    option = _OPTIONS.get(choice.topic, f"--{choice.topic.replace('_', '-')}")
    keys = choice.key.split(",") if choice.topic == "columns" else [choice.key]
    words = (f"{key}={choice.value}" if key else choice.value for key in keys)
    return " ".join(f"{option} {shlex.quote(word)}" for word in words)


def questions(reading: Reading) -> str:
    """Returns a message listing the games found, and the options that answer each open question."""
    lines = ["Nothing was stored, because the reading is not sure."]
    if reading.games:
        lines.append(f"The best reading has {counted(len(reading.games), 'games')}:")
        lines += _reading(reading)
    for question in reading.questions:
        lines.append(f"{question} Add{' one of' if len(question.choices) > 1 else ''}:")
        for choice in question.choices:
            lines.append(f"  {_option(choice)}   {choice.label}")
            if example := question.examples.get(choice):
                lines.append(f"      A game is then: {_scores(example)}")
    if reading.problem:
        lines.append(f"As it is read now, this can't be used. {reading.problem}")
    if reading.layouts:
        lines += ["To change anything else, use --column, --mark, --cell or --rules. See --help."]
    return "\n".join(lines)


def corrections(reading: Reading, corrected: Mapping[int, Correction]) -> str:
    """Returns a message that lists the stored games which a sheet seems to correct."""
    lines = ["Nothing was stored, because this sheet seems to correct games that the group has."]
    for index, old in list(corrected.items())[:GAMES_LISTED]:
        game = reading.games[index]
        stored = replace(game, played_on=old.played_on, rounds=(tuple(old.totals),))
        lines += [f"  Stored:  {_dated(stored)}", f"  Sheet:   {_dated(game)}"]
    options = (f"  --corrections {key}   {words}" for key, words in CORRECTIONS.items())
    return "\n".join([*lines, "Add one of:", *options])


def outcome(reading: Reading, report: dict[str, Any], dry_run: bool) -> str:
    lines = [f"Found {counted(len(reading.games), 'games')}:", *_reading(reading)]
    names = {name: None for g in reading.games for side in g.sides for name in side.players if name}
    lines += ["Players:"] * bool(names)
    for name, known in report.get("players", names).items():
        match = "" if "players" not in report else f" (known as {known})" if known else " (new)"
        lines.append(f"  {name}{match}")
    lines += [f"Check: {warning}" for warning in report["warnings"]]
    if "added" in report:
        added, corrected = report["added"], report["corrected"]
        repeats = len(reading.games) - added - corrected - report["deleted"]
        there = f" It has {figure(repeats)} of them already." if repeats else ""
        verb = "Would add" if dry_run else "Added"
        lines.append(f"{verb} {counted(added, 'games')} to {report['group']['name']}.{there}")
        if corrected:
            verb = "Would correct" if dry_run else "Corrected"
            lines.append(f"{verb} {counted(corrected, 'games')}.")
    return "\n".join(lines + ["Nothing was stored."] * dry_run)
