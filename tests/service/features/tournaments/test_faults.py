from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import httpx
import pytest

from domain.tournament.keys import game_id
from tests.harness import Store, ok, together, wait_until
from tests.service.features.tournaments.organising import SINGLES, Event

pytestmark = pytest.mark.deep

SLEEPERS = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"


@pytest.fixture
def own_server(postgres, serve):
    with Store(postgres.new_database()) as store:
        yield serve(store)


def stall(postgres, server, when, table="events"):
    """Holds up the transaction that inserts such a row, so that a kill lands there."""
    postgres.sql(
        f"""CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_sleep(1); RAISE EXCEPTION query_canceled; END';
            CREATE TRIGGER stall AFTER INSERT ON {table}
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


def test_a_request_whose_reply_was_lost_in_a_crash_is_carried_out_once(postgres, own_server):
    event, reserve = Event(own_server, 2, **SINGLES, rounds=3), own_server.api.register()
    event.players[reserve.id] = reserve

    def post(action, **body):
        return event.organizer.post(
            f"{event.path}/{action}", json=body, headers={"Idempotency-Key": action}
        )

    def twice(action, meanwhile=lambda: None, **body):
        first = post(action, **body)
        assert first.is_success, first.text
        meanwhile()
        forget = "UPDATE idempotency_keys SET reply = NULL, claimed_until = claimed_until - 60000"
        postgres.sql(forget, own_server.store.database_url)
        again = post(action, **body)
        assert (again.status_code, again.content) == (first.status_code, first.content)

    twice("start")
    twice("substitutions", player=next(iter(event.players)), substitute=reserve.id)
    twice("forfeits", game=event.tables(1)[0]["game"], seat=0)
    twice("rounds", meanwhile=lambda: event.resign(event.tables(2)[0]))
    twice("finish")
    assert len(event.items("rounds")) == 2


def test_a_crash_while_a_list_is_entered_leaves_no_account_without_its_token(postgres, own_server):
    event = Event(own_server, **SINGLES)
    path, entry_list = f"{event.path}/entry-list?register=true", "player\nAnn\nBob\n"
    # The preview starts the worker that reads lists, which the polling for the stall would starve.
    ok(event.organizer.post(f"{path}&preview=true", content=entry_list))
    stall(postgres, own_server, "NEW.name = 'Bob'", table="players")
    with ThreadPoolExecutor() as threads:
        threads.submit(event.organizer.post, path, content=entry_list)
        crash_in_the_stall(postgres, own_server)

    made = ok(event.organizer.post(path, content=entry_list))["registered"]
    assert [player["name"] for player in made] == ["Ann", "Bob"]
