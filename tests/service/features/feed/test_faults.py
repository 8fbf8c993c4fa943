"""The feed, beside a transaction that commits late and a database that goes back in time."""

import asyncio
from contextlib import ExitStack

import asyncpg
import pytest

from tests.harness import Postgres, Store, refusal, wait_until
from tests.service.features.feed.following import logs_in, now, read_feed, types_of
from tests.service.features.games.tables import play, suited_game

STALLED = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND objid = 24 AND NOT granted"


async def test_a_transaction_that_commits_late_is_not_missed(postgres, serve):
    with Store(postgres.new_database()) as store:
        slow, quick = serve(store), serve(store)
        players = [quick.api.register() for _ in range(4)]
        late, early = suited_game(players), suited_game(players)
        cursor = now(quick.api)
        # This runs after the trigger that writes the note, so the late note has the lower id.
        postgres.sql(
            f"""CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS
                'BEGIN PERFORM pg_advisory_xact_lock(24); RETURN NULL; END';
                CREATE TRIGGER stall AFTER INSERT ON feed_notes
                FOR EACH ROW WHEN (NEW.runs LIKE '%{late}%') EXECUTE FUNCTION stall()""",
            store.database_url,
        )
        holder = await asyncpg.connect(store.database_url)
        await holder.execute("SELECT pg_advisory_lock(24)")
        playing = asyncio.create_task(asyncio.to_thread(players[0].on(slow).act, late, play("AS")))
        await asyncio.to_thread(wait_until, lambda: postgres.sql(STALLED) == "1")

        players[0].act(early, play("AS"))
        items, cursor = read_feed(quick.api, cursor)
        assert list(logs_in(items)) == [early]
        await holder.close()
        await playing
        assert types_of(logs_in(read_feed(quick.api, cursor)[0])[late]) == ["card_played"]


@pytest.mark.deep
def test_after_a_rewind_a_reader_is_told_even_when_the_feed_has_grown_past_it(serve):
    with Postgres() as postgres, Store(postgres.new_database()) as store:
        server = serve(store)
        api, players = server.api, [server.api.register() for _ in range(4)]
        game = suited_game(players)
        kept = now(api)
        with postgres.going_back():
            players[0].act(game, play("AS"))
            lost = read_feed(api, kept)[1]
        wait_until(lambda: all(server.ready() for _ in range(12)))
        assert refusal(api.get("/v1/feed", params={"cursor": lost})) == (409, "log_rewound")

        players[0].act(game, play("KS"))
        players[1].act(game, play("AH"))
        played = logs_in(read_feed(api, kept)[0])[game]
        assert [one["data"]["card"] for one in played] == ["KS", "AH"]
        for path, query in ("", {}), ("", {"wait": 25}), ("/stream", {}):
            reply = api.get(f"/v1/feed{path}", params={"cursor": lost} | query)
            assert refusal(reply) == (409, "log_rewound")


@pytest.mark.deep
def test_a_rewind_closes_an_open_stream(serve):
    with Postgres() as postgres, Store(postgres.new_database()) as store, ExitStack() as stack:
        api = serve(store).api
        players = [api.register() for _ in range(4)]
        game = suited_game(players)
        with postgres.going_back():
            players[0].act(game, play("AS"))
            frames = stack.enter_context(api.stream("/v1/feed/stream", cursor="now"))
            assert next(frames).event == "cursor"
        assert list(frames) == []
