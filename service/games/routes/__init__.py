"""The routes of rulesets and games."""

from service.games.routes import playing, reading, rulesets, seating, streams

ROUTES = (*rulesets.ROUTES, *seating.ROUTES, *playing.ROUTES, *reading.ROUTES, *streams.ROUTES)
