"""Writes the samples of a new format: python -m tests.formats.freeze NUMBER"""

import asyncio
import json
import sys
from importlib.metadata import version

import msgspec

from domain.game.chain import GENESIS, seal
from projections.records.checkpoint import Checkpoint, Signer
from projections.records.record import encode_record
from service.eventlog.log import GameLog
from service.storage.database import open_database
from tests.domain.random_games import CASES, random_game
from tests.domain.rulesets.test_redeal_by_right import dealt
from tests.formats.frozen import HERE, INTERFACES, PATIENT, dump, write
from tests.formats.history import History
from tests.formats.interface import offered
from tests.harness import Postgres, Server, Store, ok
from tests.service.features.webhooks.receiver import ALLOW_LOOPBACK


async def record_of(history, game):
    """From the log, since the API gives no record of a game in play."""
    store = history.server.store
    signed = ok(history.players[0].get(f"/v1/games/{game}/checkpoint"))
    async with open_database(store.database_url, store.data_dir) as db:
        rows = await GameLog(db).read(game, 0, signed["seq"])
    return encode_record(rows, msgspec.convert(signed, Checkpoint))


def rare_records(records):
    """The shortest random games that hold the kinds of event which `records` lack."""
    known = {event["data"]["type"] for record in records for event in json.loads(record)["events"]}
    redealt = dealt("KH", "king_of_hearts")  # too rare for a random game
    redealt.says("pass pass demand_redeal")
    tables = [redealt, *(random_game(case)[0] for case in range(len(CASES)))]
    for table in sorted(tables, key=lambda table: table.game.seq):
        if new := {event.data.__struct_config__.tag for event in table.log} - known:
            known |= new
            sealed = seal(GENESIS, table.log)
            signed = Signer(bytes(32)).sign(table.game.id, table.game.seq, sealed[-1].hash)
            yield min(new), encode_record(sealed, signed)


def freeze(folder):
    write(INTERFACES / f"{version('triomphe')}.json.gz", json.dumps(offered()).encode())
    with Postgres() as postgres:
        for url in None, postgres.new_database():
            with Store(url) as store, Server(store, *PATIENT, *ALLOW_LOOPBACK) as server:
                history = History(server)
                notes = history.notes()
                records = {
                    name: asyncio.run(record_of(history, game))
                    for name, game in history.games.items()
                }
                server.stop()
                write(folder / f"{store.dialect}.sql.gz", dump(store, postgres))
                write(folder / f"{store.dialect}.json.gz", json.dumps(notes).encode())
    for name, record in (records | dict(rare_records(records.values()))).items():
        write(folder / "records" / f"{name}.json.gz", record)


if __name__ == "__main__":
    freeze(HERE / str(int(sys.argv[1])))
