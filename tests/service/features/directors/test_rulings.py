import asyncio

import pytest

from service.storage.database import open_database
from tests.harness import ok, refusal, together, triomphe, wait_until
from tests.service.features.directors.club import Table, cards_in

REVERSED = {"type": "adjust_score", "deal": 1, "points": [0, 7, 0, 7]}


def queue_of(director, **query):
    return [(one["game"], one["seq"]) for one in director.items("/v1/disputes", **query)]


@pytest.mark.deep(except_for="postgres")
def test_a_ruling_closes_its_dispute_and_an_appeal_supersedes_it(server):
    table = Table(server)
    table.claim(0, 13)
    at_the_table = table.view()["result"]
    dispute = table.dispute(1)
    ruling = table.rule(dispute=dispute["seq"], remedy=REVERSED)
    assert (ruling["director"], ruling["remedy"]) == (table.director.id, REVERSED)
    view = table.view()
    assert view["result"] == at_the_table
    assert view["official_result"] == {"scores": [0, 7, 0, 7], "places": [2, 1, 2, 1]}
    assert refusal(table.try_rule(dispute=dispute["seq"])) == (422, "illegal_action")

    appeal = table.rule(table.admin, verdict="dismissed", supersedes=ruling["seq"])
    assert table.view()["official_result"] == at_the_table
    rulings = table.visitor.items(f"{table.path}/rulings", limit=1)
    assert rulings == [ruling | {"superseded_by": appeal["seq"]}, appeal]
    (closed,) = table.visitor.items(f"{table.path}/disputes")
    assert (closed["status"], closed["ruling"]) == ("ruled", appeal["seq"])
    findings = ok(table.get(table.visitor, "audit"))["findings"]
    assert [f["seq"] for f in findings if f["kind"] == "ruling"] == [ruling["seq"], appeal["seq"]]


def test_a_redeal_shows_nobody_the_old_hands_and_is_refused_after_the_end(sqlite_server):
    table = Table(sqlite_server)
    old = table.view(1)
    table.rule(remedy={"type": "redeal"})
    new = table.view(1)
    assert (new["deal"]["number"], new["deal"]["dealer"]) == (2, old["deal"]["dealer"])
    own = {card for view in (old, new) for card in (*view["hand"], view["deal"]["turned"])}
    assert cards_in(table.players[1].events(table.id)) == own
    table.rule(remedy={"type": "void"})
    assert (table.view()["status"], table.view()["official_result"]) == ("aborted", None)
    assert refusal(table.try_rule(remedy={"type": "redeal"})) == (409, "game_over")


def test_a_ruling_that_makes_no_sense_is_refused_and_leaves_nothing(sqlite_server):
    table = Table(sqlite_server)
    for nonsense in (
        {"remedy": REVERSED},
        {"remedy": {"type": "penalty", "seat": 4, "points": 1}},
        {"remedy": {"type": "void"}, "verdict": "dismissed"},
        {"remedy": {"type": "banish"}},
        {"reason": ""},
    ):
        assert refusal(table.try_rule(**nonsense)) == (400, "invalid_request")
    for missing in ({"dispute": 2}, {"supersedes": 2}):
        assert refusal(table.try_rule(**missing)) == (404, "not_found")
    assert table.director.items(f"{table.path}/rulings") == []


def test_of_two_directors_who_rule_at_once_only_one_closes_the_dispute(
    postgres_server, second_node
):
    table = Table(postgres_server)
    dispute = table.dispute()["seq"]
    replies = together(
        lambda: table.try_rule(dispute=dispute, reason="One."),
        lambda: table.try_rule(table.admin.on(second_node), dispute=dispute, reason="Other."),
    )
    won, lost = sorted(replies, key=lambda reply: reply.status_code)
    assert refusal(lost) == (422, "illegal_action")
    assert table.director.items(f"{table.path}/rulings") == [ok(won)]


def test_a_director_s_queue_has_the_open_disputes_of_their_games_oldest_first(server):
    table, other = Table(server, visibility="private"), Table(server, appointed=False)
    first, elsewhere, second, third = (one.dispute(1) for one in (table, other, table, table))
    ours = [(table.id, dispute["seq"]) for dispute in (first, second, third)]
    assert queue_of(table.director, limit=1) == ours
    assert table.director.items("/v1/disputes")[0] == first | {
        "ruleset": "trumps",
        "tournament": None,
    }
    assert queue_of(table.admin)[-4:] == [ours[0], (other.id, elsewhere["seq"]), *ours[1:]]
    assert queue_of(table.players[1]) == queue_of(other.director) == []
    table.rule(dispute=first["seq"])
    ok(table.try_withdraw(1, third))
    assert queue_of(table.director) == [ours[1]]


@pytest.mark.deep(except_for="postgres")
def test_leaderboards_follow_each_ruling_and_like_the_queue_equal_a_rebuild(store, serve):
    server = serve(store)
    table = Table(server)
    table.claim(0, 13)
    seat_of = {player.id: seat for seat, player in enumerate(table.players)}

    def board():
        return server.api.items("/v1/leaderboards/trumps")

    def wins():
        return {seat_of[row["player"]]: row["wins"] for row in board()}

    wait_until(lambda: wins() == {0: 1, 1: 0, 2: 1, 3: 0})
    void = table.rule(dispute=table.dispute()["seq"], remedy={"type": "void"})
    wait_until(lambda: not board())
    table.rule(remedy=REVERSED, supersedes=void["seq"])
    wait_until(lambda: wins() == {0: 0, 1: 1, 2: 0, 3: 1})
    followed = board()
    assert {seat_of[row["player"]] for row in followed[:2]} == {1, 3}

    waiting = [(table.id, table.dispute()["seq"])]
    asyncio.run(empty_the_queue(store))
    assert queue_of(table.director) == []
    assert triomphe("rebuild", *store.flags).returncode == 0
    assert board() == followed
    assert queue_of(table.director) == queue_of(table.admin) == waiting


async def empty_the_queue(store):
    async with open_database(store.database_url, store.data_dir) as db:
        await db.execute("DELETE FROM dispute_queue")
