"""The pages and the API for playing the game on the screen."""
