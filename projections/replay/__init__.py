"""A game, deal by deal."""
