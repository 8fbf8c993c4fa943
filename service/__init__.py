"""All I/O: routes, stores, streams, workers, the command line and the web pages."""
