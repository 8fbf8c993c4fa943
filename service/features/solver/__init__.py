"""What claims are worth, worked out away from the event loop."""
