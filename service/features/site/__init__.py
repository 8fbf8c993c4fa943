"""The addresses of the web pages, and their link previews. The files are in `service/web`."""
