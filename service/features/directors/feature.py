from service.features.declaration import Feature, ReadModel
from service.features.directors import case_routes, queue, routes, slip_routes, statements
from service.features.directors.auditor import Auditor
from service.features.directors.disputes import DisputeService
from service.features.directors.reading import DisputeReader
from service.features.games import rebuild as games

FEATURE = Feature(
    routes=(*routes.ROUTES, *slip_routes.ROUTES, *case_routes.ROUTES),
    parts=(DisputeReader, DisputeService, Auditor),
    read_models=(ReadModel("Disputes", "games", games.count, queue.rebuild),),
    erase=statements.erase,
)
