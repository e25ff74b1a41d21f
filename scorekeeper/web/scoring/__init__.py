"""The pages and the API for starting a game, keeping its score and adding phones to it."""
