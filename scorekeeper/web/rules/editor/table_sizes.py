"""The editor's questions about rules that vary with the number of players, such as decks."""

from scorekeeper.game.rules import TABLE_SIZES
from scorekeeper.game.rules.declarations import ByPlayers
from scorekeeper.game.rules.rule_set import DECLARED
from scorekeeper.limits import MAX_COUNT
from scorekeeper.web.rules.editor.answers import Asking, any_changed
from scorekeeper.web.rules.editor.needs import ask_needs, book_needs, read_needs, set_needs


def by_players(ask: Asking) -> None:
    for players in TABLE_SIZES:
        for rule in DECLARED.values():
            if isinstance(rule, ByPlayers):
                _number(ask, rule, players)
        _going_out(ask, players)


def _number(ask: Asking, rule: ByPlayers, players: str) -> None:
    section = ask.data[rule.section]
    sizes = section.get(rule.key) or {}
    name = f"players-{players}-{rule.replaces}"
    answer = ask.number(name, rule.question, sizes.get(players), 1, MAX_COUNT)
    ask.panels.setdefault(players, []).append((answer.field, rule))
    if answer.changed:
        sizes = sizes | {players: answer.value}
        section[rule.key] = {size: count for size, count in sizes.items() if count} or None


def _going_out(ask: Asking, players: str) -> None:
    """Adds boxes for the books that this many players need to go out, unless they vary by round."""
    first, *later = (ask.rules.going_out.books_by_players or {}).get(players, ({},))
    if not later:
        answers = ask_needs(ask, f"players-{players}-needs", book_needs(ask.rules, first), first)
        if any_changed(*answers.values()):
            set_needs(ask, read_needs(answers), players)
