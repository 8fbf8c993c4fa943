"""Best play with all the cards open."""
