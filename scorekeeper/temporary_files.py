"""Turns a failure to write a temporary file into a message that users can act on."""

from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper.refusal import Refusal


class NoRoom(Refusal):
    """The temporary folder is full or unusable. The request was fine, and can be sent again."""


@contextmanager
def writing_temporary_file() -> Iterator[None]:
    """Raises NoRoom in place of any OSError from the block, which writes a temporary file."""
    try:
        yield
    except OSError as error:
        raise NoRoom(
            "The file couldn't be made, because the temporary folder on Scorekeeper's computer is "
            "full or can't be written to. Your games are safe. Free some disk space there, and "
            "try again."
        ) from error
