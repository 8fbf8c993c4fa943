import asyncio

from service.storage.batching import Batcher


async def test_what_queues_during_one_batch_goes_in_the_next_even_after_a_failure():
    batches, begun, go_on = [], asyncio.Event(), asyncio.Event()

    async def double(numbers):
        batches.append(numbers)
        begun.set()
        await go_on.wait()
        if 1 in numbers:
            raise ConnectionError
        return [number * 2 for number in numbers]

    batcher = Batcher(double)
    first = batcher.submit(1)
    await begun.wait()
    later = [batcher.submit(2), batcher.submit(3)]
    go_on.set()
    failure, *answers = await asyncio.gather(first, *later, return_exceptions=True)
    assert isinstance(failure, ConnectionError)
    assert (answers, batches) == ([4, 6], [[1], [2, 3]])
