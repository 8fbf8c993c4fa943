"""docs/audit.md, redone from its words with none of the product's code."""

import hmac
import json
import re
from hashlib import sha256
from itertools import count, islice

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from domain.events.director import OrderRedeal
from domain.events.game import SetDeal
from domain.game.commands import MakeRuling
from domain.rulesets import RULESETS
from tests.harness import ROOT
from tests.projections.logs import DIRECTOR, Played, first

RANKS, SUITS = "AKQJT98765432", "SHDC"


def body(event):
    unhashed = {name: value for name, value in event.items() if name != "hash"}
    return json.dumps(unhashed, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


class Proof:
    def __init__(self, record):
        self.record = record
        self.facts = [event["data"] for event in record["events"]]
        self.created = self.facts[0]
        self.secret = bytes.fromhex(self.created["secret"])
        self.entropy = ",".join(fact["entropy"] for fact in self.facts if "entropy" in fact)
        self.deals = [fact for fact in self.facts if fact["type"] == "dealt"]
        self.pack = set(self.deals[0].get("stock", [])).union(*self.deals[0]["hands"])

    def hashes(self):
        previous = bytes(32)
        for event in self.record["events"]:
            previous = sha256(previous + body(event).encode()).digest()
            yield previous.hex()

    def salt(self, seq):
        label = f"salt:{self.created['id']}:{seq}"
        return hmac.digest(self.secret, label.encode(), "sha256")[:16].hex()

    def stream(self, label):
        for block in count():
            text = f"{label}:{self.entropy}:{block}"
            yield from hmac.digest(self.secret, text.encode(), "sha256")

    def shuffled(self, label, without=()):
        stream, pack = self.stream(label), self.pack - set(without)
        cards = [rank + suit for suit in SUITS for rank in RANKS if rank + suit in pack]
        for i in range(len(cards) - 1, 0, -1):
            n = i + 1
            j = next(byte for byte in stream if byte < 256 - 256 % n) % n
            cards[i], cards[j] = cards[j], cards[i]
        return cards

    def deal(self, dealt):
        cards = self.shuffled(f"deal:{dealt['board']}:{dealt['redeals']}")
        hands = [[] for _ in dealt["hands"]]
        in_packets = self.created["ruleset"] == "french-ruff"
        for packet in (2, 3) if in_packets else (1,) * len(dealt["hands"][0]):
            for turn in range(1, len(hands) + 1):
                hands[(dealt["dealer"] + turn) % len(hands)] += cards[:packet]
                del cards[:packet]
        return hands, cards

    def seats_by_cut(self, label, ranks):
        """`ranks` has each suit's order of ranks."""
        cards = self.shuffled(label)[: len(self.created["seats"])]
        heights = [(ranks[suit].index(rank), SUITS.index(suit)) for rank, suit in cards]
        return sorted(range(len(cards)), key=heights.__getitem__)


def ranks_of(played):
    return dict(zip(SUITS, played.game.rules.order.ranks, strict=True))


def test_the_worked_example_is_right():
    record = json.loads((ROOT / "docs/example-record.json").read_text())
    page = (ROOT / "docs/audit.md").read_text().partition("## A worked example")[2]
    proof, checkpoint = Proof(record), record["checkpoint"]
    hashes, pack = list(proof.hashes()), proof.shuffled("deal:1:0")
    hands, _ = proof.deal(proof.deals[0])
    signed = f"triomphe-checkpoint:example:{len(hashes)}:{hashes[-1]}"

    assert dict(re.findall(r"^\| (.+) \| `(.+)` \|$", page, re.M)) == {
        "secret": proof.secret.hex(),
        "commitment": sha256(proof.secret).hexdigest(),
        "*E*": sha256(b"heads or tails").hexdigest(),
        "hash of event 2": hashes[1],
        "body of event 3": body(record["events"][2]),
        "hash of event 3": hashes[2],
        "cards cut": " ".join(proof.shuffled("cut:0:0")[:2]),
        "first bytes of the deal's stream": " ".join(map(str, islice(proof.stream("deal:1:0"), 4))),
        "top of the pack": " ".join(pack[:11]),
        "bottom of the pack": " ".join(pack[-4:]),
        "hand of seat 0": " ".join(hands[0]),
        "hand of seat 1": " ".join(hands[1]),
        "salt of event 5": proof.salt(5),
        "signed text": signed,
    }
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(checkpoint["public_key"]))
    key.verify(bytes.fromhex(checkpoint["signature"]), signed.encode())


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_game_s_hashes_salts_cut_and_deals_are_as_specified(ruleset):
    played = Played(ruleset, entropy=(0, 1))
    played.do(MakeRuling, DIRECTOR, "upheld", "00" * 32, remedy=OrderRedeal())
    record = played.play(turns=70).record()
    proof = Proof(record)

    assert list(proof.hashes()) == [event["hash"] for event in record["events"]]
    assert proof.created["commitment"] == sha256(proof.secret).hexdigest()
    assert proof.deals[1]["redeals"] == 1
    for dealt in proof.deals:
        assert proof.deal(dealt) == (dealt["hands"], dealt.get("stock", []))
    for seq, fact in enumerate(proof.facts, 1):
        if "salt" in fact:
            assert fact["salt"] == proof.salt(seq)
        if fact["type"] == "cut_won":
            seats = proof.seats_by_cut("cut:0:0", ranks_of(played))
            assert fact["seat"] == seats[-1 if ruleset == "trumpfspiel" else 0]


def test_partners_are_drawn_as_specified():
    played = Played("triunfo", entropy=(2,), options={"draw_partners": True})
    record = played.record()
    one, two, three, four = Proof(record).seats_by_cut("draw:0:0", ranks_of(played))
    assert first(record, "reseated")["data"]["order"] == [one, three, two, four]


def test_the_cards_that_a_deal_set_by_hand_leaves_out_are_shuffled_as_specified():
    hands = (("AS", "KS", "QS", "JS", "TS"), ("AH", "KH", "QH", "JH", "TH"))
    deals = (SetDeal(hands, stock=("2C",)),)
    proof = Proof(Played("french-ruff", options={"players": 2}, deals=deals).record())
    rest = proof.shuffled("deal:1:0", without=[*hands[0], *hands[1], "2C"])
    assert proof.deals[0]["stock"] == ["2C", *rest]
