import asyncio

import pytest

from service.http import Stream, replies

LAST_CHUNK = {"type": "http.response.body"}


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(replies, "CHECK_STREAM_SECONDS", 0.01)
    monkeypatch.setattr(replies, "STALLED_SECONDS", 0.05)


async def streamed(*, endless=True, reader="reads", token_stands=True):
    """The messages that a stream sent, once it has ended and closed its generator."""
    sent, closed = [], []

    async def chunks():
        try:
            yield b"one"
            await asyncio.sleep(3600 if endless else 0.1)
            yield b"two"
        finally:
            closed.append(True)

    async def send(message):
        sent.append(message)
        if reader == "stalls" and "body" in message:
            await asyncio.Future()

    async def receive():
        return {"type": "http.disconnect"} if reader == "leaves" else await asyncio.Future()

    async def may_go_on():
        return token_stands

    async with asyncio.timeout(20):
        await Stream(chunks(), media_type="text/plain").send(send, receive, may_go_on)
    assert closed
    return sent[1:]


async def test_a_quiet_stream_is_not_taken_for_a_stalled_one():
    assert [message.get("body") for message in await streamed(endless=False)] == [
        b"one",
        b"two",
        None,
    ]


@pytest.mark.parametrize(
    "cause", [{"reader": "leaves"}, {"reader": "stalls"}, {"token_stands": False}], ids=str
)
async def test_a_stream_that_is_cut_off_does_not_look_complete(cause):
    assert LAST_CHUNK not in await streamed(**cause)
