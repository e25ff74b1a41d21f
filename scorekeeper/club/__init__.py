"""Seats, ranks and rates a club's players. Uses no Flask, SQL, clock or unseeded randomness."""
