"""Games in play: refereeing moves, keeping clocks, and telling everyone who watches."""
