from service.eventlog.sequencer import Sequencer
from service.features.declaration import Feature
from service.features.feed import routes
from service.features.feed.audiences import Audiences
from service.features.feed.feed import Feed
from service.features.feed.stretches import Stretches
from service.features.games.games import Games
from service.features.tournaments.tournaments import Tournaments
from service.http import routes_in


async def _listen(games: Games, tournaments: Tournaments, sequencer: Sequencer) -> None:
    games.listeners.append(sequencer.wake)
    tournaments.listeners.append(sequencer.wake)


FEATURE = Feature(
    routes=routes_in(routes),
    parts=(Sequencer, Audiences, Stretches, Feed),
    on_start=_listen,
    workers=(Sequencer.run,),
)
