"""What the service offers, a folder each: its routes, its SQL and its workers."""
