"""Backups and spreadsheets, in and out."""
