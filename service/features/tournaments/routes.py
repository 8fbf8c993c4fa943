from service.features.tournaments import (
    draw_routes,
    entry_routes,
    play_routes,
    result_routes,
    setup_routes,
)

ROUTES = (
    *setup_routes.ROUTES,
    *entry_routes.ROUTES,
    *play_routes.ROUTES,
    *draw_routes.ROUTES,
    *result_routes.ROUTES,
)
