"""What one account can do to the moves of others, route by route."""
