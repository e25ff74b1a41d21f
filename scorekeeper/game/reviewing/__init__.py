"""Reviews a finished round: explains the computer's moves and compares a person's with Expert's.

Expert is the computer player's highest level.
"""
