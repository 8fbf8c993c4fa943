"""Every event of every game and tournament, in one order."""
