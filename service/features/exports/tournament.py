"""A tournament as of one event: its log, the games that it has scored, and its standings.

A cursor holds that event's seq and the number of lines sent, so a download that goes on later
still ends as it would have, unless a table has been reopened.
"""

from collections.abc import AsyncGenerator, AsyncIterator

from msgspec import Raw

from domain.tournament.state import Tournament
from domain.tournament.tables import released_tables
from projections.records.checkpoint import Signer
from projections.records.export_lines import FORMAT, EndLine, EventLine, TournamentHead, placings
from projections.records.record import with_hash
from service.eventlog.log import TournamentLog
from service.features.exports.games import GameReader, Wanted, encoded
from service.features.tournaments.estimates import time_to_rank
from service.features.tournaments.store import LoadedTournament
from service.http.paging import cursor_at
from service.runtime import shares
from service.runtime.costly import run_costly

EVENTS_A_SLICE = 200


async def games_of(loaded: LoadedTournament, sent: int) -> AsyncIterator[Wanted]:
    seq = loaded.head.seq
    for line, (round_, table) in enumerate(released_tables(loaded.state), seq + 2):
        if line > sent:
            cursor = cursor_at((seq, line))
            tags = {"Event": loaded.name, "Round": str(round_.number), "Table": str(table.number)}
            yield Wanted(table.game, cursor, tags)


async def was_reopened(then: LoadedTournament, now: Tournament, sent: int) -> bool:
    """Whether a game that is still to be sent has had its forfeit undone since."""
    before, after = _reopenings(then.state), _reopenings(now)
    return any([before[one.game] != after.get(one.game) async for one in games_of(then, sent)])


def _reopenings(state: Tournament) -> dict[str, int]:
    return {t.game: r.reopened.get(t.number, 0) for r in state.rounds for t in r.tables}


async def tournament_lines(
    log: TournamentLog,
    reader: GameReader,
    signer: Signer,
    loaded: LoadedTournament,
    names: dict[str, str],
    sent: int,
) -> AsyncGenerator[bytes]:
    state, head = loaded.state, loaded.head
    if not sent:
        yield encoded(TournamentHead(FORMAT, state.id, loaded.name, cursor_at((head.seq, 1))))
    for after in range(max(sent - 1, 0), head.seq, EVENTS_A_SLICE):
        async with shares.in_slices():
            rows = await log.read(state.id, after, min(EVENTS_A_SLICE, head.seq - after))
            lines = (EventLine(Raw(with_hash(r)), cursor_at((head.seq, r.seq + 1))) for r in rows)
            chunk = b"".join(map(encoded, lines))
        yield chunk
    async for line in reader.as_lines(games_of(loaded, sent), signer):
        yield line
    standings = await run_costly(placings, state, microseconds=time_to_rank(state))
    yield encoded(EndLine(standings, names, signer.sign(state.id, head.seq, head.hash)))
