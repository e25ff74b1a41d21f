"""Writes the chapters of "How to play" for a rule set."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from scorekeeper.game.cards import THREES, ranks_in_words
from scorekeeper.game.melding import wild_limit
from scorekeeper.game.rulebook import values
from scorekeeper.game.rulebook.terms import (
    book_line,
    books_called,
    capital,
    has_odd_books,
    piles,
    some,
    spelled,
)
from scorekeeper.game.rulebook.values import Value
from scorekeeper.game.rulebook.wording import sentences_about, wording_of
from scorekeeper.game.rules import RANK_BOOKS, Rules
from scorekeeper.game.words import book_word, figure, listed
from scorekeeper.limits import MAX_SEATS, MIN_SIDES


@dataclass(frozen=True)
class Chapter:
    """A chapter of the rule book: opening `sentences`, a `table`, and more sentences `after` it."""

    title: str
    sentences: list[str]
    table: list[Value] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    # A fixed name for the chapter, since its title depends on the rules.
    topic: str = ""


def chapters(rules: Rules) -> list[Chapter]:
    """Returns the rule book for these rules, without any chapter that would be empty."""
    every = {
        "table": Chapter("The table", _not_empty(_table(rules))),
        # This comes before the turn, because that chapter speaks of melds, wilds and naturals.
        "melds": Chapter(f"Melds and {book_word(rules)}s", _not_empty(_melds(rules))),
        "turn": Chapter("Your turn", _not_empty(_turn(rules))),
        "first meld": _first_meld(rules),
        "threes": Chapter("Threes", _not_empty(_threes(rules))),
        "foot": Chapter(f"The {listed(piles(rules)[1:])}", _not_empty(_foot(rules))),
        "going out": _going_out(rules),
        "scoring": Chapter("Scoring", [], values.line_values(rules), values.line_conditions(rules)),
        "card values": Chapter("Card values", _not_empty(_cards(rules)), values.card_values(rules)),
        "winning": Chapter("Winning", _not_empty([*values.ending(rules), _extra_round(rules)])),
    }
    return [
        replace(each, topic=topic) for topic, each in every.items() if each.sentences or each.table
    ]


def _not_empty(sentences: Iterable[str]) -> list[str]:
    return [sentence for sentence in sentences if sentence]


def _shuffle(rules: Rules) -> str:
    usual, by_players = wording_of(rules, "decks"), wording_of(rules, "decks_by_players")
    if by_players:
        others = f" At other tables, {usual}." if usual else ""
        return f"Shuffle {by_players}, with jokers.{others}"
    return f"Shuffle {usual}, with jokers." if usual else ""


def _table(rules: Rules) -> Iterator[str]:
    play = rules.play
    yield (
        f"{capital(spelled(MIN_SIDES))} to {spelled(MAX_SEATS)} play, alone or in equal sides. "
        "Partners sit apart and score together."
    )
    yield _shuffle(rules)
    sizes = {"hand": play.hand, "knee": play.knee, "foot": play.foot}
    by_players = {"hand": play.hand_by_players, "foot": play.foot_by_players}
    varying = [pile for pile in piles(rules) if by_players.get(pile)]
    dealt = [
        f"a {pile} of {sizes[pile]}" if sizes[pile] and pile not in varying else f"a {pile}"
        for pile in piles(rules)
    ]
    later = piles(rules)[1:]
    hidden = f"The {listed(later)} {'stay' if later[1:] else 'stays'} face down." if later else ""
    yield f"Deal everyone {listed(dealt)}. {hidden}".strip()
    for pile in varying:
        others = f" At other tables, it is {size}." if (size := sizes[pile]) else ""
        yield wording_of(rules, f"{pile}_by_players") + others
    yield from sentences_about(rules, "decks", "deal")
    yield "What is left is the stock; turn one card up to begin the discard pile."
    yield "Play and the deal both move to the left."
    for line in rules.lines:
        if line.earned_at_deal and line.key == "cut":
            known = play.hand and play.foot is not None and not varying
            cards = f"{sum(filter(None, sizes.values()))} cards" if known else "cards"
            yield f"{line.label}: scored for cutting just the {cards} that one player is dealt."
        elif line.earned_at_deal:
            yield f"{line.label}: settled at the deal."


def _turn(rules: Rules) -> Iterator[str]:
    yield f"Draw {values.draw(rules) or 'from the stock'}. Meld if you like, then discard one card."
    yield from sentences_about(rules, "turn")
    if rules.play.pickup == 0:
        yield wording_of(rules, "pickup")
    else:
        yield from sentences_about(rules, "pile")


def wilds_in_a_meld(rules: Rules) -> str:
    limit = wild_limit(rules.play)
    mixed = "A meld with naturals" if book_line(rules, "wild") else "A meld"
    ratio = wording_of(rules, "wild_ratio")
    if limit.most is None and limit.ratio == "pair":
        return f"{mixed} may hold any number of wild cards, with {ratio}."
    if limit.most is None:
        return ratio and f"{mixed} must have {ratio}."
    if limit.most < 2:
        # The smallest meld with one wild already meets every ratio.
        return f"{mixed} may hold {'only one wild card' if limit.most else 'no wild cards'}."
    return f"{mixed} may hold up to {some(limit.most, 'wild card')}{ratio and f', with {ratio}'}."


def _melds(rules: Rules) -> Iterator[str]:
    play, book = rules.play, book_word(rules)
    usually = "usually " if has_odd_books(rules) else ""
    yield f"A meld is {usually}three or more cards of one rank, laid face up."
    yield "Jokers and twos are wild; other cards are natural."
    yield wilds_in_a_meld(rules)
    yield "A side builds one meld of a rank at a time, and partners add to it."
    yield from sentences_about(rules, "melds")
    made_of = {
        "clean": "have no wild cards (show a red card on top)",
        "dirty": "mix naturals and wilds (show a black card)",
        "wild": "hold only wild cards",
        **{key: f"hold only natural {rank}s" for key, rank in RANK_BOOKS.items()},
    }
    for key, cards in made_of.items():
        if (line := book_line(rules, key)) and (key != "dirty" or play.max_wilds != 0):
            yield f"{capital(books_called(rules, line))} {cards}."
    if book_line(rules, "sevens") or book_line(rules, "fives"):
        yield f"Count each {book} once, as one kind only."


def _first_meld(rules: Rules) -> Chapter:
    needed = values.minimums(rules)
    opening = "A side’s first melds of a round go down in one turn"
    worth = f"{'They' if rules.minimum.books_count else 'Their cards'} must be worth at least"
    steps = rules.minimum.by_score
    after = sentences_about(rules, "first meld")
    if len(needed) > 1:
        by = ", by the side’s score before the round" if steps else ""
        return Chapter("The first meld", [f"{opening}. {worth} this{by}:"], needed, after)
    only = rules.minimum.needed(1, 0)
    if not only:
        return Chapter("The first meld", ["A side’s first meld needs no minimum."])
    needs = worth if isinstance(only, int) else "They need"
    return Chapter("The first meld", [f"{opening}. {needs} {figure(only)}.", *after])


def _threes_called(ranks: tuple[str, ...]) -> str:
    return "Threes" if ranks == THREES else ranks_in_words(ranks)


def _threes(rules: Rules) -> Iterator[str]:
    if rules.lays_red_threes:
        yield "Lay a red three on the table as soon as you get it, and draw another card."
        held: tuple[str, ...] = ("black3",)
    else:
        if not any(line.threes or "three" in line.label.lower() for line in rules.lines):
            yield "Red threes earn no bonus."
        held = THREES
    if book := rules.book_of_threes:
        kind = _threes_called(rules.threes_in_books)
        yield f"{kind} may be melded, with no wild cards, to make {books_called(rules, book)}."
    yield wording_of(rules, "black_threes")
    if never := tuple(rank for rank in held if rank not in rules.threes_in_melds):
        special = f", unless a {book_word(rules)} under Scoring calls for them"
        unless = special if has_odd_books(rules) else ""
        yield f"{_threes_called(never)} are not melded{unless}: discard them."
    yield from sentences_about(rules, "threes")
    for name, cost in values.costly_threes(rules):
        yield f"A {name} left over costs {cost}."


def _foot(rules: Rules) -> Iterator[str]:
    later = piles(rules)[1:]
    if not later:
        return
    yield f"When your hand is used up, take your {', and after that your '.join(later)}."
    yield from sentences_about(rules, "foot")
    yield f"In your {later[-1]}, keep a card to discard and one to hold until your side may go out."


def _going_out(rules: Rules) -> Chapter:
    needs = values.books_to_go_out(rules)
    sentences = [wording_of(rules, "needs_discard")]
    if len(needs) > 1:
        sentences.append("First your side must have:")
    elif rules.books_to_go_out(1):
        sentences.append(f"First your side must have {needs[0].worth}.")
    elif needs:
        sentences.append(f"No {book_word(rules)}s are needed first.")
    after = [
        *sentences_about(rules, "books to go out", "going out"),
        "If the stock runs out when someone must draw, the round ends with nobody out.",
    ]
    return Chapter("Going out", sentences, needs if len(needs) > 1 else [], after)


def _cards(rules: Rules) -> Iterator[str]:
    yield wording_of(rules, "cards_in_books")
    unplayed = ", picked up or not" if piles(rules)[1:] else ""
    yield f"Take off every card left in {listed(piles(rules))}{unplayed}."
    yield from sentences_about(rules, "counting")


def _extra_round(rules: Rules) -> str:
    """Returns a sentence that says which round's values apply in a tie-break round, or ""."""
    longest = max((len(by_round) for _, by_round in rules.values_by_round()), default=0)
    if rules.end.tie == "stands" or not 1 < longest <= (rules.end.rounds or 0):
        return ""
    return f"An extra round is played like round {rules.end.rounds}."
