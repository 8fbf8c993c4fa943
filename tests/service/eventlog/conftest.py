from tests.service.features.games.conftest import db, games

__all__ = ["db", "games"]
