"""Reads and writes rules as TOML, and reads games from JSON."""
