"""Playing again with the same table. Whoever asks ends up with a seat."""

import secrets

from msgspec.structs import replace

from domain.events.base import Actor
from domain.game.commands import CreateGame, OfferRematch, TakeSeat
from domain.game.seating import check_rematch, check_room_for_rematch
from domain.state.game import Game
from service.features.games.games import Games
from service.features.games.guests import Guests
from service.features.games.lobby import Lobby
from service.features.games.snapshot import Snapshot
from service.runtime.clock import now_ms
from service.runtime.errors import refusals_as_problems
from service.runtime.ids import derived_id


class Rematches:
    def __init__(self, games: Games, guests: Guests, lobby: Lobby) -> None:
        self._games = games
        self._guests = guests
        self._lobby = lobby

    async def seat(self, old: Game, player: str) -> Snapshot:
        by = Actor("player", player)
        with refusals_as_problems():
            check_rematch(old, by)
            while True:
                if old.rematch and (snapshot := await self._join(old, old.rematch, player)):
                    return snapshot
                check_room_for_rematch(old)
                old = await self._offer(old, player)

    async def _offer(self, old: Game, player: str) -> Game:
        """Two who ask together derive the same id, so they make one game."""
        by = Actor("player", player)
        new_id = derived_id(f"rematch {old.id} {old.created.secret}".encode(), len(old.rematches))
        await self._lobby.check_room_for(player, new_id)
        await self._guests.keep(new_id, old.creator or player, await self._guests.names(old.id))
        await self._games.create(_again(old, new_id, by))
        return (await self._games.submit(old.id, OfferRematch(now_ms(), by, new_id))).game

    async def _join(self, old: Game, game_id: str, player: str) -> Snapshot | None:
        """None if that game was called off, or has no place for this player."""

        def sit(game: Game) -> TakeSeat | None:
            seat = _seat_for(player, old, game)
            return None if seat is None else TakeSeat(now_ms(), Actor("player", player), seat)

        await self._lobby.check_room_for(player, game_id)
        while (outcome := await self._games.run(game_id, sit)).events:
            pass  # a player may hold several seats
        new = outcome.game
        has_place = new.seats_of(player) or all(seat.guest for seat in new.seats)
        return outcome.snapshot if has_place and new.status != "aborted" else None


def _seat_for(player: str, old: Game, new: Game) -> int | None:
    """One that they had in the old game, or else any open one if they have none yet."""
    if new.status != "waiting":
        return None
    free = [
        number
        for number, seat in enumerate(new.seats)
        if not seat.filled and seat.reserved in (None, player)
    ]
    own = [number for number in free if number in old.seats_of(player)]
    return next(iter(own if own or new.seats_of(player) else free), None)


def _again(old: Game, game_id: str, by: Actor) -> CreateGame:
    created = old.created
    return CreateGame(
        now_ms(),
        by,
        id=game_id,
        ruleset=created.ruleset,
        secret=secrets.token_hex(32),
        options=created.options,
        seats=tuple(
            seat if seat.player == by.id else replace(seat, player=None, reserved=seat.player)
            for seat in old.seats
        ),
        visibility=created.visibility,
        rated=created.rated,
        turn_seconds=created.turn_seconds,
        directors=created.directors,
        venue=created.venue,
        on_leave=created.on_leave,
    )
