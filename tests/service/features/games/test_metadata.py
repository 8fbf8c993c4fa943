from sys import getsizeof

import pytest

from service.features.games.metadata import MAX_BYTES, MetadataCache
from service.runtime.caches import Caches
from tests.harness import ME, OPEN, refusal

NOTES = {"room": "غرفة 7", "order": ""}


def test_only_the_creator_sees_metadata_and_the_log_does_not_hold_it(api, ann):
    bob = api.register()
    view = ann.create("trumps-individual", seats=[ME, OPEN], metadata=NOTES)
    game = view["id"]
    assert view["metadata"] == NOTES
    assert "metadata" not in bob.sit(game) | api.view(game) | ann.create("trumps")
    assert ann.act(game, {"type": "resign"})["view"]["metadata"] == NOTES
    assert "room" not in ann.get(f"/v1/games/{game}/record").text


def test_another_node_reads_metadata(postgres_server, second_node):
    ann = postgres_server.api.register()
    game = ann.create("trumps", metadata=NOTES)["id"]
    assert "metadata" not in second_node.api.view(game)
    assert ann.on(second_node).view(game)["metadata"] == NOTES


def test_a_retry_makes_one_game_with_its_metadata(ann):
    first, again = (ann.create("trumps", metadata=NOTES, key="once") for _ in range(2))
    assert first == again


def test_the_limit_counts_bytes_of_keys_and_values(ann):
    most = {"ab": "é" * (MAX_BYTES // 2 - 1)}
    assert ann.create("trumps", metadata=most)["metadata"] == most
    reply = ann.try_create("trumps", metadata=most | {"c": ""})
    assert refusal(reply) == (400, "invalid_request")
    assert "`metadata`: keep its keys and values to 2048 bytes" in reply.json()["detail"]


@pytest.mark.parametrize("metadata", [{"n": 1}, {"a": {"b": "c"}}, {"a": "\0"}, ["a"], "a"])
def test_metadata_is_an_object_of_strings(sqlite_server, metadata):
    reply = sqlite_server.api.register().try_create("trumps", metadata=metadata)
    assert refusal(reply) == (400, "invalid_request")
    assert reply.json()["detail"].startswith("`metadata")


def test_the_cache_counts_the_memory_of_many_short_keys():
    caches, metadata = Caches(), {f"{n:03}": "" for n in range(MAX_BYTES // 3)}
    MetadataCache(None, caches).keep("game", metadata)
    counted = caches.of_bytes("game_metadata", 0).bytes
    assert counted >= getsizeof(metadata) + sum(map(getsizeof, metadata))
