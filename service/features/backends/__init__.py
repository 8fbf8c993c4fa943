"""Back ends: programs that bring their own players."""
