"""Validates rules as a person wrote them, and turns them into `Rules`."""

from pydantic import ValidationError

from scorekeeper.game.files.rule_values import Written, refusal_for
from scorekeeper.game.files.spelling import look_up
from scorekeeper.game.rules import ALL_BOOKS, MELDED, Rules
from scorekeeper.game.rules.lines import row_key
from scorekeeper.game.typed_numbers import whole_in
from scorekeeper.limits import MAX_LINES
from scorekeeper.refusal import Refusal


def _row_keys(data: object) -> list[str]:
    rows = look_up(data, "lines")
    if not isinstance(rows, list | tuple):
        return []
    if len(rows) > MAX_LINES:
        raise Refusal(f"Use at most {MAX_LINES} rows; this has {len(rows):,}.", "lines")
    return [row_key(key) for row in rows if isinstance(key := look_up(row, "key"), str)]


def rules_from_data(data: object) -> Rules:
    """Builds Rules from a parsed rules file. A Refusal's field is a dotted path into `data`."""
    # Checked first, or a newer format would be refused for one of its unknown keys.
    if (whole_in(look_up(data, "format")) or 1) > 1:
        raise Refusal("This Scorekeeper reads format 1. These rules need a newer one.", "format")
    try:
        return Rules.model_validate(data, context=Written([*_row_keys(data), ALL_BOOKS, MELDED]))
    except ValidationError as error:
        raise refusal_for(error) from None
