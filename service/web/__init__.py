"""The web pages: static files that call the public API, as any other client does."""
