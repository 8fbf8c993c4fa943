"""What an audience gets: broadcasts, notes, pictures, and games to play with no server."""
