from service.features.declaration import Feature
from service.features.tournaments.tournaments import Tournaments
from service.features.webhooks import hooks, tournament_news
from service.features.webhooks.routes import ROUTES
from service.features.webhooks.sender import WebhookSender


async def _listen(tournaments: Tournaments) -> None:
    tournaments.append_steps.append(tournament_news.publish)


FEATURE = Feature(
    routes=ROUTES,
    parts=(hooks.Webhooks, WebhookSender),
    on_start=_listen,
    workers=(WebhookSender.run,),
    erase=hooks.erase,
)
