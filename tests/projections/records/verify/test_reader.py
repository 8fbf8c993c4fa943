import json
from contextlib import suppress
from random import Random

import pytest

from domain.events.base import GAME
from domain.events.director import GivePenalty
from domain.events.game import SetDeal
from domain.game.commands import GiveTimeBack, MakeRuling, OpenDispute, Substitute
from projections.records.record import Unreadable, read_keys, read_record
from projections.records.verify import verify
from tests.harness import EXHAUSTIVE
from tests.projections.logs import DIRECTOR, NOON, SIGNER, Played, player, rechained

CASES = 60_000 if EXHAUSTIVE else 600
CLEAN = Played(options={"hands": 1}).play(turns=6).encoded()
ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 3, 7, 201, 2**31, 2**63, -(2**70), 10**40, 1.0, 1e300),
    *("", "AS", "AS\n", "zz", "\0", "\ud800", "é", "p0", "clock", "dealt", "00" * 32, "x" * 5000),
    *("0001-01-01T00:00:00.000Z", "9999-12-31T23:59:59.999Z", "2026-06-01T12:00:00", "2026-06-01"),
    *([], [[]], [None], [0], [-1, 9], ["AS", "AS"], [{}], [{}] * 40, {}, {"type": "void"}),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_verifies_however_an_editor_saves_it(encoding):
    text = json.dumps(json.loads(CLEAN), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert verify(read_record(f"\r\n{text}\r\n".encode(encoding))).fault is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "line 1, column 1"),
        (b'{"format": 1,\n "events": [,]}', "line 2, column 13"),
        (b'{"a": "\xff"}', "not text at byte 7"),
        (b"[]", "not a record"),
        (b'{"format": 1, "events": []}', "checkpoint"),
        (b'{"format": 2}', "newer Triomphe"),
        (CLEAN.replace(b'"format":1', b'"format":0'), "no format 0"),
        (CLEAN.replace(b'"seq":2', b'"seq":9,"seq":2', 1), "same key twice"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_told_with_its_cause(content, cause):
    with pytest.raises(Unreadable, match=cause):
        read_record(content)


@pytest.mark.parametrize("fake", [b"NaN", b"1e999"])
def test_a_float_cannot_pass_for_null(fake):
    forged = CLEAN.replace(b'"first_dealer":null', b'"first_dealer":' + fake)
    assert verify(read_record(forged)).fault.seq == 1


def test_keys_are_read_from_hex_or_from_the_list_of_keys():
    key = SIGNER.public_key
    item = {"public_key": key, "algorithm": "Ed25519"}
    for form in (f" {key.upper()}\r\n", json.dumps(item), json.dumps({"items": [item]})):
        assert read_keys(form.encode()) == [key]
    for no_keys in (b"", b'{"items": []}', key[:-2].encode()):
        with pytest.raises(Unreadable):
            read_keys(no_keys)


def test_no_mangled_file_crashes_the_reader_or_verifies_as_another_record():
    random, original = Random(1), read_record(CLEAN)
    for _ in range(CASES):
        content = bytearray(CLEAN)
        for _ in range(random.randint(1, 3)):
            at, source = random.randrange(len(CLEAN)), random.randrange(len(CLEAN))
            patch = random.choice([random.randbytes(2), CLEAN[source : source + 9], b"", b"7"])
            content[at : at + random.choice([0, 1, 1, 30])] = patch
        with suppress(Unreadable):
            record = read_record(bytes(content))
            assert verify(record).fault or record.events == original.events


def samples():
    directed = Played(options={"enforcement": "table"}, turn_seconds=9, directors=("director",))
    dispute = directed.do(OpenDispute, player(1), 3, "ab" * 32)
    directed.do(MakeRuling, DIRECTOR, "upheld", "ab" * 32, dispute, GivePenalty(1, 2))
    directed.do(GiveTimeBack, GAME, NOON, NOON + 9)
    directed.do(Substitute, DIRECTOR, 3, "late")
    hands = (("AS", "KS", "QS", "JS", "TS"), ("AH", "KH", "QH", "JH", "TH"))
    by_hand = Played("french-ruff", options={"players": 2}, deals=(SetDeal(hands, 1, ("9S",)),))
    others = [Played(key, entropy=(0, 1)) for key in ("trix", "triunfo", "mouche", "trumps-bid")]
    fixed = Played(fixed_deals=2, tournament="t1", secret_given=True, embargo=True)
    games = [directed, by_hand, fixed, *others]
    return [played.play(turns=8, mischief=0.3).encoded() for played in games]


def places_in(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def test_no_forged_value_under_a_sound_chain_crashes_the_rules():
    random, originals, checks = Random(2), samples(), set()

    def forge(record, event, holder, key):
        if random.random() < 0.1:
            del holder[key]
        else:
            holder[key] = random.choice(ODD_VALUES)
        fault = verify(read_record(json.dumps(rechained(record)).encode())).fault
        assert fault is None or event["seq"] <= fault.seq <= len(record["events"]) + 1
        checks.add(fault and fault.check)

    for original in originals:
        for key in json.loads(original)["events"][0]["data"]:
            record = json.loads(original)
            created = record["events"][0]
            forge(record, created, created["data"], key)
    for _ in range(CASES):
        record = json.loads(random.choice(originals))
        event = random.choice([record["events"][0], *random.choices(record["events"], k=2)])
        forge(record, event, *random.choice(list(places_in(event))))
    assert {"rules", "shuffle", "commitment"} <= checks
