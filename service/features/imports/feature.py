from service.features.declaration import Feature
from service.features.imports import reports, routes
from service.features.imports.imports import Imports
from service.features.imports.quota import Quota
from service.http import routes_in

FEATURE = Feature(
    routes=routes_in(routes), parts=(Imports, Quota, reports.Reports), erase=reports.erase
)
