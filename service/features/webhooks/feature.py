from service.features.declaration import Feature
from service.features.tournaments.tournaments import Tournaments
from service.features.webhooks import hooks, routes, tournament_news
from service.features.webhooks.sender import WebhookSender
from service.http import routes_in


async def _listen(tournaments: Tournaments) -> None:
    tournaments.append_steps.append(tournament_news.publish)


FEATURE = Feature(
    routes=routes_in(routes),
    parts=(hooks.Webhooks, WebhookSender),
    on_start=_listen,
    workers=(WebhookSender.run,),
    erase=hooks.erase,
)
