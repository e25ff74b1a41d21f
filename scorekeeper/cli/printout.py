"""`scorekeeper print`: a score sheet, the rules or table cards, as a PDF."""

import argparse
from pathlib import Path

from scorekeeper.cli.files import add_rules_option, chosen_game, chosen_rules
from scorekeeper.game.archive.story import story_of
from scorekeeper.game.table import Sheet, Side
from scorekeeper.limits import MAX_SEATS, MAX_SIDES, MIN_SIDES
from scorekeeper.printing.document import compose
from scorekeeper.printing.grid import blank_sheet
from scorekeeper.printing.kinds import KINDS, players_at
from scorekeeper.printing.page import PAPERS, Page
from scorekeeper.printing.typesetter import INSTALL_PANGO, make_pdf
from scorekeeper.refusal import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("what", type=str.lower, choices=KINDS, help="what to print")
    parser.add_argument(
        "--game", type=Path, metavar="GAME.json", help="fill in the sheet from this"
    )
    add_rules_option(parser)
    parser.add_argument(
        "--sides",
        type=int,
        choices=range(MIN_SIDES, MAX_SIDES + 1),
        help=f"sides on a blank sheet (default: {MIN_SIDES})",
    )
    parser.add_argument(
        "--players",
        type=int,
        choices=range(1, MAX_SEATS + 1),
        help="how many table cards (default: one for each seat)",
    )
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="letter")
    parser.add_argument("--large", action="store_true", help="large print")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.pdf")


def _sheet(options: argparse.Namespace) -> Sheet:
    if options.game is None:
        rules = chosen_rules("standard" if options.rules is None else options.rules)
        return blank_sheet(rules, [Side()] * (options.sides or MIN_SIDES))
    if options.sides:
        raise Refusal("A game file has its own sides, so leave this out.", "--sides")
    return chosen_game(str(options.game), options.rules).sheet


def run(options: argparse.Namespace) -> None:
    sheet = _sheet(options)
    context = {
        "sheet": sheet,
        "story": story_of(sheet),
        "rules": sheet.standings.rules,
        "players": options.players or players_at(sheet.sides),
    }
    document = compose(KINDS[options.what].template, Page(options.paper, options.large), context)
    if (pdf := make_pdf(document)) is None:
        raise Refusal(
            f"Making a PDF needs Pango: install it with `{INSTALL_PANGO}`, "
            "or print from the app, which then uses the browser."
        )
    options.output.write_bytes(pdf)
