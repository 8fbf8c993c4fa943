import asyncio

import pytest

from service.features.accounts import accounts as module
from service.features.accounts import tokens
from service.features.accounts.accounts import Accounts
from service.features.accounts.links import SignInLinks
from service.runtime.caches import Caches
from service.runtime.errors import Problem
from service.storage.base import StoreUnavailable
from service.storage.database import open_database


@pytest.fixture
async def db(store):
    async with open_database(store.database_url, store.data_dir) as opened:
        yield opened


async def node_on(db):
    """A node that has looked for changes once, and looks again only when it makes one."""
    node = Accounts(db, Caches())
    await node._catch_up()
    return node


async def test_a_known_token_and_name_cost_no_query(db, monkeypatch):
    node = await node_on(db)
    ann = await node.register("Ann")
    caller, names = await node.authenticate(ann.token), await node.names([ann.id, "nobody"])
    assert (caller.id, names) == (ann.id, {ann.id: "Ann"})
    monkeypatch.setattr(db, "fetch", None)
    assert (await node.authenticate(ann.token), await node.names([ann.id])) == (caller, names)


async def test_a_node_that_cannot_look_for_changes_stops_trusting_its_cache(db, monkeypatch):
    monkeypatch.setattr(module, "TRUST_SECONDS", 0.1)
    cut_off, other = await node_on(db), Accounts(db, Caches())
    ann = await other.register("Ann")
    caller = await cut_off.authenticate(ann.token)
    await other.revoke(caller, caller.token_id)
    await asyncio.sleep(0.1)
    assert await cut_off.authenticate(ann.token) is None


async def test_a_node_that_fell_behind_looks_once_for_a_whole_crowd(db, monkeypatch):
    node = await node_on(db)
    crowd = [await node.register(f"Player {number}") for number in range(20)]
    callers = [await node.authenticate(player.token) for player in crowd]
    node._trusted_until = 0
    monkeypatch.setattr(node.tokens, "holder", None)
    assert await asyncio.gather(*(node.authenticate(one.token) for one in crowd)) == callers


async def test_a_crowd_waits_for_one_failed_look_and_not_for_one_each(db, monkeypatch):
    node, asked = await node_on(db), []
    token = (await node.register("Ann")).token
    await node.authenticate(token)

    async def frozen(*query):
        asked.append(query)
        await asyncio.sleep(0.01)
        raise StoreUnavailable

    node._trusted_until = 0
    monkeypatch.setattr(db, "fetch", frozen)
    crowd = (node.authenticate(token) for _ in range(2000))
    failures = await asyncio.gather(*crowd, return_exceptions=True)
    assert ({type(one) for one in failures}, len(asked)) == ({StoreUnavailable}, 1)


async def test_a_token_revoked_while_it_is_being_looked_up_is_not_cached(db, monkeypatch):
    node = await node_on(db)
    ann = await node.register("Ann")
    look_up = node.tokens.holder

    async def overtaken(digest):
        caller = await look_up(digest)
        await node.revoke(caller, caller.token_id)
        return caller

    with monkeypatch.context() as patch:
        patch.setattr(node.tokens, "holder", overtaken)
        await node.authenticate(ann.token)
    assert await node.authenticate(ann.token) is None


async def test_an_erased_name_leaves_the_cache_of_every_node(db):
    one, other = await node_on(db), await node_on(db)
    ann = await one.register("Ann")
    await other.names([ann.id])
    await one.erase(ann.id)
    await other._catch_up()
    assert await other.names([ann.id]) == {}


async def test_erasure_is_undone_if_a_feature_s_step_fails(db):
    async def fail(tx, player):
        raise OSError

    node = await node_on(db)
    node.erasure_steps.append(fail)
    ann = await node.register("Ann")
    with pytest.raises(OSError):  # noqa: PT011
        await node.erase(ann.id)
    assert (await node.authenticate(ann.token)).name == "Ann"


async def test_a_ticket_works_on_any_node_until_it_expires_or_its_token_goes(db, monkeypatch):
    one, other = await node_on(db), await node_on(db)
    caller = await one.authenticate((await one.register("Ann")).token)
    ticket = (await one.tokens.issue_ticket(caller)).ticket
    assert await other.redeem(ticket) == caller
    assert await other.authenticate(ticket) is None

    with monkeypatch.context() as patch:
        in_a_minute = tokens.now_ms() + 60_000
        patch.setattr(tokens, "now_ms", lambda: in_a_minute)
        assert await other.redeem(ticket) is None
    await other.revoke(caller, caller.token_id)
    assert await other.redeem(ticket) is None


async def test_no_secret_is_stored(db):
    node = Accounts(db, Caches())
    ann = await node.register("Ann")
    ticket = (await node.tokens.issue_ticket(await node.authenticate(ann.token))).ticket
    rows = await db.fetch("SELECT * FROM players, tokens, tickets")
    stored = repr([list(row) for row in rows])
    assert "Ann" in stored
    assert ann.token not in stored
    assert ticket not in stored


async def test_a_player_s_tokens_are_limited_even_in_a_race(db, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 4)
    node = Accounts(db, Caches())
    ann = await node.authenticate((await node.register("Ann")).token)
    asked = (node.tokens.issue(ann, "", ["play"]) for _ in range(8))
    outcomes = await asyncio.gather(*asked, return_exceptions=True)
    assert sum(isinstance(outcome, Problem) for outcome in outcomes) == 5
    assert len(await node.tokens.held_by(ann)) == 4


async def test_signing_in_past_the_limit_drops_the_idlest_device(db, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 2)
    node = await node_on(db)
    ann = await node.authenticate((await node.register("Ann")).token)
    links, devices = SignInLinks(db, node, None), []
    for _ in range(3):
        link = await links.make(ann.id, ann, "")
        devices.append((await links.use(link.code, "", None)).token)
        await asyncio.sleep(0.002)
    assert [bool(await node.authenticate(token)) for token in devices] == [False, True, True]


async def test_a_sign_in_link_expires(db, monkeypatch):
    node = await node_on(db)
    ann = await node.authenticate((await node.register("Ann")).token)
    links = SignInLinks(db, node, None)
    link = await links.make(ann.id, ann, "")
    later = tokens.now_ms() + 15 * 60_000
    monkeypatch.setattr("service.features.accounts.links.now_ms", lambda: later)
    with pytest.raises(Problem, match="expired"):
        await links.use(link.code, "", None)


async def test_a_revocation_that_takes_the_number_of_a_lost_change_is_followed(db):
    node = await node_on(db)
    ann, bob = await node.register("Ann"), await node.register("Bob")
    await node.set_role(bob.id, "organizer")
    caller = await node.authenticate(ann.token)
    await node.authenticate(bob.token)
    await db.execute("DELETE FROM account_changes")
    await Accounts(db, Caches()).revoke(caller, caller.token_id)
    await node._catch_up()
    assert await node.authenticate(ann.token) is None


async def test_an_account_that_a_rewind_lost_leaves_the_cache(db):
    node = await node_on(db)
    lost = [await node.register(name) for name in ("Ann", "Bob")]
    for player in lost:
        assert await node.authenticate(player.token)
        assert await node.names([player.id])
    await db.execute("DELETE FROM tokens")
    await db.execute("DELETE FROM players")
    await node._catch_up()
    assert [await node.authenticate(player.token) for player in lost] == [None, None]
    assert await node.names([player.id for player in lost]) == {}


async def test_revoking_the_newest_token_is_not_taken_for_a_rewind(db, caplog):
    node = await node_on(db)
    caller = await node.authenticate((await node.register("Ann")).token)
    await Accounts(db, Caches()).revoke(caller, caller.token_id)
    await node._catch_up()
    await node._catch_up()
    assert caplog.records == []


async def test_uses_are_saved_for_a_caller_who_comes_while_another_saves_them(db):
    node = Accounts(db, Caches())
    ann = await node.register("Ann")
    await db.execute("UPDATE players SET join_key = $1", b"key")
    await node.authenticate(ann.token)
    first = asyncio.create_task(node.tokens.save_uses())
    await asyncio.sleep(0)
    await node.tokens.save_uses()
    assert await db.fetch_value("SELECT join_key FROM players") is None
    await first
