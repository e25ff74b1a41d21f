"""Checks that a game can be dealt, and lists the house rules that the engine won't apply."""

from collections.abc import Iterator

from scorekeeper.game.playing.deck import DECK
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import counted, figure, listed
from scorekeeper.limits import MAX_DECKS_IN_PLAY, MAX_SEATS, MAX_SIDES, MIN_SIDES
from scorekeeper.refusal import Refusal

_MAY_BE_UNSTATED = {
    "hand": "the size of the hand",
    "foot": "the size of the foot",
    "decks": "the number of decks",
    "draw": "the draw",
    "books_grow": "adding to a finished meld",
    "pickup": "taking the pile",
    "ask_partner": "asking to go out",
}


def usual_sides(seats: int) -> int:
    """Returns the usual number of sides: four, six and eight play in pairs, and others alone."""
    return seats // 2 if seats > 2 and seats % 2 == 0 else seats


def check_table(rules: Rules, seats: int, sides: int) -> None:
    """Refuses a seating or a rule set that can't be dealt."""
    if not MIN_SIDES <= seats <= MAX_SEATS:
        raise Refusal(f"A table seats {MIN_SIDES} to {MAX_SEATS} players, not {seats}.")
    if not MIN_SIDES <= sides <= MAX_SIDES:
        raise Refusal(f"A table has {MIN_SIDES} to {MAX_SIDES} sides, not {sides}.")
    if seats % sides:
        raise Refusal(f"{seats} players don’t make {sides} equal sides.")
    terms = Terms(rules, seats, sides, 1)
    if terms.decks > MAX_DECKS_IN_PLAY:
        raise Refusal(f"At most {MAX_DECKS_IN_PLAY} decks can be played with, not {terms.decks}.")
    if "hand" not in terms.piles or [*terms.piles.values()][-1] < 2:
        raise Refusal("Each player needs a hand, and at least two cards in the last pile dealt.")
    cards, needed = terms.decks * len(DECK), seats * sum(terms.piles.values()) + 1
    if cards <= needed:
        raise Refusal(
            f"The deal for {seats} players takes {figure(needed)} cards, which leaves no stock "
            f"from {counted(terms.decks, 'decks')}."
        )


def unplayed(rules: Rules, seats: int, sides: int) -> list[str]:
    """Returns a sentence for each rule that the engine skips, or takes from the standard rules."""
    terms = Terms(rules, seats, sides, 1)
    return [*_unscored_rows(terms), *_rules_in_words(rules), *_unstated_rules(terms.rules)]


def _unscored_rows(terms: Terms) -> Iterator[str]:
    rules = terms.rules
    rounds = range(1, len(rules.going_out.books or ()) + 1)
    needed = {key for number in rounds for key in rules.books_to_go_out(number)}
    for line in rules.lines:
        if line.key in terms.points:
            continue
        why = "the computer deals" if line.earned_at_deal else "it is a row of your table’s own"
        also = " or needed to go out" if line.key in needed else ""
        yield f"“{line.label}” is not scored{also} here, because {why}."


def _rules_in_words(rules: Rules) -> Iterator[str]:
    steps = rules.minimum.by_score or ()
    minimums = (*(rules.minimum.by_round or ()), *(step.points for step in steps))
    for words in dict.fromkeys(each for each in minimums if isinstance(each, str)):
        yield f"A minimum of “{words}” can’t be checked here, so any first meld will do."
    if rules.play.notes:
        yield f"Rules in your own words are not played here: “{rules.play.notes}”"


def _unstated_rules(rules: Rules) -> Iterator[str]:
    silent = [words for key, words in _MAY_BE_UNSTATED.items() if getattr(rules.play, key) is None]
    if rules.play.max_wilds is None and not rules.play.wild_ratio:
        silent.append("wilds in a meld")
    if silent:
        yield f"These rules don’t settle {listed(silent)}, so the standard rules stand in."
