"""The editor's questions about requirements, such as the books that a side needs to go out.

A requirement maps keys to minimum counts, such as {"clean": 1, "dirty": 2}. It can also be the
condition for a book or bonus to count in a side's favour rather than against it.
"""

from collections.abc import Iterable, Mapping

from scorekeeper.game.editing.rows import row_in
from scorekeeper.game.rulebook.terms import capital
from scorekeeper.game.rules import ALL_BOOKS, MELDED, Rules
from scorekeeper.game.words import book_word
from scorekeeper.limits import MAX_COUNT
from scorekeeper.web.rules.editor.answers import Answer, Asking, any_changed, filled_in
from scorekeeper.web.rules.editor.common import SPECIAL_BOOKS, ask_points, offered_row, set_points


def every_need(rules: Rules) -> list[str]:
    """Returns every key that may appear in a requirement: counted items, then yes/no items."""
    counted = [line.key for line in rules.lines if not line.yes_or_no]
    return [*counted, ALL_BOOKS, *(line.key for line in rules.lines if line.yes_or_no), MELDED]


def book_needs(rules: Rules, shown: Mapping[str, int]) -> list[str]:
    """Returns the requirement keys to show: each kind of book, `ALL_BOOKS`, and any in `shown`."""
    return list(dict.fromkeys([*(line.key for line in rules.lines_of("book")), ALL_BOOKS, *shown]))


def ask_needs(
    ask: Asking, name: str, keys: Iterable[str], shown: Mapping[str, int]
) -> dict[str, Answer]:
    """Adds a field for each requirement key: a checkbox for a yes/no item, or else a number box."""
    answers = {}
    for key in keys:
        if key == ALL_BOOKS:
            label, yes_or_no = f"{capital(book_word(ask.rules))}s in all", False
        elif key == MELDED:
            label, yes_or_no = "Any meld", True
        else:
            line = offered_row(ask.rules, key)
            label, yes_or_no = line.label, line.yes_or_no
        if yes_or_no and shown.get(key, 0) <= 1:
            answers[key] = ask.tick(f"{name}-{key}", label, bool(shown.get(key)))
        else:
            answers[key] = ask.number(f"{name}-{key}", label, shown.get(key), most=MAX_COUNT)
    return answers


def read_needs(answers: Mapping[str, Answer]) -> dict[str, int] | None:
    """Reads the boxes of `ask_needs` as a requirement. Returns None if they are all empty."""
    given = {key: answer.value for key, answer in answers.items()}
    return {key: int(n) for key, n in given.items() if n is not None and n is not False} or None


def without_removed_rows(ask: Asking, answers: Mapping[str, Answer]) -> dict[str, Answer]:
    return {k: a for k, a in answers.items() if k in (ALL_BOOKS, MELDED) or row_in(ask.data, k)}


def set_needs(ask: Asking, needs: object, players: str = "") -> None:
    """Sets the books required to go out in the draft rules, or clears them if `needs` is None.

    If `players` is given, such as "4", the change applies only to games with that many players.
    """
    going_out = ask.data["going_out"]
    if not players:
        going_out["books"] = needs
        return
    sizes = (going_out.get("books_by_players") or {}) | {players: needs}
    going_out["books_by_players"] = {
        n: each for n, each in sizes.items() if each is not None
    } or None


def going_out(ask: Asking) -> None:
    """Asks about the books and the bonus for going out. Call this after `book_values`."""
    rules = ask.rules
    by_round = rules.going_out.books or ({},)
    if len(by_round) == 1:
        keys = [*(line.key for line in rules.lines_of("book")), *SPECIAL_BOOKS, *by_round[0]]
        answers = ask_needs(ask, "need", dict.fromkeys(keys), by_round[0])
        kept = without_removed_rows(ask, answers)
        if any_changed(*kept.values()):
            set_needs(ask, read_needs(kept))
    if out := next(iter(rules.lines_of("out")), None):
        set_points(ask, out.key, ask_points(ask, "out-bonus", "Bonus for going out", out))


def going_out_by_round(ask: Asking, players: str = "") -> None:
    rule = ask.rules.going_out
    by_round = (rule.books_by_players or {}).get(players) if players else rule.books
    # A round that needs nothing shows 0, since empty boxes mean "as in the round before".
    shown = [needs or {ALL_BOOKS: 0} for needs in by_round or ()]
    ways_out = {line.key for line in ask.rules.lines_of("out")}
    keys = [k for k in every_need(ask.rules) if k not in ways_out or any(k in n for n in shown)]
    rounds = [
        ask_needs(ask, f"out-{number + 1}", keys, shown[number] if number < len(shown) else {})
        for number in range(ask.length("out", max(len(shown), ask.usual_rounds)))
    ]
    if any_changed(*(answer for answers in rounds for answer in answers.values())):
        needs = filled_in([read_needs(answers) for answers in rounds])
        set_needs(ask, [each or {} for each in needs] if needs != [None] else None, players)
