"""A tournament is an event log of its own, with its own `decide` and `evolve`.

Nothing in that log is secret: it holds commitments until the cards have been played, and a
duplicate round's results only once every table is done. So it needs no redaction.
"""
