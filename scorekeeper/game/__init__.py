"""The card game: rules, counts and scores. Pure: no Flask, SQL, clock or unseeded chance."""
