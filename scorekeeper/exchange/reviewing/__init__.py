"""Shares a finished round's deal as a link, so that a friend can play the same cards."""
