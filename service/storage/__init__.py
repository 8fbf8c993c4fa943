"""The databases, their migrations and the append-only log of every game."""
