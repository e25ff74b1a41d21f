"""Reads the games that a phone could not send, and hands over as a file or a link."""
