"""Players, their roles and their tokens."""
