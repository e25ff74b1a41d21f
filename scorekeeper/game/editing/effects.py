"""Works out how a change of rules would alter the score of a game under way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from scorekeeper.game.cards import Section, card_rows, ranks_found, ranks_in_words, values_in
from scorekeeper.game.editing.differences import ending_in_words
from scorekeeper.game.rules import Rules
from scorekeeper.game.scoring import card_item_label
from scorekeeper.game.standings import Standings, score_game
from scorekeeper.game.tally import Tally, counts_of
from scorekeeper.game.warnings import may_have_books
from scorekeeper.game.words import figure, listed, rounds_listed

# Tallies, each with the number of its round.
Counted = Sequence[tuple[int, Tally]]


@dataclass(frozen=True)
class Effects:
    """A game's standings before and after a change of rules, with warnings about the change."""

    before: Standings
    after: Standings
    # A sentence about each kind of count that can't simply be scored again.
    warnings: tuple[str, ...]
    # A sentence on how the end of the game changes. Empty if it doesn't.
    ending: str

    @property
    def winners_change(self) -> bool:
        return self.before.winners != self.after.winners


def _lost_rows(old: Rules, new: Rules, counted: Counted) -> Iterator[str]:
    """Yields a warning for each recorded book or bonus that the new rules drop or cap at one."""
    for line in old.lines:
        kept = new.line(line.key)
        if kept and (line.yes_or_no or not kept.yes_or_no):
            continue
        most = 1 if kept else 0
        if where := [n for n, tally in counted if counts_of(tally.lines).get(line.key, 0) > most]:
            fate = "becomes a yes or no, and scores only once" if kept else "will stop scoring"
            yield f"“{line.label}”, counted in {rounds_listed(where)}, {fate}."


def _split_rows(old: Rules, new: Rules, counted: Counted, section: Section) -> Iterator[str]:
    """Yields a warning for each row of counted cards whose ranks would no longer share a value."""
    value = values_in(new, section)
    for row in card_rows(old, section):
        possible = [rank for rank in row.ranks if rank in ranks_found(old, section)]
        if len({value[rank] for rank in possible}) < 2:
            continue
        held = [(n, counts_of(getattr(tally, section))) for n, tally in counted]
        if where := [n for n, counts in held if row.count_in(counts)]:
            stored = [rank for rank in row.ranks if any(counts.get(rank) for _, counts in held)]
            worths = listed(figure(n) for n in sorted({value[rank] for rank in stored}))
            parts = listed(
                f"“{ranks_in_words(ranks)}” at {figure(value[ranks[0]])}"
                for part in card_rows(new, section)
                if (ranks := tuple(rank for rank in part.ranks if rank in possible))
            )
            yield (
                f"“{card_item_label(row.label, section)}” splits into {parts}. Those "
                f"counted in {rounds_listed(where)} will all be taken at {worths} each."
            )


def _typed_points(old: Rules, new: Rules, counted: Counted) -> Iterator[str]:
    """Yields a warning if the change affects points that were typed in as a sum.

    A typed sum has no counts behind it, so it can't be recalculated under the new rules.
    """

    def worths(rules: Rules) -> object:
        rows = {n.key: (n.points, n.points_if_out, n.extra, n.against_unless) for n in rules.lines}
        return rows, rules.scoring.books_extra

    # The parts of a tally that would score differently under the new rules.
    parts: set[str] = set()
    if worths(old) != worths(new):
        parts |= {"lines", "total"}
    if old.cards != new.cards:
        parts |= {"melded", "left", "cards", "total"}
    if old.melded_values != new.melded_values:
        parts |= {"melded", "cards", "total"}
    if old.scoring.forgives_leftovers != new.scoring.forgives_leftovers:
        parts |= {"cards", "total"}
    if where := [n for n, t in counted if any(isinstance(getattr(t, p), int) for p in parts)]:
        rounds = rounds_listed(where)
        yield f"Points that were typed as a figure, in {rounds}, stay as they were typed."


def _cards_in_books(old: Rules, new: Rules, counted: Counted) -> Iterator[str]:
    """Yields a warning if the new rules change whether the cards in books score as melded cards.

    Tallies that are already saved can't be adjusted for that change.
    """
    if old.scoring.skips_cards_in_books == new.scoring.skips_cards_in_books:
        return
    if where := [n for n, t in counted if t.total is not None or may_have_books(old, t)]:
        fate = "still include" if new.scoring.skips_cards_in_books else "still leave out"
        yield f"The cards counted in {rounds_listed(where)} {fate} those in books."


def _ending(before: Standings, after: Standings) -> str:
    old, new = ending_in_words(before.rules), ending_in_words(after.rules)
    if before.finished and not after.finished:
        return f"The game is no longer over: it carries on with round {after.next_round}."
    if after.decided_after and after.decided_after < after.rounds_begun:
        if before.decided_after != after.decided_after:
            return (
                f"These rules would have ended the game after round {after.decided_after}. "
                "The rounds counted since then still count."
            )
    elif after.finished and not before.finished:
        return "The game is over as soon as you change the rules."
    return f"The game will end {new}, not {old}." if old != new and not after.finished else ""


def effects_of(
    before: Standings,
    rules: Rules,
    *,
    ended: bool = False,
    ticked: Sequence[tuple[int, Mapping[str, int]]] = (),
) -> Effects:
    """Scores a game again under `rules`, and returns the old and new standings with warnings.

    `ticked` has the books and bonuses that were noted during play, each with its round's number.
    """
    rounds = [[score.tally if score else None for score in row] for row in before.rounds]
    after = score_game(rules, before.players, rounds, ended=ended, left_after=before.left_after)
    counted = [(number, tally) for number, row in enumerate(rounds, 1) for tally in row if tally]
    counted += [(number, Tally(lines=rows)) for number, rows in ticked]
    warnings = (
        *_lost_rows(before.rules, rules, counted),
        *_split_rows(before.rules, rules, counted, "melded"),
        *_split_rows(before.rules, rules, counted, "left"),
        *_cards_in_books(before.rules, rules, counted),
        *_typed_points(before.rules, rules, counted),
    )
    return Effects(before, after, warnings, _ending(before, after))
