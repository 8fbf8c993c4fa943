from functools import partial

from msgspec import Struct

from domain.view.redaction import SeenEvent
from projections.records.checkpoint import Checkpoint, Signer
from projections.records.record import FORMAT, encode_record
from service.access.games import download_record
from service.features.games.games import Games
from service.features.games.history import from_rows
from service.features.games.routes import examples
from service.features.games.routes.access import READERS, readers_who_may
from service.features.games.routes.common import GameQuery
from service.features.games.snapshot import Snapshot
from service.features.records.keys import Keys, SigningKey
from service.http import ANYONE, Call, Page, PageQuery, Reply, cached, route


class GameRecord(Struct):
    """A game whole, for `triomphe verify`."""

    format: int
    events: list[SeenEvent]
    checkpoint: Checkpoint


_SIGNER = Signer(bytes(32))
_LAST = examples.EVENTS[-1]
_CHECKPOINT = _SIGNER.sign(examples.GAME, _LAST.seq, bytes.fromhex(_LAST.hash))
_KEY = SigningKey(_SIGNER.public_key, "Ed25519", _LAST.at, None)


@route(
    "GET",
    "/v1/games/{game_id}/record",
    access=readers_who_may(download_record),
    cost=2,
    errors=("not_released",),
    returns=GameRecord,
    example=GameRecord(FORMAT, examples.EVENTS, _CHECKPOINT),
)
async def get_record(call: Call, game_id: str, query: GameQuery, allowed: Snapshot) -> Reply:
    """Download a released game's record.

    It has every event with nothing hidden, and a checkpoint of the last. `triomphe verify` checks
    it offline. Not even a director gets it earlier, since its secret tells the deals to come.
    """
    log, signed = call.use(Games).log, await _signed(call, allowed)
    make = partial(from_rows, log, game_id, signed.seq, encode_record, signed, head=allowed.hash)
    return await cached(call, ("record", allowed.hash, signed.signature), make)


@route(
    "GET",
    "/v1/games/{game_id}/checkpoint",
    access=READERS,
    errors=("not_released",),
    example=_CHECKPOINT,
)
async def get_checkpoint(
    call: Call, game_id: str, query: GameQuery, allowed: Snapshot
) -> Checkpoint:
    """Get the present seq and hash of a game, signed.

    Keep one during play as a receipt. `triomphe verify --receipt` then proves that the record
    begins with the game that you were shown.
    """
    return await _signed(call, allowed)


@route("GET", "/v1/keys", access=ANYONE, example=Page([_KEY]))
async def list_keys(call: Call, query: PageQuery) -> Page[SigningKey]:
    """List the public keys that sign checkpoints.

    The key in use comes first. Retired ones stay listed, so that what they signed still verifies.
    """
    before, keys = query.position(int), await call.use(Keys).listed()
    page = query.page([number for number in keys if before is None or number < before], int)
    return Page([keys[number] for number in page.items], page.next)


async def _signed(call: Call, snapshot: Snapshot) -> Checkpoint:
    signer = await call.use(Keys).signer()
    return signer.sign(snapshot.game.id, snapshot.game.seq, snapshot.hash)
