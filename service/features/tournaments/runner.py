"""Keeps a tournament and its games in step, and moves it on by itself.

Every step here is found again from what is stored, and does no harm when repeated. So any node
may take it, several may at once, and a crash between two steps loses nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from domain.events.base import GAME, Actor
from domain.game import commands as game_commands
from domain.game.forfeits import check_forfeit_counts
from domain.state.game import Game
from domain.time import millis
from domain.tournament import commands, keys
from domain.tournament.decide import why_no_next_round
from domain.tournament.events import PlayerSubstituted, Table, TableScored
from domain.tournament.state import Round, Tournament
from domain.tournament.tables import deserted, result_of
from service.access.tournaments import no_such_table
from service.features.accounts.accounts import Accounts
from service.features.games.change import Change
from service.features.games.games import Games
from service.features.tournaments import store
from service.features.tournaments.store import LoadedTournament
from service.features.tournaments.tournaments import CACHED_TOURNAMENTS, Tournaments
from service.runtime.caches import Cache, Caches
from service.runtime.clock import now_ms
from service.runtime.errors import Problem, refusals_as_problems
from service.runtime.parts import Part
from service.storage.base import Database, Row
from service.storage.batching import Batcher
from service.storage.workers import Queue, fault_logged

POLL_SECONDS = 0.25

_NEEDING_ATTENTION = """
    SELECT id FROM tournaments WHERE due_at <= $1
    UNION
    SELECT t.tournament FROM tournament_tables t JOIN games g ON g.id = t.game_id
    WHERE t.scored_seq = 0 AND g.ended_at IS NOT NULL"""

_ENDED_WITH_NEWS = """
    SELECT t.* FROM tournament_tables t JOIN games g ON g.id = t.game_id
    WHERE t.tournament = $1 AND g.ended_at IS NOT NULL
        AND EXISTS (SELECT 1 FROM events e WHERE e.game_id = t.game_id AND e.seq = t.scored_seq + 1)
    ORDER BY t.round, t.number"""

_TO_RELEASE = """
    SELECT g.id FROM tournament_tables t JOIN games g ON g.id = t.game_id
    WHERE t.tournament = $1 AND t.round <= $2 AND g.released = 0 ORDER BY t.round, t.number"""


class TournamentRunner(Part):
    def __init__(
        self,
        db: Database,
        tournaments: Tournaments,
        games: Games,
        accounts: Accounts,
        caches: Caches,
    ) -> None:
        self._db = db
        self._tournaments = tournaments
        self._games = games
        self._accounts = accounts
        self._following: Cache[str, Batcher[str, LoadedTournament]] = caches.of_objects(
            "tournament_followers", CACHED_TOURNAMENTS, bytes_each=1000
        )
        self._corrected: set[str] = set()
        games.listeners.append(self._on_change)

    def _on_change(self, change: Change) -> None:
        """So that a ruling or a corrected slip reaches the log before anyone asks."""
        game = change.outcome.game
        if game.ended and game.created.tournament:
            self._corrected.add(game.created.tournament)

    async def run(self) -> None:
        await Queue(POLL_SECONDS).run(self._sweep)

    async def _sweep(self) -> None:
        due = [row[0] for row in await self._db.fetch(_NEEDING_ATTENTION, now_ms())]
        corrected, self._corrected = self._corrected, set()
        for tournament in corrected.union(due):
            with fault_logged("Tournament %s could not move on", tournament):
                await self._move_on(await self.follow(tournament))

    async def follow(self, tournament: str) -> LoadedTournament:
        """Takes in results and rulings, closes a round that is done, and releases its games."""
        if (follower := self._following.get(tournament)) is None:
            follower = self._following[tournament] = Batcher(self._follow_for_all)
        return await follower.submit(tournament)

    async def _follow_for_all(self, asked: list[str]) -> list[LoadedTournament]:
        """A whole field asks as a round ends, and one look answers all who were waiting."""
        return [await self._follow(asked[0])] * len(asked)

    async def _follow(self, tournament: str) -> LoadedTournament:
        ended = await self._db.fetch(_ENDED_WITH_NEWS, tournament)
        loaded = await self._score(await self._tournaments.snapshot(tournament), ended)
        if loaded.state.knockout:
            loaded = await self._redraw(loaded)
        live = loaded.state.open_round
        if live and len(live.results) == len(live.tables):
            key = keys.round_key(loaded.secret, live.number)
            deals = await store.uploaded_deals(self._db, tournament, live.number)
            with _unless_overtaken():
                await self._tournaments.submit(tournament, commands.CloseRound(key, deals), GAME)
            loaded = await self._tournaments.snapshot(tournament)
        if loaded.state.duplicate:
            closed = sum(round_.closed for round_ in loaded.state.rounds)
            for (game,) in await self._db.fetch(_TO_RELEASE, tournament, closed):
                with _unless_overtaken():
                    await self._games.submit(game, game_commands.Release(now_ms(), GAME))
        return loaded

    async def _redraw(self, loaded: LoadedTournament) -> LoadedTournament:
        """A knockout's open round follows a correction by itself, as long as it can."""
        change = await self._tournaments.draw_change(loaded)
        if change is None or change.outcome == "stands":
            return loaded
        command = commands.Redraw if change.outcome == "redrawn" else commands.TakeRoundBack
        with _unless_overtaken():
            await self._tournaments.submit(loaded.state.id, command(change.round), GAME)
        return await self._tournaments.snapshot(loaded.state.id)

    async def undo_forfeit(self, tournament: str, game_id: str, director: str) -> None:
        async def reopen(state: Tournament) -> commands.ReopenTable:
            game = await self._games.load(game_id)
            with refusals_as_problems():
                check_forfeit_counts(game)
            if (place := state.table_of(game_id)) is None:
                raise no_such_table()
            return commands.ReopenTable(*place, game.seq + 1, director)

        try:
            loaded = await self._tournaments.submit(tournament, reopen, Actor("director", director))
        except Problem as problem:
            game = await self._games.load(game_id)
            is_a_retry = problem.reason == "not_forfeited" and game.forfeits_undone > 0
            if game.ended or not is_a_retry:
                raise
        else:
            await self._seat_substitutes(loaded)

    async def substitute(
        self,
        state: Tournament,
        player: str,
        substitute: str,
        director: str,
        request: str | None,
        take_over_points: bool,
    ) -> None:
        live, at_once = state.open_round, False
        if live and (number := live.sat_at.get(player)):
            at_once = not (await self._games.load(live.tables[number - 1].game)).ended
            if at_once and await self._may_have_looked(state, live, number, substitute):
                raise Problem("forbidden", "The substitute may have seen these deals.")
        command = commands.Substitute(
            player,
            substitute,
            director,
            at_once,
            "reinstate" if take_over_points else "refuse",
            second_line=False,
        )
        by = Actor("director", director)
        loaded = await self._tournaments.submit(state.id, command, by, request=request)
        await self._seat_substitutes(loaded)

    async def _score(self, loaded: LoadedTournament, ended: list[Row]) -> LoadedTournament:
        live = loaded.state.open_round
        if live and loaded.state.duplicate:
            done = live.results.keys() | {r["number"] for r in ended if r["round"] == live.number}
            if len(done) < len(live.tables):
                ended = [
                    row
                    for row in ended
                    if row["round"] != live.number or row["number"] in live.results
                ]
        if not ended:
            return loaded
        scored = {}
        for row in ended:
            latest = await self._games.snapshot(row["game_id"])
            if latest.game.ended:  # or else its forfeit has just been undone
                result = result_of(latest.game, latest.hash, loaded.state.version)
                scored[latest.game.id] = TableScored(row["round"], row["number"], result)

        def score(state: Tournament) -> commands.Score:
            """A table that has been replaced meanwhile must not score for the new one."""
            games = {table.game for round_ in state.rounds for table in round_.tables}
            return commands.Score(tuple(one for game, one in scored.items() if game in games))

        try:
            loaded = await self._tournaments.submit(loaded.state.id, score, GAME)
        except Problem as problem:
            if problem.code != "illegal_action":
                raise
            # A table of this duplicate round has just been reopened, so the others wait for it.
            return await self._tournaments.snapshot(loaded.state.id)
        counted = {
            round_.tables[number - 1].game
            for round_ in loaded.state.rounds
            for number in round_.results
        }
        # For news that changed no result. If another node has scored the table meanwhile, its
        # mark stays, and whatever it had not seen is looked at again.
        await self._db.execute_many(
            "UPDATE tournament_tables SET scored_seq = $3 WHERE game_id = $1 AND scored_seq = $2",
            [
                (game, row["scored_seq"], scored[game].result.seq)
                for row in ended
                if (game := row["game_id"]) in scored and game in counted
            ],
        )
        return loaded

    async def _move_on(self, loaded: LoadedTournament) -> None:
        await self._seat_substitutes(loaded)
        await self._forfeit_deserted(loaded.state)
        state, closed_at = loaded.state, loaded.head.last_round_closed_at
        due_at = None
        between_rounds = state.status == "playing" and not state.open_round
        if between_rounds and closed_at and state.conditions.auto_advance:
            over = why_no_next_round(state) is not None
            due_at = millis(closed_at) + 1000 * state.conditions.break_seconds
            if over or due_at <= now_ms():
                command = commands.Finish() if over else commands.OpenRound(len(state.rounds) + 1)
                with _unless_overtaken():
                    await self._tournaments.submit(state.id, command, GAME)
                return
        await self._db.execute(
            "UPDATE tournaments SET due_at = $3 WHERE id = $1 AND seq = $2 AND due_at IS NOT NULL",
            *(state.id, loaded.head.seq, due_at),
        )

    async def _forfeit_deserted(self, state: Tournament) -> None:
        """The tournament does this itself, so its own id stands for the director."""
        for table in deserted(state):
            seats = tuple(number for number, seat in enumerate(table.seats) if seat.player)
            forfeit = game_commands.Forfeit(now_ms(), Actor("director", state.id), seats)
            with _unless_overtaken():
                await self._games.submit(table.game, forfeit)

    async def _seat_substitutes(self, loaded: LoadedTournament) -> None:
        live = loaded.state.open_round
        if live is None:
            return
        for change in live.substitutions:
            table = live.tables[(change.table or 0) - 1]
            with _unless_overtaken():
                await self._games.run(table.game, partial(_substitution, table, change))

    async def _may_have_looked(
        self, state: Tournament, live: Round, number: int, player: str
    ) -> bool:
        """An admin directs every game, and may since have ceased to be one."""
        if (await self._accounts.get(player)).role == "admin":
            return True
        for table in live.tables if state.duplicate else [live.tables[number - 1]]:
            if player in (await self._games.load(table.game)).onlookers:
                return True
        return False


def _substitution(
    table: Table, change: PlayerSubstituted, game: Game
) -> game_commands.Substitute | None:
    """Nothing, if the substitute has the seat already or has been replaced in turn."""
    holders = [seat.player for seat in table.seats]
    if change.substitute not in holders or game.has_played(change.substitute):
        return None
    by, seat = Actor("director", change.director), holders.index(change.substitute)
    return game_commands.Substitute(now_ms(), by, seat, change.substitute)


@contextmanager
def _unless_overtaken() -> Iterator[None]:
    """A refusal means that another node took the step first, or that it no longer applies."""
    try:
        yield
    except Problem as problem:
        if problem.status >= 500:
            raise
