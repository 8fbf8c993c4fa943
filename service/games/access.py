"""Who may open a game, and as whom they see it. What each viewer then sees is the domain's."""

import hmac
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from domain.events.base import Actor
from domain.game.commands import Look
from domain.state.game import Game
from domain.view.redaction import AFTER_RELEASE, DIRECTOR, SPECTATOR, Viewer, seated
from service.caller import Caller
from service.clock import now_ms
from service.errors import Problem, invalid
from service.games.games import Games, no_such_game
from service.games.snapshot import Snapshot

MayDirect = Callable[[Caller, Game], Awaitable[bool]]


class VisibleGame(NamedTuple):
    """A game, and what a caller may see of it up to that snapshot."""

    snapshot: Snapshot
    viewer: Viewer


def invite_to(game: Game) -> str:
    """It follows from the game's secret, so it needs no row and outlasts a rebuild."""
    return invite_from(game.created.secret or "", game.id)


def invite_from(secret_hex: str, game_id: str) -> str:
    return hmac.digest(bytes.fromhex(secret_hex), f"invite {game_id}".encode(), "sha256")[:16].hex()


def refuse_if_barred(game: Game, player: str, invite: str | None = None) -> None:
    """For what only a player does, where a director's rights are of no use."""
    if problem := _barrier(game, player, invite):
        raise problem


def is_barred(game: Game, player: str | None) -> bool:
    return _barrier(game, player, None) is not None


def _barrier(game: Game, player: str | None, invite: str | None) -> Problem | None:
    """What keeps this player out of every route of the game, unless they direct it."""
    private = game.created.visibility == "private"
    embargoed = game.created.embargo and not game.released
    if not (private or embargoed):
        return None
    if player and (game.has_played(player) or _is_expected(game, player)):
        return None
    if (
        private
        and not (player and player == game.creator)
        and not is_invite(invite, invite_to(game))
    ):
        return no_such_game()
    if embargoed:
        return Problem("not_released", "Other tables still play these deals. Ask after the round.")
    return None


def usual_viewer(game: Game, player: str | None) -> Viewer:
    """A director too is only a spectator, until they ask for more."""
    return AFTER_RELEASE if game.released else at_the_table(game, player)


def at_the_table(game: Game, player: str | None) -> Viewer:
    seats = game.seats_of(player)
    return seated(*seats) if seats else SPECTATOR


class Access:
    def __init__(self, games: Games, may_direct: MayDirect) -> None:
        self._games = games
        self._may_direct = may_direct

    async def open(
        self, game_id: str, caller: Caller | None, invite: str | None = None
    ) -> Snapshot:
        """The game, caught up, for a caller who may read it."""
        snapshot = await self._games.snapshot(game_id)
        await self.admit(snapshot.game, caller, invite)
        return snapshot

    async def admit(self, game: Game, caller: Caller | None, invite: str | None = None) -> None:
        problem = _barrier(game, caller.id if caller else None, invite)
        if problem and not (caller and await self._may_direct(caller, game)):
            raise problem

    async def sight(
        self,
        snapshot: Snapshot,
        caller: Caller | None,
        *,
        seat: int | None = None,
        all_hands: bool = False,
    ) -> VisibleGame:
        """For a caller who is admitted, and may ask for one seat's sight or for all the hands."""
        game, player = snapshot.game, caller.id if caller else None
        if seat is None and not all_hands:
            return VisibleGame(snapshot, usual_viewer(game, player))
        if seat is not None and seat >= game.players:
            raise invalid("seat", f"the seats are 0 to {game.players - 1}")
        wanted = DIRECTOR if all_hands or seat is None else seated(seat)
        if game.released:
            return VisibleGame(snapshot, AFTER_RELEASE if all_hands else wanted)
        if not all_hands and seat in game.seats_of(player):
            return VisibleGame(snapshot, wanted)
        if caller and await self._may_direct(caller, game):
            return VisibleGame(await self.look(snapshot, caller), wanted)
        raise Problem("not_released", "Other seats' cards stay hidden until the game is released.")

    async def look(self, snapshot: Snapshot, director: Caller) -> Snapshot:
        """Logs a director's look before it is taken. Show them no later game than this one."""
        by = Actor("director", director.id)
        if by in snapshot.looked:
            return snapshot
        return (await self._games.submit(snapshot.game.id, Look(now_ms(), by))).snapshot


def _is_expected(game: Game, player: str) -> bool:
    return any(seat.reserved == player for seat in game.seats)


def is_invite(given: str | None, right: str) -> bool:
    return given is not None and hmac.compare_digest(given.encode(), right.encode())
