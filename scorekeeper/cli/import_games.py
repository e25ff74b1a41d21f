"""`scorekeeper import`: reads a score spreadsheet, and stores its games if the reading is sure."""

import argparse
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from scorekeeper.cli import import_report
from scorekeeper.cli.files import add_rules_option, chosen_rules, read_up_to
from scorekeeper.exchange.spreadsheet.answers import (
    ACCEPTABLE,
    CODE_PAGES,
    MARKS,
    MEANINGS,
    NUMBERS,
    WORDS,
    Answers,
)
from scorekeeper.exchange.spreadsheet.found import CORRECTIONS
from scorekeeper.exchange.spreadsheet.grid import letter
from scorekeeper.exchange.spreadsheet.headings import folded
from scorekeeper.exchange.spreadsheet.one_pass import Reading
from scorekeeper.exchange.spreadsheet.reading import read_spreadsheet
from scorekeeper.exchange.spreadsheet.remembering import Remembered
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import counted, figure
from scorekeeper.limits import MAX_SPREADSHEET_BYTES
from scorekeeper.refusal import Refusal

# The name under which this command appears in a game's list of changes.
PHONE = "An import"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, help="an xlsx, xls, ods or CSV file")
    add("--dry-run", action="store_true", help="say what was understood, and store nothing")
    add("--json", action="store_true", help="print JSON")
    add("--group", metavar="ID_OR_NAME", help="the group to add to, if there are several")
    add_rules_option(parser)
    for topic, words in (
        ("dates", "how to read a date such as 3/4/2025"),
        ("rows", "whether a row is of a round or a game"),
        ("figures", "points, or running totals"),
        ("wins", "which total wins; the lowest is made negative"),
        ("partners", "how partners' columns are ordered"),
        ("zeros", "what 0 points for a whole game means"),
        ("repeats", "what to do with a game that is in the sheet twice"),
    ):
        add(f"--{topic}", choices=WORDS[topic], default="", help=words)
    add("--headings", type=_number, metavar="ROW", help="the row of the first headings; 0 for none")
    add("--last-row", type=_number, metavar="ROW", help="the last row to read")
    add("--year", type=_number, help="the year of dates that have none")
    add("--rounds-a-game", type=_number, metavar="N", help="start a new game after every N rows")
    add("--encoding", choices=CODE_PAGES, default="", metavar="NAME", help=", ".join(CODE_PAGES))
    many: dict[str, Any] = {"action": "append", "default": []}
    meanings = f"a column's letter or heading, and one of: {', '.join(MEANINGS)}"
    meanings += "; then whose it is, if need be, as in D=points:2"
    add("--column", metavar="COLUMN=MEANING[:SIDE]", help=meanings, **many)
    add("--mark", metavar="ROW=KIND", help=f"a row, and one of: {', '.join(MARKS)}", **many)
    add("--cell", metavar="CELL=TEXT", help="what to read in a cell, as in C12=1450", **many)
    add("--accept", choices=ACCEPTABLE, help="say that what was asked about is right", **many)
    add("--player", metavar="NAME=KNOWN", help="a name in the sheet, and who that is", **many)
    add("--skip-tab", metavar="NAME", help="a tab to leave out", **many)
    add("--corrections", choices=CORRECTIONS, default="", help="for games that mend stored ones")
    earlier: dict[str, Any] = {"dest": "earlier", "action": "store_const", "default": ""}
    add("--afresh", const="ignore", help="ignore the answers about an earlier sheet", **earlier)
    add("--as-before", const="use", help="use the answers about an earlier sheet", **earlier)
    add("--undo", action="store_true", help="take back the latest import of a file of this name")


def _number(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number')
    return int(text)


def _pairs(given: list[str], option: str) -> dict[str, str]:
    if odd := [each for each in given if "=" not in each]:
        raise Refusal(f'"{odd[0]}" needs an "=" between its two parts.', option)
    return {left: right for left, _, right in (each.rpartition("=") for each in given)}


def _progress(words: str) -> Callable[[int], None]:
    def show(count: int) -> None:
        if sys.stderr.isatty():
            print(f"{words.format(figure(count))}…", end="\r", file=sys.stderr, flush=True)
        elif count % 10_000 == 0:
            print(words.format(figure(count)), file=sys.stderr)

    return show


def _answers(options: argparse.Namespace) -> Answers:
    by_name = {"columns": "column", "marks": "mark", "cells": "cell"}
    pairs = {topic: _pairs(getattr(options, name), f"--{name}") for topic, name in by_name.items()}
    stated: dict[str, Any] = pairs | {name: getattr(options, name) for name in (*WORDS, *NUMBERS)}
    for topic, value in stated.items():
        try:
            Answers(**{topic: value}).check()
        except Refusal as refusal:
            raise refusal.within(f"--{by_name.get(topic, topic).replace('_', '-')}") from None
    return Answers(skipped_tabs=tuple(options.skip_tab), accepted=tuple(options.accept), **stated)


def _from_group(options: argparse.Namespace) -> tuple[list[Remembered], dict[str, Rules]]:
    """Returns the group's saved answers to earlier import questions, and its rule sets by name."""
    # Imported here, so that a dry run needs no database and starts quickly.
    from scorekeeper.cli.database import chosen_group, open_database
    from scorekeeper.exchange.importing import rules_to_choose
    from scorekeeper.exchange.known_sheets import known_sheets

    # A missing group is created, or reported as an error, after the file has been read.
    with open_database(options), suppress(Refusal):
        group = chosen_group(options.group)
        return known_sheets(group), rules_to_choose(group)
    return [], {}


def _check_names(options: argparse.Namespace, reading: Reading) -> None:
    """Refuses an option that names a column, a tab or a row which the file lacks."""
    tables = [layout.table for layout in reading.layouts]
    columns = [(table, at) for table in tables for at in table.span]
    names = [n for t, at in columns for n in (letter(at), t.column_key(at), t.header.cell(at))]
    rows = (t.tab.key(row.number) for t in tables for row in (*t.above, t.header, *t.rows))
    marked = [*rows, *(t.tab.key(letter(at)) for t, at in columns)] if options.mark else []
    for option, asked, known in (
        ("--column", _pairs(options.column, ""), names),
        ("--skip-tab", options.skip_tab, reading.tabs),
        ("--mark", _pairs(options.mark, ""), marked),
    ):
        for name in asked:
            if folded(name) not in map(folded, known):
                raise Refusal(f'This file has no "{name}".', option)


def run(options: argparse.Namespace) -> None:
    if options.undo:
        print(_undo(options))
        return
    answers, content = _answers(options), read_up_to(options.file, MAX_SPREADSHEET_BYTES)
    with_group = options.group or not options.dry_run
    remembered, named = _from_group(options) if with_group else ([], {})
    rules = (named.get(options.rules) or chosen_rules(options.rules)) if options.rules else None
    usual = rules or next(iter(named.values()), None)
    reading = read_spreadsheet(content, answers, _progress("Read {} rows"), remembered, usual)
    if reading.problem and not reading.questions:
        raise reading.problem
    if not reading.is_sure:
        raise Refusal(import_report.questions(reading))
    _check_names(options, reading)
    if reading.spellings and not reading.answers.encoding:
        reading.warnings.append("To read its letters in another way, add --encoding NAME.")
    report: dict[str, Any] = {"warnings": reading.warnings}
    if with_group:
        report |= _store(reading, rules, options)
    if options.json:
        games = [game.as_data() for game in reading.games]
        ignored = import_report.ignored_columns(reading)
        print(json.dumps({"games": games, "ignored_columns": ignored, **report}))
    else:
        print(import_report.outcome(reading, report, options.dry_run))


def _store(reading: Reading, rules: Rules | None, options: argparse.Namespace) -> dict[str, Any]:
    from scorekeeper.cli.database import chosen_group, open_database
    from scorekeeper.exchange import importing

    same_as = _pairs(options.player, "--player")
    with open_database(options):
        group = chosen_group(options.group, may_add=not options.dry_run)
        plan = importing.plan_import(group, reading.games, same_as)
        if plan.corrections and not options.corrections:
            raise Refusal(import_report.corrections(reading, plan.corrections))
        added = sum(plan.to_add(options.corrections))
        if not options.dry_run:
            added = importing.import_games(
                group,
                reading.games,
                file_name=importing.file_label(options.file.name),
                phone=PHONE,
                rules=rules,
                same_as=same_as,
                sheet=reading.to_remember(),
                corrections=options.corrections,
                progress=_progress(f"Scored {{}} of {figure(added)} games"),
            )
        return {
            "warnings": reading.warnings + plan.warnings,
            "group": {"id": group.id, "name": group.name},
            "players": plan.players,
            "added": added,
            "corrected": len(plan.to_correct(options.corrections)),
            "deleted": sum(plan.is_deleted),
        }


def _undo(options: argparse.Namespace) -> str:
    from scorekeeper.cli.database import chosen_group, open_database
    from scorekeeper.exchange.importing import file_label, undo_import
    from scorekeeper.store.archive.imports import past_imports

    with open_database(options):
        group, name = chosen_group(options.group), file_label(options.file.name)
        past = next((each for each in past_imports(group) if each.record.file_name == name), None)
        if past is None:
            raise Refusal(f'{group.name} has no import from a file called "{name}".')
        count = past.games if options.dry_run else undo_import(group, past, PHONE)
        if options.json:
            return json.dumps({"removed": count})
        verb = "Would remove" if options.dry_run else "Removed"
        return f"{verb} {counted(count, 'games')} from {group.name}."
