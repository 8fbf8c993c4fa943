import json

import pytest

from service.features.records.keys import Keys
from service.storage.database import open_database
from tests.harness import BOT, ME, ok, play_out, refusal, together, triomphe
from tests.projections.logs import failure
from tests.service.features.directors.club import Table, verify


def saved(path, body):
    path.write_text(json.dumps(body))
    return path


def test_a_served_record_verifies_with_the_listed_keys_and_a_receipt(server, tmp_path):
    table = Table(server)
    view = table.play_tricks(1)
    receipt = ok(table.get(table.players[1], "checkpoint"))
    assert (receipt["seq"], receipt["hash"]) == (view["seq"], view["hash"])
    assert refusal(table.get(table.players[1], "record")) == (403, "not_released")
    table.claim(0, 5)

    record = ok(table.get(table.visitor, "record"))
    assert (record["format"], record["events"]) == (1, table.visitor.events(table.id))
    keys = saved(tmp_path / "keys.json", ok(table.visitor.get("/v1/keys")))
    done = verify(tmp_path, record, "--key", keys, "--receipt", saved(tmp_path / "kept", receipt))
    assert (done.returncode, done.stderr) == (0, "")
    assert f"agrees with it, up to seq {view['seq']}" in done.stdout
    assert "after the commitment by seat 0 (seq 2), seat 1 (seq 3), seat 2" in done.stdout
    assert "No --key" not in done.stdout


@pytest.mark.parametrize("ruleset", ["triunfo", "triomphe"])
def test_a_game_against_house_bots_verifies(sqlite_server, ruleset):
    player = sqlite_server.api.register()
    game = player.create(ruleset, seats=[ME, BOT, BOT, BOT], entropy="é")["id"]
    play_out(game, [player], until=lambda view: view["deal"]["number"] > 1)
    player.try_act(game, {"type": "resign"})
    assert failure(ok(player.get(f"/v1/games/{game}/record"))) is None


def test_every_node_signs_with_one_key_which_can_be_rotated(cluster_store, serve, tmp_path):
    one, other = together(lambda: serve(cluster_store), lambda: serve(cluster_store))
    (old,) = one.api.items("/v1/keys")
    player = one.api.register()
    game = player.create("trumps", seats=[ME, BOT, BOT, BOT])["id"]
    receipt = ok(other.api.get(f"/v1/games/{game}/checkpoint"))
    assert (receipt["public_key"], old["retired_at"]) == (old["public_key"], None)

    new = json.loads(triomphe("rotate-key", *cluster_store.flags).stdout)
    listed = other.api.items("/v1/keys", limit=1)
    assert listed == [new, old | {"retired_at": listed[1]["retired_at"]}]
    assert listed[1]["retired_at"] >= old["created_at"]
    player.act(game, {"type": "resign"})
    record, same = (ok(node.api.get(f"/v1/games/{game}/record")) for node in (one, other))
    assert record == same
    assert record["checkpoint"]["public_key"] == new["public_key"] != old["public_key"]
    both = ["--key", new["public_key"], "--key", old["public_key"]]
    assert (
        verify(tmp_path, record, *both, "--receipt", saved(tmp_path / "r", receipt)).returncode == 0
    )
    assert verify(tmp_path, record, "--key", old["public_key"]).returncode == 1


async def test_a_later_start_keeps_the_key_and_a_rotation_destroys_its_private_half(store):
    async with open_database(store.database_url, store.data_dir) as db:
        await Keys(db).make_first()
        made = await Keys(db).listed()
    async with open_database(store.database_url, store.data_dir) as db:
        await Keys(db).make_first()
        assert await Keys(db).listed() == made
        new = await Keys(db).rotate()
        usable = await db.fetch("SELECT public_key FROM signing_keys WHERE private_key IS NOT NULL")
    assert [row[0] for row in usable] == [new.public_key]


def test_rotating_the_key_of_no_store_makes_none(tmp_path):
    done = triomphe("rotate-key", "--data-dir", tmp_path / "typo")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
