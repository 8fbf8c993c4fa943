"""Whole tournaments and players' games, streamed in constant memory."""
