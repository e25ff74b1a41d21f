"""Lets a form ask a question before it saves.

The page comes back as it was typed, with a button for each answer. A button sends a hash of the
question in the field `sure`, so an answer no longer counts if the question changes.
"""

import hashlib
from collections.abc import Sequence

from flask import request

from scorekeeper.refusal import Refusal


def digest(*parts: object, length: int = 8) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:length]


def _given() -> list[str]:
    return " ".join(request.form.getlist("sure")).split()


class Question(Refusal):
    """Raised when the user must answer a question before a form is saved.

    `showing_refusals` catches it, and the `error_summary` macro shows it with its buttons.
    """

    def __init__(self, heading: str, reasons: Sequence[Refusal], answers: dict[str, str]) -> None:
        super().__init__(" ".join(reason.cause for reason in reasons))
        self.heading, self.reasons, self.answers = heading, reasons, answers
        # Earlier answers are sent again with the next, since a form may ask several questions.
        self.given = " ".join(_given())


def ask(heading: str, reasons: Sequence[Refusal], *labels: str) -> str:
    """Asks the user a question with a button for each label, and returns the chosen label.

    If the request doesn't have the answer yet, raises Question, which shows the form again.
    """
    answers = {digest(label, [reason.cause for reason in reasons]): label for label in labels}
    for word in _given():
        if word in answers:
            return answers[word]
    raise Question(heading, reasons, answers)


def ask_if_meant(reasons: Sequence[Refusal]) -> None:
    """Makes the user confirm unlikely input, by raising Question. Does nothing with no reasons."""
    if reasons:
        ask("Is this right?", reasons, "Yes, save it as it is")
