"""Preserves the parts of a stored tally that the round form can't show after a rule change.

The change may remove a row from the form, turn a number into a yes-or-no row, or merge two rows of
cards. The form then submits less than is stored. These functions add the missing values to the
save, in case the rules are changed back.
"""

import zlib
from dataclasses import replace
from typing import Any

from sqlalchemy import bindparam, select

from scorekeeper.game.cards import Section, card_rows
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import Counts, Tally, counts_of
from scorekeeper.store.database import db
from scorekeeper.store.models.games import Amendment, Game

_EARLIER = select(Amendment.before).where(
    Amendment.game_id == bindparam("game"), Amendment.kind == "rules"
)


def earlier_rules(game: Game) -> list[Rules]:
    return [Rules.model_validate(data) for data in db.session.scalars(_EARLIER, {"game": game.id})]


def form_mark(rules: Rules) -> str:
    """Returns a hash of the rows that the round form has under these rules."""
    shape = [(line.key, line.yes_or_no) for line in rules.lines], sorted(rules.cards.items())
    # Phones hold marks from earlier releases, so a rule adds to the mark only when it is used.
    threes = sorted(rules.melded_values.items() - rules.cards.items())
    return f"{zlib.crc32(repr((*shape, *threes)).encode()):x}"


def hidden_lines(rules: Rules, stored: Counts | int | None) -> dict[str, int]:
    """Returns the stored counts of books and bonuses that the form for `rules` can't show.

    Either the rules no longer have the line, or it is now yes-or-no and the count is more than 1.
    """
    return {
        key: count
        for key, count in counts_of(stored).items()
        if (line := rules.line(key)) is None or (line.yes_or_no and count > 1)
    }


def as_shown(rules: Rules, counts: Any, hidden: Counts) -> Any:
    """Returns `counts` as the round form would submit them, without the values in `hidden`.

    A count that equals its `hidden` value is dropped, or becomes 1 if its row is now yes-or-no.
    """
    if not isinstance(counts, dict):
        return counts
    repeated = {key for key, count in hidden.items() if counts.get(key) == count}
    ticks = {key: 1 for key in repeated if rules.line(key)}
    return {key: count for key, count in counts.items() if key not in repeated} | ticks


def lines_kept_whole(rules: Rules, stored: Counts | int | None, given: Counts) -> dict[str, int]:
    hidden = hidden_lines(rules, stored)
    return {**given, **{k: n for k, n in hidden.items() if given.get(k) or not rules.line(k)}}


def _cards_kept_whole(rules: Rules, section: Section, stored: Counts, given: Counts) -> Counts:
    """Splits each form row's card count in `given` among the ranks that share the row.

    Each other rank gets up to its count in `stored`, and the row's key rank gets the remainder.
    """
    kept = dict(given)
    for row in card_rows(rules, section):
        if (wanted := given.get(row.key, 0)) and wanted == row.count_in(given):
            for rank in row.ranks:
                if rank != row.key and (count := min(stored.get(rank, 0), wanted)):
                    kept[rank], wanted = count, wanted - count
            kept[row.key] = wanted
    return {rank: count for rank, count in kept.items() if count}


def kept_whole(rules: Rules, stored: Tally, given: Tally) -> Tally:
    """Returns the `given` tally plus the counts in `stored` that the form couldn't show.

    A section of the tally that was typed as a number of points is left unchanged.
    """
    parts: dict[str, Any] = {}
    by_rows = given.total is None and not isinstance(given.lines, int)
    if by_rows and (lines := lines_kept_whole(rules, stored.lines, counts_of(given.lines))):
        parts["lines"] = lines
    sections: tuple[Section, ...] = ("melded", "left")
    for section in sections:
        if cards := counts_of(getattr(given, section)):
            was = counts_of(getattr(stored, section))
            parts[section] = _cards_kept_whole(rules, section, was, cards)
    return replace(given, **parts)
