from service.features.declaration import Feature
from service.features.webhooks import hooks, routes
from service.features.webhooks.sender import WebhookSender
from service.http import routes_in

FEATURE = Feature(
    routes=routes_in(routes),
    parts=(hooks.Webhooks, WebhookSender),
    workers=(WebhookSender.run,),
    erase=hooks.erase,
)
