"""Fills the placeholders in a house rule's text with the rule's value and terms such as "book"."""

from collections.abc import Mapping

from scorekeeper.game.rulebook.terms import books_called, piles, spelled
from scorekeeper.game.rules import Rules
from scorekeeper.game.rules.declarations import ByPlayers, Topic
from scorekeeper.game.rules.rule_set import DECLARED, rules_about
from scorekeeper.game.words import book_word, figure, listed


def fill_placeholders(rules: Rules, text: str, **values: str) -> str:
    """Fills the placeholders in `text` from `values`, or else from the rule set's vocabulary.

    For example, `{book}` becomes "canasta" if the rules call a book that.
    """
    kinds = {row.key: books_called(rules, row) for row in rules.lines if f"{{{row.key}}}" in text}
    return text.format_map(
        kinds | {"book": book_word(rules), "last_pile": piles(rules)[-1]} | values
    )


def by_players_in_words(sizes: Mapping[str, int], noun: str) -> str:
    """Describes values by number of players, as "9 cards for 2 players and 13 for 6 players".

    The values are spelled out only if all of them are small enough to be.
    """
    say = spelled if all(spelled(count).isalpha() for count in sizes.values()) else figure
    (players, count), *others = sorted(sizes.items())
    first = f"{say(count)} {noun}{'s' * (count != 1)} for {players} players"
    return listed([first, *(f"{say(count)} for {players} players" for players, count in others)])


def wording_of(rules: Rules, key: str) -> str:
    """Returns the rule book's text for the rule named `key`, or "" if there is nothing to say."""
    rule = DECLARED[key]
    value = rule.value_in(rules)
    if not (rule.wording and rule.told_if(rules)):
        return ""
    if isinstance(rule, ByPlayers):
        sizes = value and by_players_in_words(value, rule.noun)
        return fill_placeholders(rules, rule.wording[dict], by_players=sizes) if value else ""
    text = rule.wording.get(value, rule.wording.get(type(value), ""))
    number = {"spelled": spelled(value), "figure": figure(value)} if type(value) is int else {}
    return fill_placeholders(rules, text, **number)


def sentences_about(rules: Rules, *topics: Topic) -> list[str]:
    """Returns the rule book's sentences for the declared rules on these topics."""
    keys = (rule.key for rule in rules_about(*topics) if not rule.placed_by_name)
    return [sentence for key in keys if (sentence := wording_of(rules, key))]


def counting_reminders(rules: Rules) -> list[str]:
    """Returns a short sentence for each way in which these rules count cards unusually."""
    reminders = (
        fill_placeholders(rules, rule.reminder) or wording_of(rules, rule.key)
        for rule in rules_about("counting")
        if rule.is_unusual_in(rules)
    )
    return [each for each in reminders if each]
