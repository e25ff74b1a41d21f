"""Reads a spreadsheet file, reusing saved answers and testing each question's possible answers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

from scorekeeper.exchange.spreadsheet.answers import Answers
from scorekeeper.exchange.spreadsheet.checks import has_garbled_names
from scorekeeper.exchange.spreadsheet.files import read_tabs, spelling_question
from scorekeeper.exchange.spreadsheet.grid import RowCleaner, Tab
from scorekeeper.exchange.spreadsheet.one_pass import Reading, read_tabs_once
from scorekeeper.exchange.spreadsheet.questions import Choice, Question, choices_for
from scorekeeper.exchange.spreadsheet.remembering import Remembered, recall, with_earlier_layout
from scorekeeper.game.files.file_text import READ_AS_WESTERN
from scorekeeper.game.presets import preset
from scorekeeper.game.rules import Rules
from scorekeeper.refusal import Refusal

# Trying a choice reads the whole sheet again, so it is limited to a few questions and small sheets.
_QUESTIONS_TRIED, _ROWS_TRIED = 3, 3_000


def read_spreadsheet(
    content: bytes,
    answers: Answers | None = None,
    progress: Callable[[int], None] = lambda rows: None,
    remembered: Sequence[Remembered] = (),
    rules: Rules | None = None,
) -> Reading:
    """Reads a spreadsheet file, and returns its games with any questions, errors and warnings.

    A game that is unlikely under `rules` adds a question. `progress` is called periodically with
    the number of rows read.
    """
    file = _File(content, progress, rules or preset("standard"))
    reading = file.read(answers or Answers())
    if remembered and reading.answers.earlier != "ignore":
        reading = _with_remembered(file, reading, remembered)
    if sum(len(tab.rows) for tab in file.tabs) <= _ROWS_TRIED:
        for question in reading.questions[:_QUESTIONS_TRIED]:
            _try_choices(file, reading, question)
    return reading


class _File:
    """A spreadsheet file that is read several times with different answers, but decoded once."""

    def __init__(self, content: bytes, progress: Callable[[int], None], rules: Rules) -> None:
        self.content, self.progress, self.rules = content, progress, rules
        self.encoding: str | None = None
        self.tabs: list[Tab] = []
        self.spellings: dict[str, str] = {}

    def read(self, answers: Answers) -> Reading:
        try:
            if self.encoding != answers.encoding:
                cleaner = RowCleaner(self.progress)
                self.tabs, self.spellings = read_tabs(self.content, answers.encoding, cleaner)
                self.encoding = answers.encoding
        except Question as question:
            return Reading(answers, questions=[question.with_traceback(None)])
        except Refusal as refusal:
            return Reading(answers, problem=refusal.with_traceback(None))
        reading = read_tabs_once(self.tabs, answers, self.rules)
        reading.spellings = self.spellings
        if self.spellings and not answers.encoding:
            if has_garbled_names(reading.games):
                reading.questions.insert(0, spelling_question(self.spellings))
            else:
                reading.warnings.insert(0, f"{READ_AS_WESTERN} Check the names.")
        return reading


def _with_remembered(file: _File, reading: Reading, remembered: Sequence[Remembered]) -> Reading:
    """Rereads the file with the answers saved from an earlier sheet with the same headings.

    If those answers would change games that were already read successfully, adds a question about
    whether to use them.
    """
    encoding = next(filter(None, (each.answers.encoding for each in remembered)), "")
    earlier = recall(file.tabs, remembered) or Answers()
    earlier, used = replace(earlier, encoding=earlier.encoding or encoding), []
    layout = with_earlier_layout(reading.answers, earlier)
    # If guessing failed, the earlier layout can be used without asking.
    is_lost = reading.problem or any(q.topic == "headings" for q in reading.questions)
    if layout != reading.answers and (is_lost or layout.earlier == "use"):
        reading = file.read(layout)
        used.append("the layout")
    while choice := _chosen_before(reading, earlier):
        reading = file.read(choice.added_to(reading.answers))
        used.append(f"“{choice.label}”")
        if choice.topic == "encoding":
            earlier = recall(file.tabs, remembered) or earlier
    layout = with_earlier_layout(reading.answers, earlier)
    if layout != reading.answers and (other := file.read(layout)).games not in ([], reading.games):
        choices = choices_for("earlier", "ignore", "use")
        cause = "Your answers about an earlier sheet like this one would give other games."
        reading.questions.insert(0, question := Question(cause, "", "earlier", choices))
        _set_examples(question, [reading, other])
    if used:
        words = f"Your answers for an earlier sheet like it were used: {', '.join(used)}."
        reading.warnings.insert(0, words)
    return reading


def _chosen_before(reading: Reading, earlier: Answers) -> Choice | None:
    """Returns the first choice, among the open questions, that matches an `earlier` answer."""
    for choice in (choice for question in reading.questions for choice in question.choices):
        if choice.topic == "columns":
            is_same = all(earlier.columns.get(k) == choice.value for k in choice.key.split(","))
        else:
            is_same = str(getattr(earlier, choice.topic)) == choice.value
        if is_same and choice.added_to(reading.answers) != reading.answers:
            return choice
    return None


def _try_choices(file: _File, reading: Reading, question: Question) -> None:
    """Rereads the file with each of a question's choices, and drops the choices that cause errors.

    Each remaining choice gets an example game, to show its effect.
    """
    if len(question.choices) < 2 or question.topic in ("encoding", "dates", "earlier"):
        return
    tried = {choice: file.read(choice.added_to(reading.answers)) for choice in question.choices}
    if readable := {choice: result for choice, result in tried.items() if not result.problem}:
        question.choices = list(readable)
        _set_examples(question, list(readable.values()))
    elif reading.problem:
        # Every choice meets an error, so show the error in place of the question.
        reading.questions.remove(question)


def _set_examples(question: Question, readings: list[Reading]) -> None:
    """Sets a question's examples to each choice's version of the first game that differs.

    `readings` has the result of reading the file with each choice, in order.
    """
    for games in zip_longest(*(reading.games for reading in readings)):
        if any(game != games[0] for game in games):
            pairs = zip(question.choices, games, strict=True)
            question.examples = {choice: game for choice, game in pairs if game}
            return
