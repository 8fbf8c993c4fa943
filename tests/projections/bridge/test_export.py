import re
from importlib import import_module
from random import Random

import pytest

from domain.cards.deck import SUITS
from domain.game.aggregate import fold
from domain.view.redaction import AFTER_RELEASE, redact, seated
from projections.bridge.export import PBN_HEADER, pbn_records
from projections.bridge.judge import Origin, judge
from projections.bridge.reader import read_file
from projections.replay.deals import replay
from tests.domain.positions import new_game, random_step
from tests.projections.bridge.samples import LIN, PBN, changed

MANDATORY = (
    "Event Site Date Board West North East South Dealer Vulnerable Deal Scoring Declarer Contract "
    "Result"
)


def replayed(events, viewer=AFTER_RELEASE):
    return replay(redact(event, b"", viewer) for event in events)


def exported(events, viewer=AFTER_RELEASE, name="Ann", tags=None):
    return PBN_HEADER + pbn_records(fold(events), replayed(events, viewer), {"ann": name}, tags)


def random_game(seed, steps=1000):
    luck = Random(seed)
    events = new_game("trumps", luck, {"hands": 3, "no_trump_hand": 2})
    game = fold(events)
    while steps and not game.ended:
        events += (more := random_step(game, luck))
        game, steps = fold(more, game), steps - 1
    return events


def imported(text):
    return [judge(board, Origin()) for board in read_file(text.encode()).boards]


def essence(deal):
    plays = [play for trick in deal.tricks for play in trick.plays] + deal.trick
    hands = [sorted(hand) for hand in deal.hands]
    return deal.dealer, deal.trump, hands, [play.card for play in plays]


def essence_by_endplay(board):
    def named(card):
        return card.rank.abbr + SUITS[card.suit]

    trump = (*SUITS, None)[board.contract.denom]
    hands = [sorted(map(named, hand)) for _, hand in board.deal]
    return board.contract.declarer, trump, hands, list(map(named, board.play))


def read_by_endplay(text):
    pytest.skip("endplay has no build for this Python")
    return import_module("endplay.parsers.pbn").loads(text)


def assert_reads_back(events):
    text, deals = exported(events), replayed(events).deals
    ours = [replayed(judgement.events).deals[0] for judgement in imported(text)]
    assert list(map(essence, ours)) == list(map(essence, deals))
    assert list(map(essence_by_endplay, read_by_endplay(text))) == list(map(essence, deals))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("steps", [58, 1000], ids=["in mid-trick", "finished"])
def test_a_game_reads_back_the_same_in_our_reader_and_in_endplays(seed, steps):
    assert_reads_back(random_game(seed, steps))


@pytest.mark.parametrize(
    "text",
    [
        LIN,
        changed(LIN, "mc|10|", ""),
        changed(PBN, "*", "- - - SA\n*"),
        changed(PBN, "D4", "S7"),
        changed(PBN, '"4S"', '"3NT"', "CA C4", "* C4"),
        changed(PBN, '[Declarer "S"]', '[Declarer "N"]'),
    ],
    ids=["claim", "no claim", "claim in mid-trick", "revoke", "no card", "first lead out of turn"],
)
def test_claims_and_faults_read_back_too(text):
    (first,) = imported(text)
    assert_reads_back(first.events)
    (again,) = imported(exported(first.events))
    assert (again.report.findings, again.report.claim) == (
        first.report.findings,
        first.report.claim,
    )


def test_a_later_lead_out_of_turn_is_marked():
    (first,) = imported(changed(PBN, "D4", "^L D4"))
    assert "\r\nDT DA ^L D4 D3\r\n" in exported(first.events)


def test_the_export_format_is_kept():
    (board,) = imported(PBN)
    text = exported(board.events, tags={"Table": "2", "Event": "Cup", "Round": "1"})
    tags = dict(re.findall(r'^\[(\w+) "(.*)"\]\r$', text, re.MULTILINE))
    assert list(tags) == [*MANDATORY.split(), "GameId", "Round", "Table", "Play"]
    assert (tags["Event"], tags["Contract"], tags["Result"]) == ("Cup", "1S", "10")
    assert tags["Deal"] == "S:AKJT9.A42.K63.82 63.Q85.T87.AKT75 Q84.K73.AJ52.964 752.JT96.Q94.QJ3"
    assert text.count("\n") == text.count("\r\n")


def test_a_hand_that_the_reader_may_not_see_is_left_out():
    (deal,) = re.findall(r'\[Deal ".:(.*)"', exported(random_game(1, 6), seated(0)))
    assert deal.split().count("-") == 3


@pytest.mark.parametrize("name", ['"] [Result "0', 'a"]{', "a\r\n\r\nb", "#", "back\\", "تركس"])
def test_a_name_stays_text(name):
    events = random_game(1)
    text = exported(events, name=name)
    reading = read_file(text.encode())
    assert (reading.boards, reading.warnings) == (read_file(exported(events).encode()).boards, [])
    assert len(read_by_endplay(text)) == 3
