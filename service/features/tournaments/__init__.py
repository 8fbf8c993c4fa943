"""Tournaments: their log, their tables, and the routes that organisers and players use."""
