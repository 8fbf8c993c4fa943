"""Cards, their ranking, and the shuffle."""
