"""Players, their roles, and the ways into their accounts."""
