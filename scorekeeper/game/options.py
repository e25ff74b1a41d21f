"""The standard options: choices that players make for one game, without writing house rules."""

from collections.abc import Mapping

from scorekeeper.game.editing.rows import built_in_row
from scorekeeper.game.files.rules_data import rules_from_data
from scorekeeper.game.names import with_ending
from scorekeeper.game.rules import Rules
from scorekeeper.refusal import Refusal

BOOKS = {
    "2+2": {"clean": 2, "dirty": 2},
    "2+2+wild": {"clean": 2, "dirty": 2, "wild": 1},
    "1+1": {"clean": 1, "dirty": 1},
}
PLAY: dict[str, dict[str, int | str]] = {
    "pickup": {"7": 7, "all": "all"},
    "ask_partner": {"yes": True, "no": False},
    "hand": {"11": 11, "13": 13},
    "foot": {"11": 11, "13": 13},
}


def options_carried_over(played: Rules, rules: Rules) -> Rules | None:
    """Applies an earlier game's options to `rules`. `played` is the earlier game's rule set.

    Returns None if `played` is a different rule set. Names decide this: "Basic" matches only
    "Basic" and "Basic with options".
    """
    if played.name == rules.name:
        return rules
    if played.name != _name_with_options(rules):
        return None
    options = {"books": _word_for(dict(played.books_to_go_out(1)), BOOKS)}
    options |= {key: _word_for(getattr(played.play, key), words) for key, words in PLAY.items()}
    if played.going_out == rules.going_out:
        del options["books"]
    # A size that was chosen as an option took the place of the sizes by number of players.
    for pile in ("hand", "foot"):
        if getattr(played.play, f"{pile}_by_players"):
            del options[pile]
    try:
        return with_options(rules, options)
    except Refusal:
        return rules


def _word_for(value: object, choices: Mapping[str, object]) -> str:
    return next((word for word, meant in choices.items() if meant == value), "")


def _name_with_options(rules: Rules) -> str:
    return with_ending(rules.name, " with options")


def with_options(rules: Rules, options: Mapping[str, str]) -> Rules:
    """Returns the rules with the options applied. An absent or empty option changes nothing."""
    data = rules.as_data()
    for key, choices in PLAY.items():
        if options.get(key):
            data["play"][key] = choices[options[key]]
            data["play"].pop(f"{key}_by_players", None)
    if options.get("books"):
        books = data["going_out"]["books"] = BOOKS[options["books"]]
        data["going_out"].pop("books_by_players", None)
        if not (rules.line("clean") and rules.line("dirty")):
            raise Refusal("These rules have no clean and dirty books to ask for.", "books")
        if "wild" in books and not rules.line("wild"):
            wild = built_in_row("wild").model_dump(mode="json", exclude_none=True)
            last_book = max(
                (i for i, row in enumerate(rules.lines) if row.kind == "book"), default=0
            )
            data["lines"].insert(last_book + 1, wild)
    if data == rules.as_data():
        return rules
    return rules_from_data(data | {"name": _name_with_options(rules)})
