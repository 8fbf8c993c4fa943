"""Health and metrics, for whoever runs a node."""
