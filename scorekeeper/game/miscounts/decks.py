"""Warns when one side, or all sides together, counted more of something than the decks hold."""

from collections.abc import Sequence

from scorekeeper.game.cards import IN_A_DECK, NATURALS, WILDS, Section, card_rows, in_a_deck
from scorekeeper.game.miscounts.books import fewest_naturals, meldable
from scorekeeper.game.miscounts.deal import DealLimits
from scorekeeper.game.rules import BOOK_SIZE, RANK_BOOKS, Rules
from scorekeeper.game.scoring import left_points, melded_points
from scorekeeper.game.tally import Counts, Tally, counts_of
from scorekeeper.game.warnings import CountWarning, Warnings
from scorekeeper.game.words import cards_of, counted, figure


def _decks_hold(deal: DealLimits, what: str) -> str:
    decks = f"{counted(deal.decks, 'decks')} {'holds' if deal.decks == 1 else 'hold'} {what}"
    return decks if deal.exact else f"Even {decks}"


def _excess(uses: Sequence[Counts], side: int, supply: int) -> tuple[str, str] | None:
    """Checks whether all sides together counted more than `supply`, the number in the decks.

    `uses` has each side's counts, keyed by form field. If `side` may have miscounted, returns the
    field to check and a phrase such as "you counted 12". Otherwise returns None.
    """
    totals = [sum(use.values()) for use in uses]
    if not totals[side] or sum(totals) <= supply:
        return None
    field = max(uses[side], key=uses[side].__getitem__)
    if totals[side] > supply:
        return field, f"you counted {figure(totals[side])}"
    # If another side exceeds the supply by itself, only that side is warned.
    return None if max(totals) > supply else (field, f"all sides counted {figure(sum(totals))}")


def _cards_by_row(rules: Rules, tallies: Sequence[Tally], side: int, deal: DealLimits) -> Warnings:
    sections: tuple[Section, ...] = ("melded", "left")
    # The rules may have several rows for the same red threes, so only the first is added.
    laid = next((line.key for line in rules.lines_of("red3")), None)
    for row in card_rows(rules, "left"):
        uses = [
            {f"{part}.{row.key}": row.count_in(counts_of(getattr(t, part))) for part in sections}
            for t in tallies
        ]
        if row.key == "red3" and laid:
            for use, tally in zip(uses, tallies, strict=True):
                use[f"lines.{laid}"] = counts_of(tally.lines).get(laid, 0)
        supply = deal.decks * in_a_deck(row.ranks)
        if over := _excess(uses, side, supply):
            text = f"{_decks_hold(deal, cards_of(supply, row.label))}, and {over[1]}."
            yield CountWarning("more-than-the-decks", text, over[0])


def _melded_by_row(rules: Rules, tallies: Sequence[Tally], side: int, deal: DealLimits) -> Warnings:
    """Warns if more cards were melded in a row than the decks have of its meldable ranks.

    Only rows that mix meldable and unmeldable ranks are checked.
    """
    can_meld = meldable(rules)
    for row in card_rows(rules, "melded"):
        ranks = [rank for rank in row.ranks if rank in can_meld]
        if 0 < len(ranks) < len(row.ranks):
            uses = [{f"melded.{row.key}": row.count_in(counts_of(t.melded))} for t in tallies]
            supply = deal.decks * in_a_deck(ranks)
            if over := _excess(uses, side, supply):
                hold = _decks_hold(deal, cards_of(supply, row.label))
                text = f"{hold}, and {over[1]} on the table."
                yield CountWarning("more-than-the-decks", text, over[0])


def _books(rules: Rules, tallies: Sequence[Tally], side: int, deal: DealLimits) -> Warnings:
    lines = rules.lines_of("book")
    wilds = deal.decks * in_a_deck(WILDS)
    naturals = fewest_naturals(rules)
    most = {
        "clean": sum(deal.decks * IN_A_DECK[rank] // BOOK_SIZE for rank in NATURALS),
        "dirty": wilds,
        "wild": wilds // BOOK_SIZE,
        **{key: deal.decks * IN_A_DECK[rank] // naturals for key, rank in RANK_BOOKS.items()},
    }
    supplies = [([line], most[line.key], line.label) for line in lines if line.key in most]
    supplies.append((lines, deal.decks * sum(IN_A_DECK.values()) // BOOK_SIZE, "books"))
    for rows, supply, label in supplies:
        uses = [{f"lines.{x.key}": counts_of(t.lines).get(x.key, 0) for x in rows} for t in tallies]
        if over := _excess(uses, side, supply):
            hold = _decks_hold(deal, f"cards for at most {counted(supply, label)}")
            yield CountWarning("more-books-than-the-decks", f"{hold}, and {over[1]}.", over[0])
        if sum(sum(use.values()) for use in uses) > supply:
            return


def _points(rules: Rules, tallies: Sequence[Tally], side: int, deal: DealLimits) -> Warnings:
    parts = ("melded", "left", "cards")
    if not (typed := [part for part in parts if isinstance(getattr(tallies[side], part), int)]):
        return
    uses = [
        {
            "melded": melded_points(rules, t),
            "left": left_points(rules, t),
            "cards": abs(t.cards or 0),
        }
        for t in tallies
    ]
    most = {rank: max(value, rules.cards[rank]) for rank, value in rules.melded_values.items()}
    supply = deal.decks * sum(count * most[rank] for rank, count in IN_A_DECK.items())
    if over := _excess(uses, side, supply):
        text = f"{_decks_hold(deal, f'cards worth {figure(supply)} in all')}, and {over[1]}."
        yield CountWarning("more-than-the-decks", text, max(typed, key=uses[side].__getitem__))


def beyond_the_decks(
    rules: Rules, tallies: Sequence[Tally | None], side: int, deal: DealLimits
) -> Warnings:
    if not deal.decks:
        return
    given = rules, [tally or Tally() for tally in tallies], side, deal
    yield from _books(*given)
    yield from list(_cards_by_row(*given)) or list(_melded_by_row(*given)) or _points(*given)
