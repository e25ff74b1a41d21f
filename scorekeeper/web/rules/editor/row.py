"""Asks the editor's questions about one row of the score sheet."""

from scorekeeper.game.editing.differences import KINDS, THREES_BOOKS
from scorekeeper.game.editing.rows import Data, add_row, new_key, row_in
from scorekeeper.game.rules import MELDED, Line
from scorekeeper.game.words import book_word
from scorekeeper.limits import MAX_COUNT
from scorekeeper.web.rules.editor.answers import Asking, any_changed, each_round
from scorekeeper.web.rules.editor.needs import ask_needs, every_need, read_needs

# What the miscount checks and the printed rules take a built-in book to be, under any name.
_MADE_OF = {
    "clean": "with no wild cards",
    "dirty": "with some wild cards",
    "wild": "of wild cards alone",
    "sevens": "of sevens",
    "fives": "of fives",
}
_BLANK_ROW = Line.model_construct(key="", label="", kind="count", points=())


def _naming_hint(ask: Asking, line: Line) -> str:
    if line.kind != "book" or line.key not in _MADE_OF:
        return ""
    meant = f"{book_word(ask.rules)}s {_MADE_OF[line.key]}"
    return f"Under any name, this row is for {meant}. For another kind, go back and add a row."


def one_row(ask: Asking, key: str) -> str | None:
    """Asks about the book or bonus with this key, or about a new one, and updates the draft.

    Returns the key of the row that was changed or added, or None if an answer is invalid.
    """
    line = ask.rules.line(key) or _BLANK_ROW
    called = line.label or None
    label = ask.text("label", "What is the row called?", called, _naming_hint(ask, line))
    kind = ask.choice("kind", "What is it?", KINDS, line.kind)
    points = ask.by_round("points", line.points, ask.signed, "Points")
    row: Data = {
        "label": label.needed("Give the row a name."),
        "kind": kind.value,
        "points": each_round(points),
        **_if_out(ask, line),
        **_threes(ask, line, kind.value),
        **_extra(ask, line, kind.value),
        **_against(ask, line),
    }
    hint = "Like an exact cut: tick it on the scoreboard before it is forgotten."
    at_deal = ask.tick("at_deal", "It is earned at the deal", line.earned_at_deal, hint)
    if at_deal.changed:
        row["at_deal"] = at_deal.value

    if ask.form.errors:
        return None
    if kept := row_in(ask.data, key):
        kept.update(row)
        return key
    key = new_key(ask.data, row["label"], row["kind"])
    if row["threes"] and key in _MADE_OF:
        key = new_key(ask.data, "threes", "book")
    add_row(ask.data, {"key": key, **row})
    return key


def _if_out(ask: Asking, line: Line) -> Data:
    shown = line.points_if_out or ()
    differs = ask.tick("if_out", "It is worth more to the side that goes out", bool(shown))
    boxes = ask.by_round("out_points", shown, ask.signed, "Points")
    return {"points_if_out": each_round(boxes) if differs.value else None}


def _threes(ask: Asking, line: Line, kind: str) -> Data:
    if line.key in _MADE_OF:
        return {}
    question = f"Is it a {book_word(ask.rules)} of threes?"
    threes = ask.menu("threes", question, {"no": "No", **THREES_BOOKS}, line.threes or "no").value
    return {"threes": threes if kind == "book" and threes != "no" else None}


def _extra(ask: Asking, line: Line, kind: str) -> Data:
    extra = line.extra
    has = ask.tick("extra", "There is a bonus for reaching a number", bool(extra))
    at = ask.number("extra-at", "How many it takes", extra.at if extra else None, 1, MAX_COUNT)
    points = ask.signed("extra-points", "Bonus, added once", extra.points if extra else None)
    if not has.value:
        return {"extra": None}
    if at.changed and kind in ("flag", "out") and (at.value or 0) > 1:
        at.refuse("A yes or no can’t reach more than 1. Make the row something that you count.")
    return {"extra": {"at": at.needed(), "points": points.needed()}}


def _against(ask: Asking, line: Line) -> Data:
    shown = line.against_unless or {}
    turns = ask.tick("against", "It can count against a side", any(shown.values()))
    offered = shown if turns.shown else {MELDED: 1}
    needs = ask_needs(ask, "unless", every_need(ask.rules), offered)
    if not turns.value:
        return {"against_unless": None} if turns.changed else {}
    if not any_changed(turns, *needs.values()):
        return {}
    if not any((wanted := read_needs(needs) or {}).values()):
        turns.refuse("Say what a side must have, or take the tick off.")
    return {"against_unless": wanted}
