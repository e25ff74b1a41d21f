"""Builds the data for the book tracker, in which players note books and bonuses during play.

The tracker also shows what a side still needs to go out. `tracker_list` is sent in the kit, so that
static/scoring/tracker/ needs no server.
"""

from typing import Any

from scorekeeper.game.miscounts.questions import many_cards, usual_card
from scorekeeper.game.rules import ALL_BOOKS, BOOK_SIZE, MELDED, Line, Rules
from scorekeeper.game.scoring import ways_out
from scorekeeper.game.words import counted, listed, mid_sentence, short_label

# The estimate of a side's score adds this many average cards for each book noted.
_CARDS_A_BOOK = BOOK_SIZE - 1


def tracked_lines(rules: Rules) -> list[Line]:
    return [line for line in rules.lines if line.kind in ("book", "red3")]


def _goal(rules: Rules, number: int) -> dict[str, Any]:
    """Returns the books and bonuses required to go out, and the message for having them."""
    needed = rules.books_to_go_out(number)
    labels = {line.key: line.label for line in tracked_lines(rules)} | {ALL_BOOKS: "Books"}
    needs = [
        {
            "key": key,
            "count": count,
            "label": short_label(labels[key]),
            "one": counted(1, labels[key]).removeprefix("1 "),
            "many": mid_sentence(labels[key]),
        }
        for key, count in needed.items()
        if key in labels
    ]
    # Requirements that the tracker can't follow are named beside "May go out".
    untracked = [line for line in rules.lines if line.key in needed and line.key not in labels]
    also = [counted(needed[line.key], line.label) for line in untracked]
    if MELDED in needed and not needs:
        also.append("a meld")
    return {"needs": needs, "ready": f"May go out, given {listed(also)}" if also else "May go out"}


def tracker_list(rules: Rules) -> dict[str, Any]:
    """Returns the data for the tracker's scripts.

    `goals` has each round's requirements for going out. Its last item also applies to later rounds.
    """
    rounds = range(1, len(rules.going_out.books or (None,)) + 1)
    card, has_both = usual_card(rules), rules.line("clean") and rules.line("dirty")
    spare_counts = rules.going_out.clean_counts_as_dirty and has_both
    return {
        "rows": [{"key": x.key, "label": short_label(x.label)} for x in tracked_lines(rules)],
        "out": ways_out(rules),
        "goals": [_goal(rules, number) for number in rounds],
        # Spare books of the first kind count as books of the second.
        "standIn": ["clean", "dirty"] if spare_counts else None,
        "cardsABook": 0 if rules.scoring.skips_cards_in_books else round(_CARDS_A_BOOK * card),
        "manyCards": many_cards(rules),
    }
