"""Two phones that have joined one game."""

import pytest

from scorekeeper.store.models.groups import Role
from tests.fixtures.playing import (
    join,
)


@pytest.fixture
def ann(server, open_phone, game):
    """A keeper's phone, on the game's scoreboard."""
    return join(open_phone, server, game)


@pytest.fixture
def cy(server, open_phone, game):
    """A player's phone, on the same scoreboard."""
    return join(open_phone, server, game, Role.PLAYER)
