from tests.harness import Client, Postgres, Server, Store, ok, refusal, wait_until


def test_after_a_restore_a_node_follows_revocations_and_forgets_lost_accounts():
    with (
        Postgres() as postgres,
        Store(postgres.new_database()) as store,
        Server(store) as one,
        Server(store) as other,
    ):
        ann = one.api.register()
        bot, spare = (Client(ann.http, ok(ann.post("/v1/me/tokens"))) for _ in range(2))
        with postgres.going_back():
            ok(ann.delete(f"/v1/me/tokens/{spare.account['id']}"))
            lost = one.api.register()
            for cached in (bot, lost):
                ok(cached.get("/v1/me"))
        revoking = f"/v1/me/tokens/{bot.account['id']}"
        wait_until(lambda: ann.on(other).delete(revoking).status_code != 503)
        wait_until(lambda: bot.get("/v1/me").status_code == 401, 5)
        assert refusal(lost.try_create("trumps")) == (401, "unauthenticated")
        wait_until(lambda: 'rewinds_total{kind="accounts"}' in one.api.get("/metrics").text, 5)
