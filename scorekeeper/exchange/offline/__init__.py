"""Reads hand-overs: games that a phone couldn't send to the server, saved as a file or link."""
