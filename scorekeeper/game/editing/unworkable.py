"""Finds rules that are valid one by one, but unplayable together. Unset rules are not checked."""

from collections.abc import Iterator, Mapping

from scorekeeper.game.cards import NATURALS, WILDS
from scorekeeper.game.melding import wild_limit
from scorekeeper.game.miscounts.books import meldable
from scorekeeper.game.playing.deck import DECK, RANK_OF, plural
from scorekeeper.game.rulebook.terms import book_line, books_called, last_possible_round
from scorekeeper.game.rules import ALL_BOOKS, BOOK_SIZE, MELDED, RANK_BOOKS, Line, Rules
from scorekeeper.game.words import book_word, counted, extra_needs_in_words, figure, needs_in_words
from scorekeeper.refusal import Refusal

# Cards are counted for this many players, and for each number that the rules name.
_USUAL_PLAYERS = 4


def unworkable(rules: Rules) -> list[Refusal]:
    """Returns a Refusal for each unplayable combination in these rules.

    Each refusal's field names the input in the rules editor that could fix the problem.
    """
    play = rules.play
    by_players = (play.decks_by_players, play.hand_by_players, play.foot_by_players)
    named = {
        size for each in (*by_players, rules.going_out.books_by_players) for size in each or ()
    }
    found = [*_wilds(rules), *_pile(rules), *_melded_threes(rules)]
    found += [*_never_reached(rules), *_nobody_goes_out(rules)]
    for players in sorted({_USUAL_PLAYERS, *map(int, named)}):
        at_table = rules.for_players(players)
        found += [*_deal(at_table, players), *_conditions(at_table, players)]
        found += _chosen_kinds(at_table, players)
    found += _first_meld(rules.for_players(_USUAL_PLAYERS))
    return list({each.cause: each for each in found}.values())


def _wilds(rules: Rules) -> Iterator[Refusal]:
    play = rules.play
    room = wild_limit(play).within(BOOK_SIZE)
    if play.max_wilds and play.max_wilds > room and not play.books_grow:
        yield Refusal(
            f"A meld may hold {figure(play.max_wilds)} wilds, but with the naturals that it needs, "
            f"a {book_word(rules)} has room for only {room}.",
            "max_wilds",
        )
    if play.wild_ratio == "pair" and play.max_wilds is not None and play.max_wilds <= 2:
        yield Refusal(
            f"Two naturals are enough for any number of wilds, but a meld may hold {play.max_wilds}"
            " at most. For any number, leave the most wilds empty.",
            "max_wilds",
        )


def _pile(rules: Rules) -> Iterator[Refusal]:
    if rules.play.pickup_onto_meld and rules.play.pickup == 0:
        cause = "The pile may be taken onto an open meld, but nobody may pick up the pile."
        yield Refusal(cause, "pickup_onto_meld")


def _melded_threes(rules: Rules) -> Iterator[Refusal]:
    """Yields a refusal if the rules give points for melded threes, but no way to meld them."""
    for rank, key in (("black3", "melded_black3"), ("red3", "melded_red3")):
        if (value := getattr(rules.scoring, key)) is not None and rank not in meldable(rules):
            yield Refusal(
                f"Melded {plural(rank)} are worth {figure(value)}, "
                "but these rules give no way to meld them.",
                key,
            )


def _never_reached(rules: Rules) -> Iterator[Refusal]:
    """Yields a refusal for each rule that changes at a round or score that the game can't reach."""
    target, last = rules.end.target, last_possible_round(rules)
    for step in (rules.minimum.by_score or ())[1:]:
        needs = f"The first meld changes at a score of {figure(step.start or 0)}"
        if target and (step.start or 0) >= target:
            yield Refusal(f"{needs}, but the game ends at {figure(target)}.", "target")
        elif last == 1:
            yield Refusal(f"{needs}, but the game has only one round.", "rounds")
    for what, values in rules.values_by_round():
        if last and any(value != values[last - 1] for value in values[last:]):
            yield Refusal(f"{what} changes after round {last}, when the game is over.", "rounds")


def _nobody_goes_out(rules: Rules) -> Iterator[Refusal]:
    if rules.lines_of("out"):
        return
    no_row = "but the score sheet has no row for going out"
    if rules.scoring.forgives_leftovers:
        yield Refusal(f"The side that goes out is let off its leftovers, {no_row}.")
    for line in rules.lines:
        if line.points_if_out:
            yield Refusal(f"“{line.label}” has other points for the side that goes out, {no_row}.")


def _deal(rules: Rules, players: int) -> Iterator[Refusal]:
    play = rules.play
    if play.hand == 0:
        yield Refusal("Nobody is dealt a hand.", "hand")
    elif (play.foot or play.knee or play.hand) == 1 and play.foot is not None:
        yield Refusal("A last pile of one card leaves nothing to discard and hold.", "foot")
    if decks := play.decks_for(players):
        dealt = players * sum(filter(None, (play.hand, play.knee, play.foot)))
        needed = dealt + 1 + max(play.draw or (0,))
        if needed > decks * len(DECK):
            yield Refusal(
                f"For {players} players, the deal and the first draw take {figure(needed)} cards, "
                f"and there are only {figure(decks * len(DECK))} in {counted(decks, 'decks')}.",
                "decks",
            )


def _conditions(rules: Rules, players: int) -> Iterator[Refusal]:
    """Yields a refusal for each requirement that no side can meet, such as for going out."""
    conditions: list[tuple[str, Mapping[str, int]]] = [
        ("Going out takes", needs) for needs in rules.going_out.books or ()
    ]
    if extra := rules.scoring.books_extra:
        conditions.append((f"The extra for {book_word(rules)}s together takes", extra.needs))
    for line in rules.lines:
        if line.against_unless:
            conditions.append(
                (f"“{line.label}” counts against a side without", line.against_unless)
            )
        if line.extra:
            conditions.append((f"The extra on “{line.label}” takes", {line.key: line.extra.at}))
    for opening, needs in conditions:
        for key, count in needs.items():
            if count and (obstacle := _obstacle(rules, players, key, count)):
                what, why, box = obstacle
                yield Refusal(f"{opening} {what}, but {why}.", box)


def _chosen_kinds(rules: Rules, players: int) -> Iterator[Refusal]:
    """Yields a refusal if the decks can't supply the books needed for the `books_extra` bonus."""
    extra, decks = rules.scoring.books_extra, rules.play.decks_for(players)
    if not (extra and extra.kinds and decks):
        return
    each = [_most_possible(rules, rules.line(key), decks) for key in extra.kinds]
    if None not in each and (most := sum(filter(None, each))) < extra.needs[ALL_BOOKS]:
        yield Refusal(
            f"The extra takes {extra_needs_in_words(rules)}, "
            f"but the cards in {counted(decks, 'decks')} make at most {most}.",
            "together-needs-books",
        )


def _obstacle(rules: Rules, players: int, key: str, count: int) -> tuple[str, str, str] | None:
    """Explains why no side can reach `count` of the line `key`, or returns None if a side can.

    The result is the requirement in words, the reason, and the name of a box in the editor.
    """
    line, what = rules.line(key), needs_in_words(rules, {key: count})
    if key == MELDED or (line and line.yes_or_no):
        return (f"{what} {count} times", "that is a yes or no", "") if count > 1 else None
    if key == ALL_BOOKS and not rules.lines_of("book"):
        return what, "the score sheet has no row for one", ""
    if key == "dirty" and (dirty := book_line(rules, key)) and rules.play.max_wilds == 0:
        why = f"no meld may hold a wild card, so there are no {books_called(rules, dirty)}"
        return what, why, "max_wilds"
    decks = rules.play.decks_for(players)
    if decks and (most := _most_possible(rules, line, decks)) is not None and most < count:
        enough = f"only enough for {most}" if most else "too few for one"
        return what, f"the cards in {counted(decks, 'decks')} are {enough}", "decks"
    return None


def _most_possible(rules: Rules, line: Line | None, decks: int) -> int | None:
    """Returns how many of a book or bonus the decks have cards for, or None if that is unknown.

    If `line` is None, returns the most books of all kinds together.
    """

    def cards(*ranks: str) -> int:
        return decks * sum(RANK_OF[card] in ranks for card in DECK)

    if line is None:
        return cards(*NATURALS, *WILDS, *rules.threes_in_books) // BOOK_SIZE
    if line.kind != "book":
        return cards("red3") if line.kind == "red3" else None
    if line.threes:
        return cards(*rules.threes_in_books) // BOOK_SIZE
    return {
        "clean": len(NATURALS) * (cards("K") // BOOK_SIZE),
        "dirty": min(cards(*WILDS), cards(*NATURALS, *WILDS) // BOOK_SIZE),
        "wild": cards(*WILDS) // BOOK_SIZE,
        **{key: cards(rank) // BOOK_SIZE for key, rank in RANK_BOOKS.items()},
    }.get(line.key)


def _first_meld(rules: Rules) -> Iterator[Refusal]:
    play, minimum = rules.play, rules.minimum
    decks = play.decks_for(_USUAL_PLAYERS)
    if minimum.books_count or not (play.hand and decks):
        return
    steps = minimum.by_score or ()
    minimums = (*(minimum.by_round or ()), *(step.points for step in steps))
    highest = max((each for each in minimums if isinstance(each, int)), default=0)
    ranks = (*NATURALS, *WILDS, *rules.threes_in_books)
    values = [rules.melded_values[RANK_OF[card]] for card in DECK if RANK_OF[card] in ranks]
    held = play.hand + max(play.draw or (2,))
    best = sum(sorted(values * min(decks, held), reverse=True)[:held])
    if highest > best:
        yield Refusal(
            f"The first meld needs {figure(highest)}, "
            f"but the best cards that a player can start with are worth {figure(best)}.",
            "minimum",
        )
