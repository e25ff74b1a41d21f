"""Stores a group's rule sets, and changes the rules of games and club nights."""
