import asyncio

import pytest

from service.access.caller import Caller
from service.http import Call, idempotency
from service.runtime.errors import Problem
from service.storage.base import StoreUnavailable
from service.storage.database import open_database


@pytest.fixture
async def post(store):
    """Sends a request whose handler makes an id, and lists what was made in `post.made`."""
    async with open_database(store.database_url, store.data_dir) as db:

        async def send(*, player="ann", path=b"/a", body=b"{}", seconds=0, failure=None):
            call = Call(None, {b"idempotency-key": b"key"}, None)
            call.caller = Caller(player, player, "player", "", b"", frozenset())
            call.raw_body = body

            async def handle():
                send.made.append(made := call.new_id())
                await asyncio.sleep(seconds)
                if failure:
                    raise failure
                return made.encode()

            # Nothing is kept in memory, so each request may as well be on a new node.
            return await idempotency.KeptReplies(db).once(call, path, handle, keys="stored")

        send.made = []
        yield send


async def test_a_repeat_gives_the_first_success_and_adds_nothing(post):
    assert await post() == await post()
    assert len(post.made) == 1


async def test_each_player_has_their_own_keys(post):
    assert await post(player="ann") != await post(player="bob")


@pytest.mark.parametrize("other", [{"body": b"[]"}, {"path": b"/b"}], ids=["body", "path"])
async def test_the_same_key_with_another_request_is_refused(post, other):
    await post()
    with pytest.raises(Problem) as refused:
        await post(**other)
    assert refused.value.code == "idempotency_key_reused"


async def test_repeats_that_arrive_together_wait_for_the_first(post):
    replies = await asyncio.gather(*(post(seconds=0.1) for _ in range(8)))
    assert len(set(replies)) == len(post.made) == 1


async def test_a_slow_request_keeps_its_claim(post, monkeypatch):
    monkeypatch.setattr(idempotency, "CLAIM_MS", 900)
    await asyncio.gather(post(seconds=1.3), post(seconds=1.3))
    assert len(post.made) == 1


async def test_a_refusal_leaves_the_key_free(post):
    with pytest.raises(Problem):
        await post(failure=Problem("game_over", "It has ended."))
    assert await post(body=b"[]")


async def test_a_retry_after_an_unknown_outcome_draws_the_same_ids(post, monkeypatch):
    monkeypatch.setattr(idempotency, "CLAIM_MS", 100)
    with pytest.raises(StoreUnavailable):
        await post(failure=StoreUnavailable())
    await post()
    first, second = post.made
    assert first == second


async def test_a_refused_retry_does_not_forget_what_the_first_attempt_made(post, monkeypatch):
    monkeypatch.setattr(idempotency, "CLAIM_MS", 100)
    for failure in StoreUnavailable(), Problem("rate_limited", "Wait."):
        with pytest.raises(type(failure)):
            await post(failure=failure)
    await post()
    assert post.made == post.made[:1] * 3
