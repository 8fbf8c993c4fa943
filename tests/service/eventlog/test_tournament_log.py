"""Tournaments in the event log, in process, on both stores."""

import asyncio

import pytest

from domain.events.base import Actor
from domain.tournament.commands import Appoint
from domain.tournament.conditions import Proposal, settle
from service.features.tournaments.tournaments import Tournaments
from service.runtime.caches import Caches

OLIVE = Actor("director", "olive")


@pytest.fixture
async def nodes(db, games):
    one, other = Tournaments(db, games, Caches()), Tournaments(db, games, Caches())
    await one.create(
        "t", "Club night", "olive", settle(Proposal(ruleset="trumps", format="swiss")), ["dee"]
    )
    return one, other


def appointing(director):
    return lambda state: Appoint((*state.directors, director), ())


async def test_commands_that_race_on_two_nodes_are_each_decided_on_the_latest_state(nodes):
    directors = [f"director{number}" for number in range(10)]
    await asyncio.gather(
        *(nodes[n % 2].submit("t", appointing(one), OLIVE) for n, one in enumerate(directors))
    )
    assert {*(await nodes[0].state("t")).directors} == {"dee", *directors}


async def test_a_retry_on_any_node_gets_the_tournament_as_its_request_left_it(nodes):
    first = await nodes[0].submit("t", appointing("ann"), OLIVE, request="first")
    last = await nodes[0].submit("t", appointing("bob"), OLIVE, request="second")
    for node in nodes:
        assert await node.submit("t", appointing("ann"), OLIVE, request="first") == first
        assert await node.snapshot("t") == last


async def test_reading_a_tournament_takes_one_query(nodes, db, monkeypatch):
    fetch, queries = db.fetch, []

    async def counting(sql, *arguments):
        queries.append(sql)
        return await fetch(sql, *arguments)

    monkeypatch.setattr(db, "fetch", counting)
    for director in "ann", "bob":
        await nodes[0].submit("t", appointing(director), OLIVE)
        queries.clear()
        assert director in (await nodes[1].state("t")).directors
        assert len(queries) == 1
