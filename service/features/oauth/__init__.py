"""OAuth 2.0 with PKCE, by which a player lets an app act for them. Apps need no registration."""
