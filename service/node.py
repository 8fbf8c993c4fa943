"""The one place that wires a serving process together."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, fields
from typing import Any

from service.features.accounts.accounts import Accounts
from service.features.accounts.links import SignInLinks
from service.features.accounts.sign_in import SignIn
from service.features.directors import statements
from service.features.directors.auditor import Auditor
from service.features.directors.disputes import DisputeService
from service.features.directors.reading import DisputeReader
from service.features.erased_players.removal import ErasedPlayers
from service.features.games import guests
from service.features.games.access import Access
from service.features.games.automatic import IdleLimits
from service.features.games.deadlines import Deadlines
from service.features.games.earlier_results import EarlierResults
from service.features.games.games import Games
from service.features.games.live import LiveUpdates
from service.features.games.lobby import Lobby
from service.features.games.matchmaking import Matchmaker
from service.features.games.views import Views
from service.features.imports import reports
from service.features.imports.imports import Imports
from service.features.imports.quota import Quota
from service.features.leaderboards import exclusions
from service.features.leaderboards.drainer import Drainer
from service.features.leaderboards.leaderboards import Leaderboards
from service.features.leaderboards.listing import renew_boards_of
from service.features.oauth.codes import AuthorizationCodes
from service.features.records.keys import Keys
from service.features.replays import notes
from service.features.replays.broadcasts import Broadcasts
from service.features.tournaments.rivals import Rivals
from service.features.tournaments.runner import TournamentRunner
from service.features.tournaments.streams import TournamentStreams
from service.features.tournaments.tournaments import Tournaments
from service.features.webhooks import addresses, tournament_news
from service.features.webhooks.calling import Courier
from service.features.webhooks.hooks import Webhooks
from service.features.webhooks.sender import WebhookSender
from service.http.idempotency import KeptReplies
from service.http.rate_limit import RateLimit
from service.settings import Settings
from service.storage.base import Database, StoreUnavailable
from service.storage.database import open_database
from service.storage.redis_link import RedisLink, open_redis

RESTART_SECONDS = 1.0

Work = Callable[[], Awaitable[None]]

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Node:
    settings: Settings
    stopping: asyncio.Event  # set on SIGTERM, when streams and long polls must end
    db: Database
    redis: RedisLink | None
    rate_limit: RateLimit | None
    replies: KeptReplies
    accounts: Accounts

    games: Games
    access: Access
    views: Views
    lobby: Lobby
    live: LiveUpdates

    leaderboards: Leaderboards
    tournaments: Tournaments
    progress: TournamentRunner

    keys: Keys
    docket: DisputeReader
    desk: DisputeService
    auditor: Auditor
    imports: Imports
    others: tuple[object, ...] = ()
    """The parts that need no name here: routes find every part by its class."""
    parts: dict[type, Any] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        named = (getattr(self, one.name) for one in fields(self) if one.init)
        self.parts.update({type(part): part for part in (*named, *self.others)})


@asynccontextmanager
async def open_node(settings: Settings) -> AsyncIterator[Node]:
    async with (
        open_database(settings.database_url, settings.data_dir, serving=True) as db,
        open_redis(settings.redis_url) as redis,
    ):
        node, background = _wire(settings, db, redis)
        await node.keys.make_first()
        async with _running(background):
            yield node


def _wire(settings: Settings, db: Database, redis: RedisLink | None) -> tuple[Node, list[Work]]:
    limited = not settings.no_rate_limit
    stopping = asyncio.Event()
    replies = KeptReplies(db)
    accounts = Accounts(db)
    games = Games(db, IdleLimits(settings.unfilled_seconds, settings.abandoned_seconds))
    tournaments = Tournaments(db, games)
    access = Access(games, tournaments.state)
    rivals = Rivals(db, accounts, games, tournaments)
    guest_names = guests.Guests(db)
    views = Views(games, accounts, guest_names)
    docket = DisputeReader(db, accounts)
    drainer = Drainer(db)
    live = LiveUpdates(
        db,
        redis,
        games,
        access,
        views,
        stopping=stopping,
        ping_seconds=settings.ping_seconds,
        max_streams=settings.max_streams if limited else None,
    )
    webhooks = Webhooks(db)
    broadcasts = Broadcasts(games, tournaments)
    import_reports = reports.Reports(db)
    runner = TournamentRunner(db, tournaments, games, accounts)
    tournament_streams = TournamentStreams(db, tournaments, live.watching)
    erased_players = ErasedPlayers(db, games, tournaments)

    accounts.erasure_steps += [replies.erase, exclusions.erase, statements.erase, guests.erase]
    accounts.erasure_steps += [webhooks.erase, notes.erase, reports.erase]
    accounts.renaming_steps.append(renew_boards_of)
    tournaments.append_steps += [tournament_news.publish, rivals.end_makers_access]
    accounts.after_erasure.append(erased_players.remove)
    games.listeners += [drainer.on_change, runner.on_change, broadcasts.on_change]

    node = Node(
        settings=settings,
        stopping=stopping,
        db=db,
        redis=redis,
        rate_limit=RateLimit(settings.rate_limit, settings.rate_burst, redis) if limited else None,
        replies=replies,
        accounts=accounts,
        games=games,
        access=access,
        views=views,
        lobby=Lobby(db, accounts, settings.max_open_games if limited else None, games.cache),
        live=live,
        leaderboards=Leaderboards(db, redis),
        tournaments=tournaments,
        progress=runner,
        keys=Keys(db),
        docket=docket,
        desk=DisputeService(db, games, access, tournaments, docket),
        auditor=Auditor(games.log),
        imports=Imports(
            games,
            stopping,
            Quota(db, settings.max_imported_boards) if limited else None,
            import_reports,
        ),
        others=(
            broadcasts,
            import_reports,
            notes.Notes(db, accounts),
            SignIn(db, accounts),
            SignInLinks(db, accounts, rivals.play_against),
            AuthorizationCodes(db, accounts),
            webhooks,
            guest_names,
            tournament_streams,
            Matchmaker(db, games),
        ),
    )
    background: list[Work] = [
        accounts.run,
        replies.run,
        drainer.run,
        Deadlines(db, games).run,
        EarlierResults(db).run,
        runner.run,
        erased_players.run,
        tournament_streams.run,
        *node.live.background,
        *([redis.run] if redis else []),
    ]
    if not settings.no_webhooks:
        courier = Courier(addresses.networks(settings.webhooks_allow))
        background.append(WebhookSender(db, courier, access, tournaments.may_read).run)
    return node, background


@asynccontextmanager
async def _running(background: list[Work]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(_keep_running(work)) for work in background]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _keep_running(work: Work) -> None:
    """Starts `work` again after any failure, so that it need not guard against an outage."""
    while True:
        try:
            return await work()
        except StoreUnavailable as error:
            log.warning("%s waits for the database: %s", work.__qualname__, error)
        except Exception:
            log.exception("%s failed, and will start again", work.__qualname__)
        await asyncio.sleep(RESTART_SECONDS)
