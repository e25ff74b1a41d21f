"""Queries and writes for past games: lists, searches, imports and exports."""
