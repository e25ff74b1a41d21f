"""Changing a rule set, and saying what a change comes to."""
