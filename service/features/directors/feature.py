from service.features.declaration import Feature, ReadModel
from service.features.directors import case_routes, queue, routes, slip_routes, statements
from service.features.directors.auditor import Auditor
from service.features.directors.disputes import DisputeService
from service.features.directors.reading import DisputeReader
from service.features.games import rebuild as games
from service.http import routes_in

FEATURE = Feature(
    routes=routes_in(routes, slip_routes, case_routes),
    parts=(DisputeReader, DisputeService, Auditor),
    read_models=(ReadModel("Disputes", "games", games.count, queue.rebuild),),
    erase=statements.erase,
)
