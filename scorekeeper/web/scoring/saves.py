"""Reads and stores one save that came as JSON, from a phone or from a program."""

import re
from collections.abc import Mapping
from typing import Any

from scorekeeper.game.files.game_file import tally_at
from scorekeeper.game.tally import Tally, read_line_counts, whole_number
from scorekeeper.limits import MAX_OPERATION
from scorekeeper.refusal import Refusal
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Role
from scorekeeper.store.scoring.entries import (
    Conflict,
    EndedMeanwhile,
    Save,
    TotalsStand,
    check_place,
    find_revision,
    save_count,
)
from scorekeeper.store.scoring.hidden_counts import as_shown, hidden_lines
from scorekeeper.store.scoring.notes import save_note
from scorekeeper.store.scoring.sheets import entries_of, entry_at, stored_tally
from scorekeeper.web import visitor

SAVE_KEYS = ("operation", "replaces", "tally", "deal", "add", "form", "in_play")
_OPERATION = re.compile(rf"[ -~]{{1,{MAX_OPERATION}}}")


def read_operation(value: object, field: str) -> str:
    if not isinstance(value, str) or not _OPERATION.fullmatch(value):
        raise Refusal(f"Use a string of 1 to {MAX_OPERATION} ASCII characters.", field)
    return value


def _shown(game: Game, number: int, side: int, counts: object) -> Any:
    """Returns the counts that a phone sent, without stored counts that it merely echoed back.

    This affects only counts that the current rules can't display, such as those of a removed bonus.
    """
    # A phone sends back every row that it was given, even one that the rules have since dropped.
    stored = entry_at(entries_of(game), number, side)
    hidden = hidden_lines(game.rules, stored.tally.lines if stored.tally else stored.deal)
    return as_shown(game.rules, counts, hidden)


def read_tally(game: Game, number: int, side: int, data: object, field: str) -> Tally | None:
    try:
        return tally_at(data, game.rules, field)
    except Refusal:
        if not isinstance(data, dict) or "lines" not in data:
            raise
        lines = _shown(game, number, side, data["lines"])
        return tally_at(data | {"lines": lines}, game.rules, field)


def _read_save(game: Game, number: int, side: int, body: Mapping[str, Any]) -> Save:
    operation = read_operation(body.get("operation"), "operation")
    replaces = (
        None if body.get("replaces") is None else read_operation(body["replaces"], "replaces")
    )
    if "tally" not in body:
        raise Refusal("This is missing. To clear a count, send null.", "tally")
    deal = body.get("deal")
    if deal is not None and (not isinstance(deal, dict) or body["tally"] is not None):
        raise Refusal("Send counts by row, and only with a null tally.", "deal")
    check_place(game, number, side)
    try:
        tally = read_tally(game, number, side, body["tally"], "tally")
    except Refusal:
        # A repeat is still a repeat after a change of rules has dropped one of its rows.
        if (known := find_revision(game, operation)) is None or known.tally != body["tally"]:
            raise
        tally = stored_tally(known.tally)
    ticked = _shown(game, number, side, deal) if deal else {}
    ticked = read_line_counts(ticked, game.rules, "deal")
    form = None if body.get("form") is None else read_operation(body["form"], "form")
    if not isinstance(in_play := body.get("in_play", False), bool):
        raise Refusal("Use true or false.", "in_play")
    return Save(number, side, operation, replaces, tally, ticked, form, in_play)


def _read_add(save: Save, add: object) -> dict[str, int]:
    if add is None:
        return {}
    if save.tally or not isinstance(add, dict) or not add.keys() <= (save.deal or {}).keys():
        raise Refusal("Send 1 or -1 for a row that is also in deal, with a null tally.", "add")
    return {key: whole_number(step, -1, 1, f"add.{key}") for key, step in add.items()}


def apply_save(game: Game, number: int, side: int, body: Mapping[str, Any], role: Role) -> None:
    """Reads and stores a JSON save. Raises Refusal if it's invalid, or Conflict if it's stale."""
    save = _read_save(game, number, side, body)
    if add := _read_add(save, body.get("add")):
        save_note(game, save, add, visitor.phone())
    else:
        save_count(game, save, visitor.phone(), keeper=role == Role.KEEPER)


def conflict_data(game: Game, conflict: Conflict) -> dict[str, Any]:
    """Returns the answer to a save that conflicts: the cause, and the stored count."""
    stored = conflict.stored
    data = {
        "error": str(conflict),
        "revision": stored.revision,
        "tally": stored.tally and stored.tally.as_data(),
        "deal": stored.deal,
        "phone": stored.phone,
    }
    final = {"final_totals": game.totals} if isinstance(conflict, TotalsStand) else {}
    ended = {"ended": True} if isinstance(conflict, EndedMeanwhile) else {}
    return data | final | ended
