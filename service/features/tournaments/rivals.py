"""Keeps whoever plays against a person online out of that person's account."""

from collections.abc import Sequence

from domain.tournament import events, log
from service.access.games import hides_cards_between
from service.access.tournaments import online_players
from service.features.accounts.accounts import Accounts
from service.features.games.games import Games
from service.features.tournaments.tournaments import Tournaments
from service.runtime.shares import sliced
from service.storage.base import Database, Transaction

_BRINGS_PLAYERS_TOGETHER = (
    events.PlayerEntered,
    events.EnteredLate,
    events.PlayerReinstated,
    events.PlayerSubstituted,
    events.TableReopened,
    events.ConditionsChanged,
    events.TournamentStarted,
)

_EVENTS_OF_BOTH = """
    SELECT id FROM tournaments WHERE status = 'playing' AND id IN (
        SELECT tournament FROM tournament_members WHERE player = $1
        INTERSECT SELECT tournament FROM tournament_members WHERE player = $2)"""

_GAMES_OF_BOTH = """
    SELECT game_id FROM seats WHERE player = $1 AND ended_at IS NULL
    INTERSECT SELECT game_id FROM seats WHERE player = $2 AND ended_at IS NULL"""


class Rivals:
    def __init__(
        self, db: Database, accounts: Accounts, games: Games, tournaments: Tournaments
    ) -> None:
        self._db = db
        self._accounts = accounts
        self._games = games
        self._tournaments = tournaments
        tournaments.append_steps.append(self._end_makers_access)

    async def play_against(self, one: str, other: str) -> bool:
        """Whether both are in one online tournament or game that is running now."""
        async for (tournament,) in sliced(await self._db.fetch(_EVENTS_OF_BOTH, one, other)):
            if {one, other} <= online_players(await self._tournaments.state(tournament)):
                return True
        async for (game,) in sliced(await self._db.fetch(_GAMES_OF_BOTH, one, other)):
            if hides_cards_between(await self._games.load(game), one, other):
                return True
        return False

    async def _end_makers_access(
        self, tx: Transaction, head: log.Head, entries: Sequence[log.Entry]
    ) -> None:
        """A step of each append, since an organiser may enter after making the others' accounts."""
        is_news = any(isinstance(one.event.data, _BRINGS_PLAYERS_TOGETHER) for one in entries)
        if is_news and (players := online_players(head.state)):
            await self._accounts.end_makers_access_among(tx, players)
