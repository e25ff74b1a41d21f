"""The computer players. Each sees only its seat's view and the rules. Start at `levels.choose`."""
