"""A whole group as one JSON file, and back again. docs/import-export.md describes the format."""
