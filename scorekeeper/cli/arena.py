"""`scorekeeper arena`: plays two computer players, built in or your own, against each other."""

import argparse
import json
import marshal
import sys
from collections.abc import Callable
from contextlib import ExitStack, redirect_stdout
from importlib import import_module
from pathlib import Path

from scorekeeper.cli.files import add_rules_option, chosen_rules
from scorekeeper.game.computer.arena import BUILT_IN, Entrant, Result, built_in, match_result
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.playing.unplayed import check_table, unplayed, usual_sides
from scorekeeper.game.playing.view import View
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import counted, figure
from scorekeeper.limits import MAX_ARENA_GAMES
from scorekeeper.refusal import Refusal, not_one_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help=f"{', '.join(BUILT_IN)}, or module:function")
    parser.add_argument("b", metavar="B", help="the same; it plays every other side")
    add_rules_option(parser)
    parser.add_argument("--players", type=int, default=4, metavar="N", help="default: 4")
    parser.add_argument(
        "--sides", type=int, metavar="N", help="default: pairs for 4, 6 or 8 players, else alone"
    )
    parser.add_argument("--games", type=int, default=100, metavar="N", help="default: 100")
    parser.add_argument(
        "--seed", type=int, default=0, metavar="S", help="another number gives other deals"
    )
    parser.add_argument("--record", type=Path, metavar="FILE", help="record the games, one a line")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: argparse.Namespace) -> None:
    rules = chosen_rules("standard" if options.rules is None else options.rules)
    seats, games = options.players, options.games
    sides = usual_sides(seats) if options.sides is None else options.sides
    if not 1 <= games <= MAX_ARENA_GAMES:
        raise Refusal(f"Play 1 to {figure(MAX_ARENA_GAMES)} games, not {games}.", "--games")
    check_table(rules, seats, sides)
    # Anything that a user's player prints must stay out of the result on standard output.
    with redirect_stdout(sys.stderr), ExitStack() as stack:
        a, b = _entrant(options.a, rules), _entrant(options.b, rules)
        for sentence in unplayed(rules, seats, sides):
            print(sentence)
        file = options.record and stack.enter_context(options.record.open("w", encoding="utf-8"))
        record = file and (lambda game: print(json.dumps(game), file=file))
        result = match_result(
            a, b, rules, seats=seats, sides=sides, games=games, seed=options.seed, record=record
        )
    print(json.dumps(result.as_data()) if options.json else _in_words(result, a, b))


def _in_words(result: Result, a: Entrant, b: Entrant) -> str:
    lines = [
        f"{entrant.name} won {figure(wins)} ({wins / result.games:.1%})"
        for entrant, wins in zip((a, b), result.wins, strict=True)
    ]
    lead = round(result.margin)
    return (
        f"{counted(result.games, 'games')}: {', '.join(lines)}, {figure(result.ties)} tied.\n"
        f"{a.name} {'trailed' if lead < 0 else 'led'} by {counted(abs(lead), 'points')} a round."
    )


def _entrant(name: str, rules: Rules) -> Entrant:
    if name.lower() in BUILT_IN:
        return built_in(name.lower())
    if ":" not in name:
        raise Refusal(f"{not_one_of(name, BUILT_IN)} Your own player is module:function.", "player")
    function, rules_data = _function(name), rules.as_data()

    def player(view: View, _: Terms) -> object:
        # A copy, so that nothing the player does to it can reach the game.
        own_view = marshal.loads(marshal.dumps(view | {"rules": rules_data}))
        try:
            return function(own_view)
        except Exception as error:
            place = f"in seat {view['seat']} in round {view['round']}"
            raise Refusal(f"{name}, {place}, failed with {error!r}") from error

    return Entrant(name, lambda _: player)


def _function(name: str) -> Callable[[View], object]:
    module, _, attribute = name.partition(":")
    # As with `python -m`, a module may be in the current folder.
    sys.path.append(str(Path.cwd()))
    try:
        function: Callable[[View], object] = getattr(import_module(module), attribute)
    except Exception as error:
        raise Refusal(f"This player can’t be loaded: {error}", name) from error
    if not callable(function):
        raise Refusal("This is not a function.", name)
    return function
