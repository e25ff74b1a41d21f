"""Collects the questions, errors and warnings that come up while a sheet is read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.exchange.spreadsheet.answers import ACCEPTABLE, WORDS, Answers
from scorekeeper.exchange.spreadsheet.found import FoundGame
from scorekeeper.exchange.spreadsheet.grid import Tab
from scorekeeper.refusal import Refusal

WARNINGS_OF_A_KIND = 3

# A tab's name, and the number of a row in it.
Spot = tuple[str, int]


class Choice(NamedTuple):
    """A possible answer to a question: its label, then the arguments for `Answers.with_answer`."""

    label: str
    topic: str
    value: str
    key: str = ""

    def added_to(self, answers: Answers) -> Answers:
        return answers.with_answer(self.topic, self.value, self.key)


def choices_for(topic: str, *values: str) -> list[Choice]:
    """Returns a Choice for each of `values`, or by default for every value in `WORDS[topic]`."""
    return [Choice(WORDS[topic][value], topic, value) for value in values or WORDS[topic]]


class Question(Refusal):
    """Something that a person must answer before any game is stored.

    Until there is an answer, the sheet is read with the first choice.
    """

    def __init__(self, cause: str, place: str, topic: str, choices: Sequence[Choice]) -> None:
        super().__init__(cause, place)
        self.topic = topic
        self.choices = list(choices)
        # The rows that the question is about.
        self.spots: set[Spot] = set()
        # The first game that the choices read differently, as each choice would read it.
        self.examples: dict[Choice, FoundGame] = {}


@dataclass
class Findings:
    """Collects the questions, errors and warnings that come up while a file is read."""

    # The answers that were given, and any remembered ones that were used.
    answers: Answers
    questions: list[Question] = field(default_factory=list)
    # The first error that stops the reading, and every row that has such an error.
    problem: Refusal | None = None
    faulty: set[Spot] = field(default_factory=set)
    warnings_by_kind: dict[str, dict[str, None]] = field(default_factory=dict)
    _asked: dict[tuple[str, str], Question] = field(default_factory=dict)

    def ask(
        self, topic: str, cause: str, choices: Sequence[Choice], tab: Tab, rows: Sequence[int] = ()
    ) -> None:
        """Adds a question about these rows, or adds the rows to the same question asked before."""
        if (name := (topic, choices[0].key)) not in self._asked:
            self._asked[name] = Question(cause, tab.place(*rows[:1]), topic, choices)
            self.questions.append(self._asked[name])
        self._asked[name].spots.update((tab.name, row) for row in rows)

    def confirm(self, name: str, cause: str, tab: Tab, rows: Sequence[int]) -> None:
        """Asks the person to accept the oddity `name` (a key of ACCEPTABLE), unless they have."""
        if name not in self.answers.accepted:
            yes = Choice(ACCEPTABLE[name], "accepted", name)
            self.ask(f"accept {name}", cause, [yes], tab, rows)

    def refuse(self, refusal: Refusal, tab: Tab, rows: Iterable[int] = ()) -> None:
        """Records an error in these rows. Only the first error is shown, but all are marked."""
        # A traceback would keep every row of the file in memory.
        self.problem = self.problem or refusal.with_traceback(None)
        self.faulty.update((tab.name, row) for row in rows)

    def warn(self, kind: str, words: str, place: str = "") -> None:
        self.warnings_by_kind.setdefault(kind, {})[f"{place}: {words}" if place else words] = None

    def first_warnings(self) -> list[str]:
        """Returns the first few warnings of each kind, and says how many more there are."""
        shown: list[str] = []
        for of_a_kind in self.warnings_by_kind.values():
            shown += list(of_a_kind)[:WARNINGS_OF_A_KIND]
            if (more := len(of_a_kind) - WARNINGS_OF_A_KIND) > 0:
                shown[-1] += f" The sheet has {more:,} more like this."
        return shown
