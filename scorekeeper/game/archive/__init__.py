"""Works out a game's story, and reads a game that is typed in from a paper score sheet."""
