"""Merges games from a backup, a database file or a hand-over into an existing group."""
