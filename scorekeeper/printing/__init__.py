"""A game or a rule set in, a PDF out."""
