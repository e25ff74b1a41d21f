"""Imports and exports games: backups, spreadsheets, and games or deals shared as links."""
