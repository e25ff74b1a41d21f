"""`scorekeeper seat`: tables for numbered players, as a club night's page would seat them."""

import argparse
import json

from scorekeeper.club.room import Seating
from scorekeeper.club.seating import seat_night
from scorekeeper.limits import MAX_NIGHT_GAMES, MAX_NIGHT_PLAYERS, MIN_NIGHT_PLAYERS
from scorekeeper.refusal import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sizes = f"{MIN_NIGHT_PLAYERS} to {MAX_NIGHT_PLAYERS}"
    parser.add_argument("--players", type=int, required=True, metavar="N", help=sizes)
    parser.add_argument("--games", type=int, default=4, metavar="G", help="default: 4")
    parser.add_argument(
        "--fours-only", action="store_true", help="only tables of four; the others rest in turn"
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="S", help="another number gives another draw"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> None:
    if not MIN_NIGHT_PLAYERS <= options.players <= MAX_NIGHT_PLAYERS:
        sizes = f"{MIN_NIGHT_PLAYERS} to {MAX_NIGHT_PLAYERS}"
        raise Refusal(f"A night seats {sizes} players, not {options.players}.", "--players")
    if not 1 <= options.games <= MAX_NIGHT_GAMES:
        raise Refusal(f"A night has 1 to {MAX_NIGHT_GAMES} games, not {options.games}.", "--games")
    night = seat_night(
        options.players, options.games, fours_only=options.fours_only, seed=options.seed
    )
    if options.json:
        games = [{"tables": list(game.tables.values()), "resting": game.resting} for game in night]
        print(json.dumps({"games": games}))
    else:
        print("\n\n".join(_in_words(number, game) for number, game in enumerate(night, 1)))


def _in_words(number: int, game: Seating) -> str:
    lines = [f"Game {number}"]
    for table, sides in game.tables.items():
        names = (" & ".join(map(str, side)) for side in sides)
        lines.append(f"  Table {table}: {'  v  '.join(names)}")
    if game.resting:
        lines.append(f"  Resting: {', '.join(map(str, game.resting))}")
    return "\n".join(lines)
