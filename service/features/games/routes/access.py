"""The rules that the routes of a game declare."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from domain.game.commands import Command
from domain.state.game import Game
from service.access import games as policy
from service.access.games import AtGame
from service.eventlog.aggregate import RetryKey
from service.features.games.access import Access, VisibleGame
from service.features.games.change import Outcome
from service.features.games.games import Games
from service.features.games.snapshot import Snapshot
from service.http import Call, Rule


class CardsQuery(Protocol):
    seat: int | None
    all_hands: bool
    invite: str | None


class Commands(NamedTuple):
    """Runs a player's commands. It asks the policy about the very game that each is decided on."""

    call: Call
    game_id: str
    invite: str | None
    deed: Callable[[AtGame], None] = policy.play

    async def run(self, command: Command, retry: RetryKey | None = None) -> Outcome:
        def if_allowed(game: Game) -> Command:
            self.deed(AtGame(game, self.call.caller, self.invite))
            return command

        return await self.call.use(Games).run(self.game_id, if_allowed, retry=retry)


async def read_game(call: Call, game_id: str, query: object = None, **_: object) -> Snapshot:
    return await call.use(Access).open(game_id, call.caller, getattr(query, "invite", None))


async def read_with_rights(call: Call, game_id: str, query: object = None, **_: object) -> AtGame:
    game = (await read_game(call, game_id, query)).game
    return await call.use(Access).with_all_facts(AtGame(game, call.caller))


async def cards_asked_for(call: Call, snapshot: Snapshot, query: CardsQuery) -> VisibleGame:
    deed = partial(policy.see_cards, seat=query.seat, all_hands=query.all_hands)
    return await call.use(Access).show(snapshot, call.caller, deed)


async def _see_cards(call: Call, game_id: str, query: CardsQuery) -> VisibleGame:
    return await cards_asked_for(call, await read_game(call, game_id, query), query)


async def _audit(call: Call, game_id: str, query: object) -> Snapshot:
    snapshot = await read_game(call, game_id, query)
    return (await call.use(Access).show(snapshot, call.caller, policy.audit)).snapshot


async def _play(call: Call, game_id: str, body: object = None, **_: object) -> Commands:
    return Commands(call, game_id, getattr(body, "invite", None))


async def _sit(call: Call, game_id: str, body: object) -> Commands:
    return (await _play(call, game_id, body))._replace(deed=policy.take_seat)


def readers_who_may(deed: Callable[[AtGame], None]) -> Rule:
    async def ask(call: Call, game_id: str, query: object = None) -> Snapshot:
        snapshot = await read_game(call, game_id, query)
        await call.use(Access).ask(deed, AtGame(snapshot.game, call.caller))
        return snapshot

    return Rule(ask)


READERS = Rule(read_game)
READERS_WITH_RIGHTS = Rule(read_with_rights)
"""For a handler whose reply depends on whether the caller directs."""
VIEWERS = Rule(_see_cards)
AUDITORS = Rule(_audit)
PLAYERS = Rule(_play)
SEAT_TAKERS = Rule(_sit)
