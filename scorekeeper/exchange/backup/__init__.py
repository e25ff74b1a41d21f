"""Writes a group as one JSON file, and restores one. docs/formats.md describes the format."""
