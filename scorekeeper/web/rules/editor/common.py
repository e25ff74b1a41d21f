"""Asks the editor's first questions, about the rules on which families most often differ."""

from scorekeeper.game.editing import customs
from scorekeeper.game.editing.rows import add_row, built_in_row, new_key, remove_row, row_in
from scorekeeper.game.presets import built_in_called, preset
from scorekeeper.game.rules import Line, Rules
from scorekeeper.game.rules.sections import Step
from scorekeeper.game.words import book_word
from scorekeeper.limits import MAX_LINES
from scorekeeper.refusal import Refusal
from scorekeeper.web.rules.editor.answers import Answer, Asking, any_changed, each_round

SPECIAL_BOOKS = ("wild", "sevens", "fives")


def offered_row(rules: Rules, key: str) -> Line:
    """Returns the book or bonus `key` from `rules`, or else the built-in one with that key.

    A built-in label is reworded to use these rules' word for a book, such as "canasta".
    """
    if line := rules.line(key):
        return line
    usual = built_in_row(key)
    return usual.model_copy(update={"label": customs.with_noun(usual.label, book_word(rules))})


def ask_points(ask: Asking, name: str, label: str, line: Line) -> Answer | None:
    """Adds a box for a line's points. Returns None, and adds no box, if they vary by round."""
    return ask.bonus(name, label, line.points[0]) if len(line.points) == 1 else None


def set_points(ask: Asking, key: str, points: Answer | None) -> None:
    if points and points.changed and (row := row_in(ask.data, key)):
        row["points"] = points.needed()


def _optional_row(
    ask: Asking, line: Line, asked: Answer, wanted: bool, points: Answer | None
) -> None:
    """Adds `line` to the draft rules if it is `wanted`, or else removes it. Sets its points."""
    if wanted and not row_in(ask.data, line.key):
        try:
            add_row(ask.data, line.model_dump(mode="json", exclude_none=True))
        except Refusal as refusal:
            asked.refuse(refusal.cause)
    elif not wanted:
        remove_row(ask.data, line.key)
    set_points(ask, line.key, points)


def name(ask: Asking) -> None:
    answer = ask.text("name", "What do you call these rules?", ask.rules.name)
    if answer.changed and (namesake := built_in_called(answer.value or "")):
        answer.refuse(f"“{namesake.name}” is a built-in set. Choose a name of your own.")
    ask.data["name"] = answer.needed("Give these rules a name.")


def threes(ask: Asking) -> None:
    cards = ask.rules.cards
    laid = ask.rules.lines_of("red3")
    choices = {
        "bonus": "It goes on the table, for a bonus",
        "cost": "It only counts against you",
        "nothing": "Nothing either way",
    }
    shown = "bonus" if laid else "cost" if cards["red3"] else "nothing"
    does = ask.choice("red3", "What does a red three do?", choices, shown)
    usual = built_in_row("red3")
    key = new_key(ask.data, usual.label, "red3")
    line = laid[0] if laid else usual.model_copy(update={"key": key})
    bonus = ask_points(ask, "red3-bonus", "Bonus for each on the table", line)
    usual_cost = preset("standard").cards["red3"] if shown == "nothing" else cards["red3"]
    red = ask.number("red3-cost", "Caught with a red three, you lose", usual_cost, cost=True)
    black = ask.number(
        "black3-cost", "Caught with a black three, you lose", cards["black3"], cost=True
    )

    for each in laid or [line]:
        _optional_row(ask, each, does, does.value == "bonus", bonus if each is line else None)
    ask.data["cards"]["red3"] = 0 if does.value == "nothing" else red.needed()
    ask.data["cards"]["black3"] = black.needed()


def tens(ask: Asking) -> None:
    _, high = customs.four_and_king_points(ask.rules)
    choices = {start: f"At the {start}" for start in customs.TENS_STARTS}
    if (shown := customs.tens_start(ask.rules)) is None:
        choices["own"] = "We have values of our own"
    start = ask.choice("tens", f"Where do the {high:,}-point cards start?", choices, shown or "own")
    if start.value != start.shown:
        ask.data["cards"] |= customs.values_with_tens_from(ask.rules, start.value)


def minimums(ask: Asking) -> None:
    minimum = ask.rules.minimum
    choices = {"round": "It goes by the round", "score": "It goes by a side’s score so far"}
    shown = "score" if minimum.by_score else "round"
    goes_by = ask.choice("minimum", "What does the first meld need?", choices, shown)
    by_round = minimum.by_round or preset("standard").minimum.by_round or ()
    boxes = ask.by_round("meld", by_round, ask.minimum, "Every round", ask.usual_rounds)
    steps = minimum.by_score or preset("hand-knee-foot").minimum.by_score or ()
    first, later = _ask_steps(ask, steps)

    if goes_by.value == "round" and any_changed(goes_by, *boxes):
        ask.data["minimum"] = {"by_round": each_round(boxes)}
    elif goes_by.value == "score" and any_changed(goes_by, first, *(a for p in later for a in p)):
        ask.data["minimum"] = {"by_score": [{"points": first.needed()}, *_read_steps(later)]}


def _ask_steps(ask: Asking, steps: tuple[Step, ...]) -> tuple[Answer, list[tuple[Answer, Answer]]]:
    first = ask.minimum("step-1", "At the start", steps[0].points)
    shown = {number: (step.start, step.points) for number, step in enumerate(steps, 1)}
    later = []
    for number in range(2, ask.length("step", max(len(steps), 2), MAX_LINES) + 1):
        start, points = shown.get(number, (None, None))
        from_score = ask.signed(f"step-{number}-from", "From a score of", start)
        later.append((from_score, ask.minimum(f"step-{number}", "It needs", points)))
    return first, later


def _read_steps(later: list[tuple[Answer, Answer]]) -> list[dict[str, int | str]]:
    """Reads the first-meld minimums that depend on a side's score, sorted by score.

    Each pair of boxes in `later` gives a score, and the minimum that applies from that score up.
    """
    needs: dict[int, int | str] = {}
    for start, points in later:
        if start.value is None or points.value is None:
            if (start.value, points.value) != (None, None):
                empty = start if start.value is None else points
                empty.refuse("Fill in both boxes, or empty both.")
        elif start.value in needs:
            start.refuse("Two steps start at this score. Change one.")
        else:
            needs[start.value] = points.value
    return [{"from": start, "points": needs[start]} for start in sorted(needs)]


def exact_cut(ask: Asking) -> None:
    line = offered_row(ask.rules, "cut")
    shown = "yes" if ask.rules.line("cut") else "no"
    question = "Is there a bonus for cutting exactly the cards to deal?"
    earns = ask.choice("cut", question, {"no": "No", "yes": "Yes"}, shown)
    points = ask_points(ask, "cut-bonus", "Bonus for an exact cut", line)
    _optional_row(ask, line, earns, earns.value == "yes", points)


def book_values(ask: Asking) -> None:
    for key in ("clean", "dirty"):
        if line := ask.rules.line(key):
            set_points(ask, key, ask_points(ask, f"worth-{key}", line.label, line))
    for key in SPECIAL_BOOKS:
        line = offered_row(ask.rules, key)
        played = ask.tick(f"has-{key}", line.label, bool(ask.rules.line(key)))
        points = ask_points(ask, f"worth-{key}", f"{line.label}: points each", line)
        _optional_row(ask, line, played, played.value, points)


def words(ask: Asking) -> None:
    if not ask.rules.lines_of("book"):
        return
    nouns = {noun: f"A {noun}" for noun in customs.BOOK_NOUNS}
    noun = ask.choice("noun", "What do you call a finished meld?", nouns, book_word(ask.rules))
    if noun.changed:
        customs.rename_books(ask.data, noun.value)
    if ask.rules.line("clean") and ask.rules.line("dirty"):
        choices = {key: f"{a} and {b.lower()}" for key, (a, b) in customs.BOOK_KINDS.items()}
        if (shown := customs.book_kinds(ask.rules)) is None:
            choices["own"] = "We have words of our own"
        kinds = ask.choice("kinds", "Which words do you use?", choices, shown or "own")
        if kinds.value != kinds.shown:
            customs.rename_clean_and_dirty(ask.data, kinds.value, noun.value)
