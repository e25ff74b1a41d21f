"""Stores games, their counts and every change to them."""
