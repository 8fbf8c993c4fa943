"""`triomphe demo`: an ordinary client of the public API, which fills a server with examples."""
