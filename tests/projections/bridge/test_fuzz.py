from contextlib import suppress
from random import Random

import pytest
from msgspec import json, msgpack

from domain.game.aggregate import fold
from projections.bridge.board import Board, UnreadableRecord
from projections.bridge.judge import Origin, judge
from projections.bridge.reader import read_deals, read_file
from tests.harness import EXHAUSTIVE
from tests.projections.bridge.samples import LIN, PBN, PLAYED_OUT

ROUNDS = 30_000 if EXHAUSTIVE else 500
SIGNS = '[ ] { } " ; % # ## * + - ^ ^L ^R =1= $9 | , : . \\ 10 SA H2 N W ² ٣ ß \u017f İ ♠'
PAIRS = "qx|o1| md|3| mb|7N| mb|p| pc|sA| mc|13| mc|-1| rs|7NN-99| vg|,,9,| ah|"
TAGS = ['[Play "E"]', '[Deal "#"]', '[Result "EW 99"]']
PIECES = [*SIGNS.split(), *PAIRS.split(), *TAGS, "\n", "\n\n", "\r", "\0", " ", "9" * 5000]


def mutated(data, luck):
    for _ in range(luck.randint(1, 5)):
        start = luck.randrange(len(data) + 1)
        end = start + luck.choice([0, 0, 1, 2, 3, 30, 300])
        elsewhere = luck.randrange(len(data) + 1)
        filling = luck.choice(
            [
                b"",
                luck.randbytes(2),
                luck.choice(PIECES).encode(),
                luck.choice(PIECES).encode(),
                data[elsewhere : elsewhere + luck.choice([2, 6, 60])],
            ]
        )
        data = data[:start] + filling + data[end:]
    return data


@pytest.mark.parametrize("text", [PBN + "\n" + PLAYED_OUT, LIN * 2], ids=["pbn", "lin"])
def test_any_damage_gives_a_report_or_a_line_and_a_cause(text):
    luck = Random(text)
    kinds = set()
    for _ in range(ROUNDS):
        data = mutated(text.encode(luck.choice(["utf-8"] * 9 + ["utf-16"])), luck)
        with suppress(UnreadableRecord):
            read_deals(data)
        with suppress(UnreadableRecord):
            reading = read_file(data)
            json.encode(reading.warnings)
            for board in msgpack.decode(msgpack.encode(reading.boards), type=list[Board]):
                judgement = judge(board, Origin())
                json.encode(judgement.report)
                assert not judgement.events or fold(judgement.events).released
                kinds.update(finding.kind for finding in judgement.report.findings)
    assert {"bad_deal", "card_not_held", "play_gap", "revoke"} <= kinds
