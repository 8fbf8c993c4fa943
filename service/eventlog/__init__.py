"""How a log is appended to, cached and followed, for games and tournaments alike."""
