"""`Refusal`, the exception for bad input. Its message is written for users to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(ValueError):
    """Raised for bad input. `cause` is the message, and `field` is a path like `lines.clean`."""

    def __init__(self, cause: str, field: str = "") -> None:
        super().__init__(f"{field}: {cause}" if field else cause)
        self.cause = cause
        self.field = field

    def within(self, place: str) -> "Refusal":
        return Refusal(self.cause, f"{place}.{self.field}" if self.field else place)


def not_one_of(word: str, known: Iterable[str]) -> str:
    """Returns a message that a word is unknown, with the likely word if it is a misspelling."""
    choices = {choice.lower(): choice for choice in known}
    likely = get_close_matches(word[:60].lower(), choices, n=1)
    if likely:
        return f'"{word[:60]}" is not known. Did you mean "{choices[likely[0]]}"?'
    return f'"{word[:60]}" is not known. Use one of: {", ".join(choices.values())}.'
