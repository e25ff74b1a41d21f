"""The house-rules editor, for a saved rule set or for the rules of one game.

Nothing is stored until the user saves. Each screen carries the draft rules in a hidden field. Only
changed answers are applied to the draft, so a setting that the form can't represent is preserved.
"""
