"""Works something out from a tournament's state without holding up moves."""

from collections.abc import Callable

from msgspec import msgpack

from domain.tournament.state import Tournament
from service.runtime.costly import run_costly

# Entrants times games. Below this, sending the work away would cost more than doing it.
SMALL = 200


async def worked_out[*Ts, T](
    work: Callable[[Tournament, *Ts], T], state: Tournament, *args: *Ts
) -> T:
    games = max(1, len(state.rounds)) * (state.conditions.deals_per_round or 1)
    if len(state.entrants) * games <= SMALL:
        return work(state, *args)
    return await sent_away(work, state, *args)


async def sent_away[*Ts, T](
    work: Callable[[Tournament, *Ts], T], state: Tournament, *args: *Ts
) -> T:
    # Pickling a large state takes ten times as long.
    return await run_costly(_decoded, work, msgpack.encode(state), args)


def _decoded[T](work: Callable[..., T], state: bytes, args: tuple[object, ...]) -> T:
    return work(msgpack.decode(state, type=Tournament), *args)
