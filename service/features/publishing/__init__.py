"""Static sites, which outlive the server."""
