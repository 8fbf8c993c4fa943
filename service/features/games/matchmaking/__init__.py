"""Seating strangers together: who may meet, what they asked for, and the moves between tables."""
