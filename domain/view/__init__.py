"""Who sees what: redaction, and the views that clients draw."""
