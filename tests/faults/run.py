"""One run: tables play, faults come and go, and then everything is checked."""

import math
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.faults import checks
from tests.faults.following import Follower
from tests.faults.ledger import ACTIONS, Ledger, Span
from tests.faults.line import PATIENCE_SECONDS
from tests.faults.table import GAMES, Table
from tests.faults.tournaments import TournamentTable
from tests.harness import wait_until

PLAYERS = 12
TABLES = 6
ACTIONS_BETWEEN_FAULTS = 30
HOLD_SECONDS = (0.2, 1.5)
PAIR_ODDS = 0.3


def fault_run(site, faults, seed, say=print, minutes=math.inf):
    """Stops breaking the site at the first violation, so that its cause is the last thing said."""
    ledger, api, closing_time = Ledger(), site.nodes[0].api, threading.Event()
    keys = [key["public_key"] for key in api.items("/v1/keys")]
    players = [api.register() for _ in range(PLAYERS)]
    tables = [Table(site.urls, players, ledger, f"{seed} {n}", closing_time) for n in range(TABLES)]
    organizer = site.nodes[0].add_player("organizer")
    tables.append(TournamentTable(organizer, site.urls, players, ledger, str(seed), closing_time))
    stop_at = time.monotonic() + 60 * minutes
    with Follower(site.urls) as follower:
        with (
            follower.being_killed(random.Random(f"{seed} follower"), ledger),
            ThreadPoolExecutor(len(tables)) as threads,
        ):
            playing = [threads.submit(table.run) for table in tables]
            try:
                _break(site, faults, random.Random(seed), ledger, follower, say, stop_at)
            finally:
                closing_time.set()
        for table in playing:
            table.result()
        ledger.count("connections cut", site.cuts)
        ledger.violations += _check(site, ledger, keys, follower)
    return ledger


def rounds(kinds, faults, dice):
    """The faults, alone or in pairs. They are dealt from a pack, so a short run meets each kind."""
    pack = []
    while faults:
        pack = pack or dice.sample(kinds, len(kinds))
        targets = {kind.partition(":")[0] for kind in pack[: min(2, faults)]}
        size = len(targets) if dice.random() < PAIR_ODDS else 1
        drawn, pack, faults = pack[:size], pack[size:], faults - size
        yield sorted(drawn, key=kinds.index)


def _break(site, faults, dice, ledger, follower, say, stop_at):
    kinds = site.faults(dice, ledger)
    _await_play(ledger)
    for number, drawn in enumerate(rounds(list(kinds), faults, dice), 1):
        if ledger.violations or time.monotonic() > stop_at:
            return
        say(f"Round {number}, after {ledger.counts[ACTIONS]} actions: {'; '.join(drawn)}")
        with ExitStack() as in_force:
            for kind in drawn:
                in_force.enter_context(kinds[kind]())
                ledger.count("faults")
                ledger.count(f"faults, {kind}")
            began = time.time()
            time.sleep(dice.uniform(*HOLD_SECONDS))
            if len(drawn) == 1 and ledger.may_be_lost(Span.since(began)):
                _await_doomed_event(follower, began, ledger)
        site.revive()
        _await_play(ledger)


def _await_play(ledger):
    """So that each fault meets requests in flight, and is seen to be recovered from."""
    enough = ledger.counts[ACTIONS] + ACTIONS_BETWEEN_FAULTS
    wait_until(
        lambda: ledger.counts[ACTIONS] >= enough or ledger.violations,
        seconds=PATIENCE_SECONDS + 30,
        what="play to go on",
    )


def _await_doomed_event(follower, since, ledger):
    """A follower that lags would read nothing that is lost, and so never meet a rewind."""
    wait_until(
        lambda: follower.has_read_past(since) or ledger.violations,
        seconds=PATIENCE_SECONDS,
        what="the feed's follower to catch up",
    )


def _check(site, ledger, keys, follower):
    heads = {game.id: [_head(node.api, game) for node in site.nodes] for game in ledger.games}
    # A node's cache must not vouch for what the store has lost.
    for node in site.nodes:
        node.kill()
    api = site.nodes[0].start().api
    kept, logs = [], {}
    for game in ledger.games:
        log = api.events(game.id) if _head(api, game) else []
        yield from checks.actions_are_logged_once(game, log, ledger.may_be_lost)
        yield from checks.actions_have_the_true_time(game)
        yield from checks.every_node_shows_the_log(game, log, heads[game.id])
        hashes = {event["hash"] for event in log}
        ledger.count(
            "actions lost", sum(one.events[0]["hash"] not in hashes for one in game.actions)
        )
        if not log and ledger.may_be_lost(game.made):
            ledger.count("games lost")
            continue
        kept.append(game)
        logs[game.id] = log
        yield from checks.the_stream_saw_the_log(game, log)
        yield from checks.the_record_verifies(game, api.get(f"/v1/games/{game.id}/record"), keys)
        ledger.count("games")
        ledger.count("events logged", len(log))
        ledger.count("events streamed", len(game.streamed))
        ledger.count("moves by the clock", sum(event["by"]["type"] == "clock" for event in log))
    yield from checks.each_game_was_made_once(api, kept)
    for tournament in ledger.tournaments.values():
        path = f"/v1/tournaments/{tournament.id}"
        if api.get(path).is_success or not ledger.may_be_lost(tournament.made):
            yield from checks.the_tournament_verifies(api, tournament.id, keys)
            logs[tournament.id] = api.items(f"{path}/events")
            yield from checks.the_stream_saw_the_log(tournament, logs[tournament.id])
            ledger.count("tournaments")
    items, times_told = follower.finish(site.nodes[0].url, ledger)
    yield from checks.the_feed_gave_every_log(items, logs)
    yield from checks.no_rewind_was_made_up(times_told, ledger.losses)
    ledger.count("rewinds noticed", sum(node.log.count("gone back in time") for node in site.nodes))
    yield from checks.each_result_is_counted_once(api)
    ledger.count("games rated", sum(entry["rated"] for entry in api.items("/v1/results")))
    yield from checks.read_models_equal_a_rebuild(site, {game["ruleset"] for game in GAMES})
    yield from checks.no_node_logged_an_error(site.nodes)


def _head(api, game):
    reply = api.get(f"/v1/games/{game.id}/checkpoint")
    return reply.json()["hash"] if reply.is_success else None
