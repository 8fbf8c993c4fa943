"""The routes of rulesets and games."""

from service.features.games.routes import finding, playing, reading, rulesets, seating, streams

ROUTES = (
    *rulesets.ROUTES,
    *seating.ROUTES,
    *finding.ROUTES,
    *playing.ROUTES,
    *reading.ROUTES,
    *streams.ROUTES,
)
