from service.eventlog.watchers import Watchers
from service.features.declaration import Feature, ReadModel
from service.features.games import guests, metadata, rebuild
from service.features.games.access import Access
from service.features.games.account_stream import AccountStreams
from service.features.games.automatic import IdleLimits
from service.features.games.deadlines import Deadlines
from service.features.games.earlier_listings import EarlierListings
from service.features.games.game_stream import GameStreams
from service.features.games.games import Games
from service.features.games.lobby import Lobby
from service.features.games.matchmaking.matchmaker import Matchmaker
from service.features.games.routes import finding, playing, reading, rulesets, seating, streams
from service.features.games.views import Views
from service.features.games.wakeups import Wakeups
from service.http import routes_in
from service.settings import Settings
from service.storage.base import Transaction


def _idle_limits(settings: Settings) -> IdleLimits:
    return IdleLimits(settings.unfilled_seconds, settings.abandoned_seconds)


async def _erase(tx: Transaction, player: str) -> None:
    await guests.erase(tx, player)
    await metadata.erase(tx, player)


FEATURE = Feature(
    routes=routes_in(rulesets, seating, finding, playing, reading, streams),
    parts=(
        *(Games, _idle_limits, Access, Views, guests.Guests, Lobby, Matchmaker),
        metadata.MetadataCache,
        *(Watchers, GameStreams, AccountStreams, Wakeups, Deadlines, EarlierListings),
    ),
    workers=(
        *(Watchers.run, AccountStreams.run, AccountStreams.poll, Wakeups.send, Wakeups.listen),
        *(Deadlines.keep_clocks, Deadlines.move_bots, EarlierListings.run, Matchmaker.run),
    ),
    read_models=(ReadModel("Lobby", "games", rebuild.count, rebuild.rebuild),),
    erase=_erase,
)
