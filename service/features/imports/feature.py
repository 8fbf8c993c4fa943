from service.features.declaration import Feature
from service.features.imports import reports
from service.features.imports.imports import Imports
from service.features.imports.quota import Quota
from service.features.imports.routes import ROUTES

FEATURE = Feature(routes=ROUTES, parts=(Imports, Quota, reports.Reports), erase=reports.erase)
