"""Games played straight through the domain, their records, and a forger's tools."""

import json
from hashlib import sha256
from random import Random

from domain.cards.shuffle import entropy_digest
from domain.events.base import Actor
from domain.game.aggregate import decide, fold
from domain.game.chain import GENESIS, seal
from domain.game.commands import Act, CreateGame, TakeSeat
from domain.refusal import Refusal
from domain.rules.turn import legal, may, to_act
from projections.records.checkpoint import Signer
from projections.records.record import encode_record, read_record
from projections.records.verify import verify

SIGNER = Signer(bytes(range(32)))
NOON = 1_780_315_200_000
DIRECTOR = Actor("director", "director")


def player(number):
    return Actor("player", f"p{number}")


class Played:
    """A game in which a second passes between commands. The seats in `entropy` give some."""

    def __init__(self, ruleset="trumps", entropy=(), secret="5a" * 32, **created):
        self.now, self.game, self.events = NOON, None, []
        own = entropy_digest("mine") if 0 in entropy else None
        self.do(
            CreateGame, player(0), id="g1", ruleset=ruleset, secret=secret, entropy=own, **created
        )
        for seat in range(self.game.players):
            if not self.game.seats[seat].filled:
                given = entropy_digest(f"seat {seat}") if seat in entropy else None
                self.do(TakeSeat, player(seat), entropy=given)

    def do(self, command, by, *args, after=1000, **named):
        """Returns the seq of the first new event."""
        self.now += after
        events = decide(self.game, command(self.now, by, *args, **named))
        assert not isinstance(events, Refusal), events
        self.events += events
        self.game = fold(events, self.game)
        return events[0].seq

    def act(self, seat, action=None, by=None, after=1000):
        by = by or Actor("player", self.game.seats[seat].player)
        return self.do(Act, by, action or legal(self.game, seat)[0], seat, after=after)

    def step(self, **how):
        return self.act(to_act(self.game)[0], **how)

    def play(self, seed=0, turns=150, mischief=0.0):
        """`mischief` is how often a seat does something from `may`, short of resigning."""
        random = Random(seed)
        for _ in range(turns):
            if self.game.ended:
                break
            seat = random.randrange(self.game.players)
            extras = [a for a in may(self.game, seat) if type(a).__name__ != "Resign"]
            if not (extras and random.random() < mischief):
                seat = random.choice(to_act(self.game))
                extras = legal(self.game, seat)
            self.act(seat, random.choice(extras))
        return self

    def checkpoint(self, signer=SIGNER):
        return signer.sign(self.game.id, self.game.seq, seal(GENESIS, self.events)[-1].hash)

    def encoded(self):
        return encode_record(seal(GENESIS, self.events), self.checkpoint())

    def record(self):
        return json.loads(self.encoded())


def rechained(record, signer=SIGNER):
    """Renumbers, hashes and signs a changed record, as a dishonest server could."""
    head = GENESIS
    for seq, event in enumerate(record["events"], 1):
        event.pop("hash", None)
        event["seq"] = seq
        body = json.dumps(event, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        head = sha256(head + body.encode(errors="replace")).digest()
        event["hash"] = head.hex()
    signed = signer.sign(record["checkpoint"]["id"], len(record["events"]), head)
    record["checkpoint"] = {name: getattr(signed, name) for name in signed.__struct_fields__}
    return record


def verdict_on(record, **given):
    return verify(read_record(json.dumps(record).encode()), **given)


def failure(record, **given):
    fault = verdict_on(record, **given).fault
    return fault and (fault.seq, fault.check)


def first(record, kind):
    return next(event for event in record["events"] if event["data"]["type"] == kind)
