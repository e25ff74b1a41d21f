"""Asks about the bonus that a side gets for having a certain set of books."""

from collections.abc import Mapping

from scorekeeper.game.rules import ALL_BOOKS
from scorekeeper.game.words import book_word
from scorekeeper.web.rules.editor.answers import Answer, Asking, any_changed
from scorekeeper.web.rules.editor.needs import (
    ask_needs,
    book_needs,
    read_needs,
    without_removed_rows,
)


def books_extra(ask: Asking) -> None:
    """Asks about the bonus for a set of books. Call this after any question that removes rows."""
    extra = ask.rules.scoring.books_extra
    shown = extra.needs if extra else {}
    label = f"There is an extra for having certain {book_word(ask.rules)}s together"
    has = ask.tick("together", label, bool(extra))
    answers = ask_needs(ask, "together-needs", book_needs(ask.rules, shown), shown)
    chosen = extra and extra.kinds
    kinds = {
        row.key: ask.tick(f"counted-{row.key}", row.label, not chosen or row.key in chosen)
        for row in ask.rules.lines_of("book")
    }
    points = ask.signed("together-points", "Extra, added once", extra.points if extra else None)
    if not any_changed(has, points, *answers.values(), *kinds.values()):
        return
    kept = without_removed_rows(ask, answers)
    scoring = ask.data.setdefault("scoring", {})
    if not has.value:
        scoring["books_extra"] = None
    elif not any((needs := read_needs(kept) or {}).values()):
        has.refuse("Say what a side must have, or take the tick off.")
    elif points.needed() is not None:
        counted = _kinds_counted(without_removed_rows(ask, kinds), needs, answers[ALL_BOOKS])
        scoring["books_extra"] = {"needs": needs, "kinds": counted, "points": points.value}


def _kinds_counted(
    ticks: Mapping[str, Answer], needs: Mapping[str, int], in_all: Answer
) -> list[str] | None:
    """Returns the keys of the ticked kinds of book, or None if all are ticked or on an error."""
    counted = [key for key, tick in ticks.items() if tick.value]
    if len(counted) == len(ticks):
        return None
    if not counted:
        next(iter(ticks.values())).refuse("Tick at least one kind.")
    elif not needs.get(ALL_BOOKS):
        in_all.refuse("Say how many it takes of the kinds ticked below, or tick them all.")
    else:
        return counted
    return None
