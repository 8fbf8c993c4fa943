"""What the feed costs the players, and how fast it is for its readers."""
