"""One run: tables play, faults come and go, and then everything is checked."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.faults import checks
from tests.faults.ledger import ACTIONS, Ledger
from tests.faults.line import PATIENCE_SECONDS
from tests.faults.table import GAMES, Table
from tests.harness import wait_until

PLAYERS = 12
TABLES = 6
ACTIONS_BETWEEN_FAULTS = 30
HOLD_SECONDS = (0.2, 1.5)
PAIR_ODDS = 0.3


def fault_run(site, faults, seed, say=print):
    """Stops breaking the site at the first violation, so that its cause is the last thing said."""
    ledger, api, closing_time = Ledger(), site.nodes[0].api, threading.Event()
    keys = [key["public_key"] for key in api.items("/v1/keys")]
    players = [api.register() for _ in range(PLAYERS)]
    tables = [Table(site.urls, players, ledger, f"{seed} {n}", closing_time) for n in range(TABLES)]
    with ThreadPoolExecutor(TABLES) as threads:
        playing = [threads.submit(table.run) for table in tables]
        try:
            _break(site, faults, random.Random(seed), ledger, say)
        finally:
            closing_time.set()
    for table in playing:
        table.result()
    ledger.count("connections cut", site.cuts)
    ledger.violations += _check(site, ledger, keys)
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


def _break(site, faults, dice, ledger, say):
    kinds = site.faults(dice, ledger)
    _await_play(ledger)
    for number, drawn in enumerate(rounds(list(kinds), faults, dice), 1):
        if ledger.violations:
            return
        say(f"Round {number}, after {ledger.counts[ACTIONS]} actions: {'; '.join(drawn)}")
        with ExitStack() as in_force:
            for kind in drawn:
                in_force.enter_context(kinds[kind]())
                ledger.count("faults")
                ledger.count(f"faults, {kind}")
            time.sleep(dice.uniform(*HOLD_SECONDS))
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


def _check(site, ledger, keys):
    # A node's cache must not vouch for what the store has lost.
    for node in site.nodes:
        node.kill()
    api = site.nodes[0].start().api
    for game in ledger.games:
        is_known = api.get(f"/v1/games/{game.id}").is_success
        log = api.events(game.id) if is_known else []
        yield from checks.actions_are_logged_once(game, log)
        yield from checks.the_stream_saw_the_log(game, log)
        yield from checks.the_record_verifies(game, api.get(f"/v1/games/{game.id}/record"), keys)
        ledger.count("games")
        ledger.count("events logged", len(log))
        ledger.count("events streamed", len(game.streamed))
        ledger.count("moves by the clock", sum(event["by"]["type"] == "clock" for event in log))
    yield from checks.each_game_was_made_once(api, ledger.games)
    yield from checks.each_result_is_counted_once(api)
    ledger.count("games rated", sum(entry["rated"] for entry in api.items("/v1/results")))
    yield from checks.read_models_equal_a_rebuild(site, {game["ruleset"] for game in GAMES})
    yield from checks.no_node_logged_an_error(site.nodes)
