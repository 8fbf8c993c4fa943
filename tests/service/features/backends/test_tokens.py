import pytest

from domain.time import stamp
from service.features.accounts.accounts import Accounts
from service.features.accounts.tokens import MAX_TOKENS
from service.features.backends import tokens
from service.features.backends.backends import Backends
from service.features.backends.players import BackendPlayers
from service.features.backends.tokens import PlayerTokens
from service.runtime.caches import Caches
from service.runtime.clock import now_ms
from service.runtime.errors import Problem
from service.storage.database import open_database
from tests.harness import ok, refusal, wait_until
from tests.harness.client import new_name


@pytest.fixture
async def db(store):
    async with open_database(store.database_url, store.data_dir) as opened:
        yield opened


@pytest.fixture
async def key(db):
    """That of a back end with the player `ann`."""
    accounts = Accounts(db, Caches())
    made = await Backends(db, accounts).add("Studio", all_games=False)
    caller = await accounts.authenticate(made.token)
    await BackendPlayers(db, accounts).put(caller, "ann", "Ann", bot=False)
    return caller


def test_a_token_reads_and_plays_for_an_hour(studio):
    before, player = now_ms(), studio.provision()
    assert ok(player.get("/v1/me"))["scopes"] == ["read", "play"]
    assert stamp(before + 3_600_000) <= player.account["expires_at"] <= stamp(now_ms() + 3_600_000)


@pytest.mark.parametrize("expires_in", [0, 86_401, None])
def test_a_token_lasts_between_a_second_and_a_day(studio, expires_in):
    studio.provision(external_id := new_name())
    reply = studio.post(
        f"/v1/backend/players/{external_id}/tokens", json={"expires_in": expires_in}
    )
    assert refusal(reply) == (400, "invalid_request")


def test_an_expired_token_is_refused_and_so_is_its_ticket(api, studio):
    def ticket_of_a_new_token():
        player = studio.provision(expires_in=2)
        reply = player.post("/v1/me/tickets")
        return reply.is_success and (player, reply.json())

    player, ticket = wait_until(ticket_of_a_new_token)
    wait_until(lambda: player.get("/v1/me").status_code == 401)
    reply = api.get("/v1/me/stream", params={"ticket": ticket["ticket"]})
    assert refusal(reply) == (401, "unauthenticated")


def test_a_player_holds_more_tokens_than_a_person_may_and_a_retry_gets_one(studio):
    first = studio.provision(external_id := new_name())
    path = f"/v1/backend/players/{external_id}/tokens"
    assert (
        len({ok(studio.post(path, key="same"))["token"] for _ in range(MAX_TOKENS)}) == MAX_TOKENS
    )
    ok(first.get("/v1/me"))


async def test_only_unexpired_tokens_count_against_the_limit(db, key, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_UNEXPIRED", 2)
    for seconds in (-1, -1, -1, 60, 60):
        await PlayerTokens(db).issue(key, "ann", seconds)
    with pytest.raises(Problem, match="2 unexpired tokens"):
        await PlayerTokens(db).issue(key, "ann", 60)


async def test_expired_tokens_are_deleted(db, key, monkeypatch):
    monkeypatch.setattr(tokens, "SWEPT_AT_ONCE", 2)
    for seconds in (-1, -1, -1, -1, -1, 600):
        await PlayerTokens(db).issue(key, "ann", seconds)
    await PlayerTokens(db).delete_expired()
    assert await db.fetch_value("SELECT count(*) FROM tokens") == 2  # with the key


async def test_a_key_that_a_node_still_believes_makes_nothing_that_works(db, key):
    accounts = Accounts(db, Caches())
    await Backends(db, accounts).replace_key(key.id)
    late = await PlayerTokens(db).issue(key, "ann", 60)
    assert await accounts.authenticate(late.token) is None
    with pytest.raises(Problem, match="revoked"):
        await BackendPlayers(db, accounts).put(key, "bob", "Bob", bot=False)
