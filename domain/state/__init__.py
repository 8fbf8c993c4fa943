"""The state of a game, and how each event changes it."""
