"""Reads the rules files (`--rules NAME_OR_FILE`) and game files named on the command line."""

import argparse
import sys
from pathlib import Path

from scorekeeper.game.description import Description
from scorekeeper.game.files.file_text import encoding_warning
from scorekeeper.game.files.game_file import place_in_game, read_game
from scorekeeper.game.files.rules_file import read_rules
from scorekeeper.game.files.spelling import known_word
from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.game.rules import Rules
from scorekeeper.limits import MAX_GAME_BYTES, MAX_RULES_BYTES
from scorekeeper.refusal import Refusal, not_one_of


def add_rules_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", metavar="NAME_OR_FILE", help=f"a rules file, or one of: {', '.join(PRESETS)}"
    )


def read_up_to(path: Path, most: int) -> bytes:
    """Reads a file, but no more than `most` + 1 bytes, so the caller can tell it is too large."""
    with path.open("rb") as file:
        return file.read(most + 1)


def _warn_of_encoding(content: bytes, file: str) -> None:
    if warning := encoding_warning(content):
        print(f"{file}: {warning}", file=sys.stderr)


def chosen_rules(name_or_file: str) -> Rules:
    if name_or_file in PRESETS:
        return preset(name_or_file)
    path = Path(name_or_file)
    if not name_or_file or (path.stem == name_or_file and not path.exists()):
        if name := known_word(name_or_file, PRESETS):
            return preset(name)
        raise Refusal(f"{not_one_of(name_or_file, PRESETS)} No file has that name.", "--rules")
    content = read_up_to(path, MAX_RULES_BYTES)
    _warn_of_encoding(content, name_or_file)
    try:
        return read_rules(content)
    except Refusal as refusal:
        raise Refusal(str(refusal), name_or_file) from None


def chosen_game(file: str, rules_option: str | None) -> Description:
    """Reads a game file, or standard input if its name is "-"."""
    rules = None if rules_option is None else chosen_rules(rules_option)
    if piped := file == "-":
        content = sys.stdin.buffer.read(MAX_GAME_BYTES + 1)
    else:
        content = read_up_to(Path(file), MAX_GAME_BYTES)
    _warn_of_encoding(content, file)
    try:
        return read_game(content, rules)
    except Refusal as refusal:
        place = ["standard input" if piped else file, place_in_game(refusal.field)]
        raise Refusal(refusal.cause, ": ".join(filter(None, place))) from None
