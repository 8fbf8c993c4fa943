"""The aggregate: commands, `decide` and `evolve`, seating, disputes and the hash chain."""
