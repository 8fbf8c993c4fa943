"""Whist on two other frameworks, to measure against."""
