"""What must hold once the faults are over. Each check yields its violations."""

from collections import Counter, defaultdict
from contextlib import suppress
from itertools import pairwise

from domain.time import millis
from projections.records.export_check import check_export
from projections.records.record import read_record
from projections.records.verify import verify
from tests.faults.ledger import Span
from tests.harness import triomphe, wait_until

READ_MODELS = ["rating_history", "leaderboard", "leaderboard_tallies", "seats", "games"]


def actions_are_logged_once(game, log, may_be_lost=lambda span: False):
    """Both ways: no acknowledged action is missing, and no player's event is one too many.

    A hash covers all before it, so whatever `may_be_lost` and is missing was a tail.
    """
    logged = {event["hash"] for event in log}
    told = Counter()
    for events, span in game.actions:
        hashes = {event["hash"] for event in events}
        told.update(hashes)
        if not hashes <= logged and (hashes & logged or not may_be_lost(span)):
            yield f"lost action: game {game.id} acknowledged seq {events[0]['seq']}"
    for event in log:
        is_seating = event["data"]["type"] in ("game_created", "seat_taken")
        times = told[event["hash"]]
        if event["by"]["type"] == "player" and not is_seating and times != 1:
            yield f"extra action: game {game.id} acknowledged seq {event['seq']} {times} times"
    seated = [event["data"]["player"] for event in log if event["data"]["type"] == "seat_taken"]
    if seated != game.seated and not may_be_lost(Span(game.made.began, game.seated_at)):
        yield f"seats: game {game.id} seated {seated}, and acknowledged {game.seated}"


def actions_have_the_true_time(game):
    for events, span in game.actions:
        at = millis(events[0]["at"]) / 1000
        if not span.began - 1 <= at <= span.ended + 1:
            yield f"time: game {game.id} dates seq {events[0]['seq']} {at - span.began:+.0f} s off"


def every_node_shows_the_log(game, log, heads):
    """`heads` is what each node said, before it lost its cache."""
    if set(heads) != {log[-1]["hash"] if log else None}:
        yield f"false position: nodes showed game {game.id} at {heads}"


def the_tournament_verifies(api, tournament, keys):
    export = api.get(f"/v1/tournaments/{tournament}/export")
    if not export.is_success:
        yield f"tournament: {tournament} has no export: {export.text}"
        return
    verdict = check_export(export.content.splitlines(), keys)
    if verdict.fault:
        yield f"tournament: {tournament} fails in {verdict.where}: {verdict.fault}"


def the_stream_saw_the_log(game, log):
    if [(e["seq"], e["hash"]) for e in game.streamed] != [(e["seq"], e["hash"]) for e in log]:
        seqs = [event["seq"] for event in game.streamed]
        yield f"stream: game {game.id} has {len(log)} events, and its stream gave {seqs}"


def the_feed_gave_every_log(items, logs):
    """`items` are a follower's, as (position, log, seq, hash), less those it was told were lost.

    A follower that was not told of a rewind holds an event that no log has, or lacks one.
    """
    if any(one[0] >= following[0] for one, following in pairwise(items)):
        yield "feed: its positions do not rise"
    given = defaultdict(list)
    for _, log, seq, event_hash in items:
        given[log].append((seq, event_hash))
    for log in sorted(given.keys() | logs.keys()):
        logged = [(event["seq"], event["hash"]) for event in logs.get(log, ())]
        if lost := sorted(set(given[log]) - set(logged)):
            yield f"feed: its follower was not told that {log} lost seq {lost[0][0]}"
        elif given[log] != logged:
            seqs = [seq for seq, _ in given[log]]
            yield f"feed: {log} has {len(logged)} events, and its follower got {seqs}"


def no_rewind_was_made_up(times_told, losses):
    if times_told and not losses:
        yield "feed: a cursor was refused, though the database lost nothing"


def the_record_verifies(game, reply, keys):
    if not reply.is_success:
        yield f"record: game {game.id} has none: {reply.text}"
    elif fault := verify(read_record(reply.content), keys).fault:
        yield f"record: game {game.id} fails at seq {fault.seq}: {fault.detail}"


def each_game_was_made_once(api, games):
    listed = {game["id"] for game in api.items("/v1/games", limit=1000)}
    if strays := listed ^ {game.id for game in games}:
        yield f"games: {sorted(strays)} are listed or were acknowledged, but not both"


def each_result_is_counted_once(api):
    finished = [game["id"] for game in api.items("/v1/games", status="finished", limit=1000)]
    with suppress(TimeoutError):  # the feed follows the log by a moment
        wait_until(lambda: len(api.items("/v1/results", limit=1000)) >= len(finished))
    feed = api.items("/v1/results", limit=1000)
    if [entry["position"] for entry in feed] != list(range(1, len(feed) + 1)):
        yield "results: the feed has a gap"
    if sorted(entry["game"] for entry in feed) != sorted(finished):
        yield f"results: {len(finished)} games finished, and the feed has {len(feed)}"


def read_models_equal_a_rebuild(site, rulesets):
    """They are emptied first, so that the rebuild can take nothing from them."""
    api = site.nodes[0].api
    paths = ["/v1/games", *(f"/v1/leaderboards/{ruleset}" for ruleset in rulesets)]
    before = {path: api.items(path) for path in paths}
    site.sql("".join(f"DELETE FROM {table};" for table in READ_MODELS))
    done = triomphe("rebuild", *site.store.flags, seconds=900)
    if done.returncode:
        yield f"rebuild: it failed: {done.stderr}"
    for path, items in before.items():
        if api.items(path) != items:
            yield f"rebuild: it changed {path}"


def no_node_logged_an_error(nodes):
    """An outage is a warning. An error is a failure that the code did not foresee."""
    for node in nodes:
        for line in node.log.splitlines():
            if '"level":"error"' in line or line.startswith("Traceback"):
                yield f"error: {line}"
