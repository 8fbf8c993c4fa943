import json
import re
import subprocess
from functools import cache
from pathlib import Path
from random import Random

import pytest

from domain.game.aggregate import fold
from domain.view.redaction import AFTER_RELEASE, redact, seated
from projections.bridge.export import PBN_HEADER, pbn_records
from projections.bridge.judge import Origin, judge
from projections.bridge.reader import read_file
from projections.replay.deals import replay
from scripts.programs import OLDER_PYTHON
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


@cache
def endplay_reader():
    """One process for all tests, since it takes seconds to start. It ends when its input does."""
    command = [OLDER_PYTHON, Path(__file__).with_name("endplay_reader.py")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def read_by_endplay(text):
    print(json.dumps(text), file=endplay_reader().stdin, flush=True)
    return list(map(tuple, json.loads(endplay_reader().stdout.readline())))


def assert_reads_back(events):
    text, deals = exported(events), replayed(events).deals
    ours = [replayed(judgement.events).deals[0] for judgement in imported(text)]
    assert list(map(essence, ours)) == list(map(essence, deals))
    assert read_by_endplay(text) == list(map(essence, deals))


@pytest.mark.deep
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("steps", [58, 1000], ids=["in mid-trick", "finished"])
def test_a_game_reads_back_the_same_in_our_reader_and_in_endplays(seed, steps):
    assert_reads_back(random_game(seed, steps))


@pytest.mark.deep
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


@pytest.mark.deep
@pytest.mark.parametrize("name", ['"] [Result "0', 'a"]{', "a\r\n\r\nb", "#", "back\\", "تركس"])
def test_a_name_stays_text(name):
    events = random_game(1)
    text = exported(events, name=name)
    reading = read_file(text.encode())
    assert (reading.boards, reading.warnings) == (read_file(exported(events).encode()).boards, [])
    assert len(read_by_endplay(text)) == 3
