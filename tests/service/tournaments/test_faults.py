from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import httpx
import pytest

from domain.tournament.keys import game_id
from tests.harness import Store, ok, together, wait_until
from tests.service.tournaments.organising import SINGLES, Event

SLEEPERS = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"


@pytest.fixture
def own_server(postgres, serve):
    with Store(postgres.new_database()) as store:
        yield serve(store)


def stall(postgres, server, when):
    """Holds up the transaction that appends such an event to a game, so that a kill lands there."""
    postgres.sql(
        f"""CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_sleep(1); RAISE EXCEPTION query_canceled; END';
            CREATE TRIGGER stall AFTER INSERT ON events
            FOR EACH ROW WHEN ({when}) EXECUTE FUNCTION stall()""",
        server.store.database_url,
    )


def crash_in_the_stall(postgres, server):
    wait_until(lambda: postgres.sql(SLEEPERS).strip() != "0")
    server.kill()
    postgres.sql("DROP FUNCTION stall CASCADE", server.store.database_url)
    server.start()


def test_a_crash_while_tables_are_made_leaves_none(postgres, own_server):
    event = Event(own_server, 6, **SINGLES)
    stall(postgres, own_server, f"NEW.game_id = '{game_id(event.id, 1, 3)}'")
    with ThreadPoolExecutor() as threads:
        starting = threads.submit(event.start)
        crash_in_the_stall(postgres, own_server)
    assert isinstance(starting.exception(), httpx.TransportError)

    assert (event.view()["status"], event.api.items("/v1/games")) == ("waiting", [])
    event.start()
    assert len(event.api.items("/v1/games")) == 3


def test_after_a_crash_a_closed_round_is_released_and_the_next_opens_unprompted(
    postgres, own_server
):
    conditions = {"format": "duplicate", "deals_per_round": 1, "rounds": 2, "auto_advance": True}
    event = Event(own_server, 4, **SINGLES | conditions).start()
    tables = event.tables()
    stall(postgres, own_server, """position('"type":"game_released"' IN NEW.body) > 0""")
    for table in tables:
        event.take_all_tricks(table)
    crash_in_the_stall(postgres, own_server)

    wait_until(lambda: len(event.api.items("/v1/games")) == 4)
    for table in tables:
        ok(event.api.get(f"/v1/games/{table['game']}/record"))


def test_on_two_nodes_each_entry_counts_and_each_round_opens_once(postgres_server, second_node):
    event = Event(postgres_server, **SINGLES, rounds=3, auto_advance=True)
    nodes = [postgres_server, second_node]
    players = [postgres_server.api.register().on(nodes[n % 2]) for n in range(8)]
    together(*(lambda player=player: event.enter(player) for player in players))
    starts = together(*(lambda n=n: event.post("start", by=event.organizer.on(n)) for n in nodes))
    assert sorted(start.status_code for start in starts) == [200, 422]

    for number in (1, 2, 3):
        together(*(lambda table=table: event.resign(table) for table in event.tables(number)))
    wait_until(lambda: event.view()["status"] == "finished")
    types = [logged["data"]["type"] for logged in event.items("events", limit=7)]
    counts = [types.count(kind) for kind in ("player_entered", "round_opened", "table_scored")]
    assert counts == [8, 3, 12]


def test_a_break_holds_the_next_round_back(sqlite_server):
    event = Event(sqlite_server, 2, **SINGLES, rounds=2, auto_advance=True, break_seconds=1).start()
    event.resign(event.tables(1)[0])
    event.tables(2)
    closed, opened = (datetime.fromisoformat(e["at"]) for e in event.items("events")[-2:])
    assert opened - closed >= timedelta(seconds=1)
