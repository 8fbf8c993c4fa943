"""A server that holds the signing key forges an export, and makes every hash and signature good."""

import json
from random import Random

import pytest
from msgspec import Raw
from msgspec import json as encoding
from msgspec.structs import asdict, replace

from domain.events.base import GAME, Actor
from domain.events.director import VoidGame
from domain.game import aggregate as games
from domain.game.chain import GENESIS, seal
from domain.game.commands import Act, MakeRuling, Release
from domain.rules.turn import legal, to_act
from domain.tournament import commands, keys, log
from domain.tournament.conditions import Proposal, settle
from domain.tournament.decide import VERSION
from domain.tournament.events import RoundOpened, TableScored
from domain.tournament.tables import create_table, result_of
from projections.records.checkpoint import Signer
from projections.records.export_check import check_export
from projections.records.export_lines import EndLine, EventLine, GameLine, TournamentHead, placings
from projections.records.record import Unreadable, encode_record, with_hash
from tests.domain.tournament.given import SECRET, Event

SIGNER = Signer(bytes(32))


def as_it_is(thing):
    return thing


def played(creation, afterwards):
    events, luck = games.decide(None, creation), Random(creation.id)
    while not (game := games.fold(events)).ended:
        seat = to_act(game)[0]
        move = Act(0, Actor("player", game.seats[seat].player), luck.choice(legal(game, seat)))
        events += games.decide(game, move)
    result = result_of(game, seal(GENESIS, events)[-1].hash, VERSION)
    for command in (Release(0, GAME), *afterwards):
        events += games.decide(games.fold(events), command)
    return result, seal(GENESIS, events)


def export(creation=as_it_is, result=as_it_is, fact=as_it_is, afterwards=()):
    """A duplicate round of two tables. Each argument may tamper with that part of it."""
    asked = Proposal(ruleset="bete", format="duplicate", deals_per_round=2)
    conditions = asdict(settle(asked))
    event = Event(conditions.pop("format"), conditions.pop("sides"), 8, **conditions).start()
    key, records, scored = keys.round_key(SECRET, 1), {}, []
    for table in event.round.tables:
        made = creation(create_table(event.state, table, key, (), 0))
        outcome, records[table.game] = played(made, afterwards)
        scored.append(TableScored(1, table.number, result(outcome)))
    event.do(commands.Score(tuple(scored)))
    event.do(commands.CloseRound(key))
    head, entries = log.record(None, [fact(one) for one in event.facts], 0, GAME)
    lines = [TournamentHead(1, "event", "Club night", "")]
    lines += [EventLine(Raw(with_hash(entry)), "") for entry in entries]
    for game, sealed in records.items():
        record = encode_record(sealed, SIGNER.sign(game, len(sealed), sealed[-1].hash))
        lines.append(GameLine(game, {}, Raw(record), ""))
    lines.append(EndLine(placings(head.state), {}, SIGNER.sign("event", head.seq, head.hash)))
    return [encoding.encode(line) for line in lines]


def test_an_honest_export_verifies():
    verdict = check_export(export(), [SIGNER.public_key])
    assert (verdict.fault, verdict.games, verdict.signers) == (None, 2, {SIGNER.public_key})


def tables_swapped(fact):
    if not isinstance(fact, RoundOpened):
        return fact
    one, two = fact.tables
    return replace(fact, tables=(replace(one, seats=two.seats), replace(two, seats=one.seats)))


VOID = MakeRuling(0, Actor("director", "director"), "upheld", "00" * 32, remedy=VoidGame())


@pytest.mark.parametrize(
    ("tampering", "where", "cause"),
    [
        ({"creation": lambda game: replace(game, secret="ab" * 32)}, "game", "committed to"),
        ({"creation": lambda game: replace(game, seats=game.seats[::-1])}, "game", "seats"),
        ({"result": lambda r: replace(r, scores=(9, 0, 0, 0))}, "tournament", "not the result"),
        ({"fact": tables_swapped}, "tournament", "The rules call for"),
        ({"afterwards": [VOID]}, "game", "lack its last ruling"),
    ],
)
def test_a_forgery_fails_though_its_hashes_and_signatures_are_good(tampering, where, cause):
    verdict = check_export(export(**tampering), [SIGNER.public_key])
    assert verdict.where.startswith(where)
    assert cause in verdict.fault.detail


def test_a_dropped_line_never_passes():
    lines = export()
    for dropped in range(len(lines)):
        try:
            verdict = check_export(lines[:dropped] + lines[dropped + 1 :])
        except Unreadable:
            assert dropped in (0, len(lines) - 1)
        else:
            assert verdict.fault, dropped


def test_changed_standings_fail():
    *lines, end = export()
    end = json.loads(end)
    end["standings"].reverse()
    assert "standings" in check_export([*lines, json.dumps(end).encode()]).fault.detail


def test_another_key_fails():
    assert check_export(export(), ["ab" * 32]).fault.check == "signature"


def test_any_damage_to_a_tournaments_own_events_is_a_fault_and_never_a_crash():
    head, *rest = export()
    events = [json.loads(line)["event"] for line in rest if b'"type":"event"' in line]
    luck = Random(3)

    def damage(value):
        if isinstance(value, dict | list) and value and luck.random() < 0.9:
            at = luck.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value[at] = damage(value[at])
            return value
        return luck.choice([None, 0, -1, 1, 10**15, "", "zz", [], [0], [[]], {}, True])

    for _ in range(400):
        forged = json.loads(json.dumps(events))
        damage(luck.choice(forged[:1] + forged[-5:])["data"])
        bare = [{name: event[name] for name in event.keys() - {"hash"}} for event in forged]
        lines = [encoding.encode(EventLine(Raw(with_hash(one)), "")) for one in seal(GENESIS, bare)]
        verdict = check_export([head, *lines, *rest[len(lines) :]])
        assert verdict.fault or forged == events
