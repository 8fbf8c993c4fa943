"""Takes erased players out of their games and tournaments, so that nobody waits for them.

Every step is found again from what is stored, and does no harm when repeated. So any node may
take it, several may at once, and a crash after an erasure loses nothing.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from domain.actions import Resign
from domain.events.base import GAME, Actor
from domain.game import commands
from domain.state.game import Game
from domain.tournament import commands as tournament_commands
from domain.tournament.events import PlayerEntered, PlayerReinstated
from domain.tournament.log import Entry, Head
from domain.tournament.state import Tournament
from service.features.accounts.accounts import Accounts
from service.features.games.change import Change
from service.features.games.games import Games
from service.features.tournaments.tournaments import Tournaments
from service.runtime import shares
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.storage.base import Database, StoreUnavailable, Transaction
from service.storage.workers import fault_logged

POLL_SECONDS = 1.0
# Longer than an erasure takes to commit, and than another node takes to refuse the erased token.
RECENT_MS = 30_000
# For a seat that was given to an erased player by a node that then crashed.
FULL_SWEEP_MS = 600_000
PLAYERS_A_QUERY = 200

_OPEN_TOURNAMENTS = """
    SELECT player, tournament FROM tournament_members
    WHERE player = ANY($1)
        AND (SELECT status FROM tournaments WHERE id = tournament) IN ('waiting', 'playing')"""

_APPOINTMENTS = "SELECT player, tournament FROM tournament_directors WHERE player = ANY($1)"

_OPEN_GAMES = """
    SELECT player, game_id FROM seats WHERE player = ANY($1) AND ended_at IS NULL
    UNION
    SELECT creator, id FROM games WHERE creator = ANY($1) AND status IN ('waiting', 'playing')"""

log = logging.getLogger(__name__)


class ErasedPlayers:
    def __init__(
        self, db: Database, accounts: Accounts, games: Games, tournaments: Tournaments
    ) -> None:
        self._db = db
        self._games = games
        self._tournaments = tournaments
        # A rematch or an undone withdrawal can bring back a player who was erased long ago.
        self._newly_seated: set[str] = set()
        accounts.after_erasure.append(self.remove)
        games.listeners.append(self._note_seats)
        tournaments.append_steps.append(self._note_reinstated)

    async def remove(self, player: str) -> None:
        """Called after an erasure has committed, so that its reply finds the seats free."""
        try:
            await self._remove_all([player])
        except StoreUnavailable as error:
            log.warning("An erased player's seats will be freed later: %s", error)

    async def run(self) -> None:
        shares.current_requester.set(shares.Requester("erased players"))
        erased_since = full_sweep_at = 0
        while True:
            now = now_ms()
            if now >= full_sweep_at:
                erased_since, full_sweep_at = 0, now + FULL_SWEEP_MS
            await self._sweep(erased_since)
            await self._check_newly_seated()
            erased_since = now - RECENT_MS
            await asyncio.sleep(POLL_SECONDS)

    async def _sweep(self, erased_since: int) -> None:
        after = (erased_since, "")
        while rows := await self._db.fetch(
            """SELECT erased_at, id FROM players
               WHERE erased_at IS NOT NULL AND (erased_at, id) > ($1, $2)
               ORDER BY erased_at, id LIMIT $3""",
            *(*after, PLAYERS_A_QUERY),
        ):
            await self._remove_all([row["id"] for row in rows])
            after = (rows[-1]["erased_at"], rows[-1]["id"])

    async def _check_newly_seated(self) -> None:
        players, self._newly_seated = list(self._newly_seated), set()
        for start in range(0, len(players), PLAYERS_A_QUERY):
            if rows := await self._db.fetch(
                "SELECT id FROM players WHERE id = ANY($1) AND erased_at IS NOT NULL",
                players[start : start + PLAYERS_A_QUERY],
            ):
                await self._remove_all([row["id"] for row in rows])

    def _note_seats(self, change: Change) -> None:
        if change.append.listing and not change.outcome.game.ended:
            seats = change.append.listing.seats
            self._newly_seated.update(seat.player for seat in seats if seat.player)

    async def _note_reinstated(self, _: Transaction, head: Head, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if isinstance(fact := entry.event.data, PlayerReinstated):
                self._newly_seated.update(_with_partners(head.state, fact.player))

    async def _remove_all(self, players: list[str]) -> None:
        # Tournaments come first, or a forfeit could open a round that seats the player again.
        for player, tournament in await self._db.fetch(_OPEN_TOURNAMENTS, players):
            await _repeat(
                partial(self._step_in_tournament, tournament, partial(_withdrawal, player)),
                tournament,
            )
        for player, tournament in await self._db.fetch(_APPOINTMENTS, players):
            await _repeat(
                partial(self._step_in_tournament, tournament, partial(_retirement, player)),
                tournament,
            )
        for player, game in await self._db.fetch(_OPEN_GAMES, players):
            await _repeat(partial(self._step_in_game, game, player), game)

    async def _step_in_tournament(
        self, tournament: str, command: Callable[[Tournament], tournament_commands.Command]
    ) -> bool:
        before = await self._tournaments.snapshot(tournament)
        after = await self._tournaments.submit(tournament, command, GAME)
        return after.head.seq > before.head.seq

    async def _step_in_game(self, game: str, player: str) -> bool:
        return bool((await self._games.run(game, partial(_departure, player))).events)


async def _repeat(step: Callable[[], Awaitable[bool]], where: str) -> None:
    """Takes `step` until it changes nothing. A fault in one game must not hold up the others."""
    with fault_logged("An erased player could not be taken out of %s", where):
        try:
            async with shares.in_slices():
                while await step():
                    await shares.pause()
        except Problem as refusal:
            # These say that the player is not in the tournament, or that it has just ended.
            if refusal.code not in ("not_found", "game_over"):
                raise


def _with_partners(state: Tournament, player: str) -> list[str]:
    if entrant := state.entrant_of(player):
        return list(entrant.players)
    entry = state.entries.get(player)
    return [player, entry.partner] if entry and entry.partner else [player]


def _withdrawal(player: str, state: Tournament) -> tournament_commands.Command:
    """A partner stays in: before the start as one who has entered alone, then with the points."""
    partners = [entry.player for entry in state.entries.values() if entry.partner == player]
    if state.status == "waiting" and partners:
        return tournament_commands.Enter(tuple(PlayerEntered(one, None, None) for one in partners))
    return tournament_commands.Withdraw(player, alone=True)


def _retirement(player: str, state: Tournament) -> tournament_commands.Command:
    """If they alone heard appeals, nobody could hear one while they stayed appointed."""
    directors = tuple(one for one in state.directors if one != player)
    appeals = tuple(one for one in state.appeals if one != player)
    return tournament_commands.Appoint(directors, appeals)


def _departure(player: str, game: Game) -> commands.Command | None:
    """The next thing to do about `player` in this game, or None if nothing is left."""
    if game.ended:
        return None
    now, by, seats = now_ms(), Actor("player", player), game.seats_of(player)
    if game.status == "waiting":
        for number, seat in enumerate(game.seats):
            if player in (seat.player, seat.reserved):
                return commands.LeaveSeat(now, by, number)
    if _is_deserted(game, player):
        return commands.CallOff(now, GAME)
    if not seats:
        return None
    if game.in_person or game.created.tournament:
        # Only a director can forfeit, so the id of the tournament or the game stands for one.
        director = Actor("director", game.created.tournament or game.id)
        return commands.Forfeit(now, director, tuple(seats))
    return commands.Act(now, by, Resign(), seats[0])


def _is_deserted(game: Game, player: str) -> bool:
    """Whether nobody else can go on with a table that this player made, or kept the score of."""
    others = {seat.player or seat.reserved for seat in game.seats} - {None, player}
    if game.status == "playing":
        return game.in_person and not game.created.tournament and not others
    # Only its creator can invite anyone to an open seat of a private table.
    has_open_seat = any(not (seat.filled or seat.reserved) for seat in game.seats)
    cannot_fill = has_open_seat and game.created.visibility == "private"
    return game.creator == player and (cannot_fill or not others)
