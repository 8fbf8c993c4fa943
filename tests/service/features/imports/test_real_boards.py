"""Boards from real bridge matches, played through the HTTP API as games of Trumps.

The faultless ones are sampled, unless EXHAUSTIVE=1. `pytest -rP` shows the counts.
"""

from collections import Counter

import pytest

from tests.harness import EXHAUSTIVE, ME, expected_boards, refusal

SEAT = {"N": 0, "E": 1, "S": 2, "W": 3}
EVERY = 1 if EXHAUSTIVE else 73
AT_A_TABLE = {"enforcement": "table", "lead_out_of_turn": "stands"}


class Table:
    """One board, with one player in all four seats."""

    def __init__(self, player, board, **options):
        self.player = player
        self.board = board
        self.holders = {card: SEAT[name] for name, hand in board["hands"].items() for card in hand}
        deal = {
            "dealer": SEAT[board["declarer"]],
            "trump": "none" if board["trump"] == "NT" else board["trump"],
            "hands": [board["hands"][name] for name in SEAT],
        }
        options = {"hands": 1, **options}
        self.view = player.create("trumps", options=options, seats=[ME] * 4, deals=[deal])
        self.id = self.view["id"]
        self.facts = []

    def act(self, seat, kind, /, **fields):
        reply = self.player.act(self.id, {"type": kind, **fields}, seat=seat)
        self.view = reply["view"]
        self.facts += [event["data"] for event in reply["events"]]

    def play(self, count=None):
        for card in self.board["plays"][:count]:
            self.act(self.holders[card], "play", card=card)

    def claim_revoke(self, offender, trick, remedy):
        """Whether it is upheld."""
        self.act((offender + 1) % 4, "claim_revoke", seat=offender, trick=trick, remedy=remedy)
        return self.said("revoke_claimed", "upheld")[-1]

    def said(self, kind, field):
        return [fact[field] for fact in self.facts if fact["type"] == kind]

    def __repr__(self):
        return f"{self.board['file']}, record {self.board['index']}"


def revokes_of(board):
    return [fault for fault in board["faults"] if fault["kind"] == "revoke"]


def trick_of(fault):
    return fault["play_index"] // 4 + 1


@pytest.fixture
def player(api):
    return api.register()


@pytest.mark.deep
@pytest.mark.timeout(3600 if EXHAUSTIVE else 300)
def test_a_faultless_board_is_played_and_scored_as_recorded(player):
    counts = Counter()
    for board in [board for board in expected_boards() if not board["faults"]][::EVERY]:
        table = Table(player, board)
        table.play()
        assert table.said("card_played", "card") == board["plays"], table
        winners = [SEAT[name] for name in board["trick_winners"]]
        assert table.said("trick_won", "seat") == winners, table
        counts.update(boards=1, cards=len(board["plays"]), tricks=len(winners))

        declarer, total = SEAT[board["declarer"]], board["declarer_tricks_played"]
        if board["claimed"] is not None:
            table.act(declarer, "claim", tricks=board["claimed"] - total)
            table.act((declarer + 1) % 4, "accept_claim")
            table.act((declarer + 3) % 4, "accept_claim")
            total = board["claimed"]
            counts["claimed"] += 1
        elif len(winners) == 13:
            counts["played out"] += 1
        else:
            assert table.view["status"] == "playing", table
            counts["unfinished in the record"] += 1
            continue
        scores = [total if seat % 2 == declarer % 2 else 13 - total for seat in range(4)]
        assert table.view["status"] == "finished", table
        assert table.view["result"]["scores"] == scores, table

    print(dict(counts))
    assert counts["claimed"] > 0
    assert counts["played out"] > 0


@pytest.mark.deep(except_for="sqlite")
def test_a_revoke_is_refused_at_that_very_card(player):
    boards = [board for board in expected_boards() if revokes_of(board)]
    boards = [board for board in boards if board["faults"][0]["kind"] == "revoke"]
    for board in boards:
        revoke = board["faults"][0]
        table = Table(player, board)
        table.play(revoke["play_index"])
        action = {"type": "play", "card": revoke["card"]}
        reply = player.try_act(table.id, action, seat=SEAT[revoke["seat"]])
        assert refusal(reply) == (422, "must_follow_suit"), table
        assert player.view(table.id)["seq"] == table.view["seq"], table

    print(len(boards), "revokes refused")
    assert boards


@pytest.mark.deep
def test_at_a_table_a_revoke_stands_until_it_is_claimed(player):
    remedies = Counter()
    for board in filter(revokes_of, expected_boards()):
        table = Table(player, board, **AT_A_TABLE)
        table.play()
        winners = [SEAT[name] for name in board["trick_winners"]]
        assert table.said("trick_won", "seat") == winners, table

        # The latest first, because a correction takes back the cards played after it.
        for revoke in reversed(revokes_of(board)):
            offender, trick = SEAT[revoke["seat"]], trick_of(revoke)
            remedy = "penalty" if trick <= len(winners) else "correction"
            assert table.claim_revoke(offender, trick, remedy), table
            if remedy == "correction":
                assert revoke["card"] in player.view(table.id, seat=offender)["hand"], table
            remedies[remedy] += 1

        # A lead is never a revoke, so this claim must fail.
        remedy = "penalty" if winners else "correction"
        assert not table.claim_revoke(SEAT[board["leader"]], 1, remedy), table

    print(dict(remedies), "upheld")
    assert remedies.keys() == {"penalty", "correction"}
