"""Adds the games from a copy to a group that may have some of them already."""
