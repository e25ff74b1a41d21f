"""The database models. Importing this package loads them all, so that foreign keys resolve."""

from scorekeeper.store.models import games, groups, imports, nights, playing, results

__all__ = ["games", "groups", "imports", "nights", "playing", "results"]
