"""Writes the rule book, which explains a rule set in sentences. Unstated rules are omitted."""
