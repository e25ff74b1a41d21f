"""Answers the questions that players often ask during a round, according to a rule set."""

from collections.abc import Iterator

from scorekeeper.game.melding import wild_limit
from scorekeeper.game.rulebook.terms import book_line, piles, some
from scorekeeper.game.rulebook.wording import fill_placeholders, wording_of
from scorekeeper.game.rules import BOOK_SIZE, Rules
from scorekeeper.game.rules.declarations import Topic
from scorekeeper.game.rules.rule_set import rules_about
from scorekeeper.game.words import book_word, figure

_UNSAID = "These rules don’t say. Agree on it before the deal."


def _either(rule: bool | None, yes: str, no: str) -> str:
    return _UNSAID if rule is None else f"Yes. {yes}".strip() if rule else f"No. {no}".strip()


def questions(rules: Rules) -> list[tuple[str, str]]:
    """Returns the rule book's frequently asked questions, each with its answer for these rules."""
    opening = _declared(rules, "decks", "deal", "turn")
    return [*opening, *_melding(rules), *_pile(rules), *_ending(rules)]


def _declared(rules: Rules, *topics: Topic) -> Iterator[tuple[str, str]]:
    for rule in rules_about(*topics):
        if (faq := rule.faq) and rule.told_if(rules):
            answer = _either(rule.value_in(rules), faq.yes, faq.no)
            yield fill_placeholders(rules, faq.question), fill_placeholders(rules, answer)


def _melding(rules: Rules) -> Iterator[tuple[str, str]]:
    play, book = rules.play, book_word(rules)
    most = wild_limit(play).within(BOOK_SIZE)
    stated = play.max_wilds is not None or play.wild_ratio
    wilds = f"Up to {some(most, 'wild card')} among its seven." if most else "None."
    yield f"How many wilds may join naturals in a {book}?", wilds if stated else _UNSAID
    wild = book_line(rules, "wild")
    earns = f"Seven of them earn {figure(wild.worth(1, out=False))}" if wild else ""
    when = " in round 1" if wild and len(set(wild.points)) > 1 else ""
    yield "May I meld wilds alone?", _either(bool(wild), f"{earns}{when}.", "They need naturals.")
    yield from _declared(rules, "melds", "threes", "first meld")
    if rules.minimum.by_round != (0,):
        yield "Must each partner make the minimum?", "No. One of you makes it for the side."


def _pile(rules: Rules) -> Iterator[tuple[str, str]]:
    play = rules.play
    if play.pickup == 0:
        yield "May I take the discard pile?", "No. Always draw from the stock."
        return
    yield from _declared(rules, "pile")
    if play.pickup:
        takes = "a natural pair" + (", or an open meld" if play.pickup_onto_meld else "")
        yield "May I take the pile with one natural and a wild?", f"No. It takes {takes}."


def _ending(rules: Rules) -> Iterator[tuple[str, str]]:
    book = book_word(rules)
    yield from _declared(rules, "foot", "going out", "books to go out")
    if spare := wording_of(rules, "clean_counts_as_dirty"):
        yield f"May one kind of {book} stand in for another?", spare
    if later := piles(rules)[1:]:
        forgiven = " The side that goes out is let off." * rules.scoring.forgives_leftovers
        yield f"What if I never reach my {later[-1]}?", f"All of it counts against you.{forgiven}"
    yield from _declared(rules, "counting", "ending")
