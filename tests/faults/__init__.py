"""Bots play while the service is broken under them. docs/faults.md has the method."""
