"""What the rules say to people."""
