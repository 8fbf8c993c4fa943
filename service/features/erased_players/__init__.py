"""Takes erased players out of their games and tournaments."""
