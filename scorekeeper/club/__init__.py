"""Many players: seating and ratings. Pure: no Flask, SQL, clock or unseeded chance."""
