"""Signed checkpoints, and the records that `triomphe verify` checks."""
