"""A table with real cards."""

import random

import msgspec
import pytest

from domain.events.base import GAME
from domain.events.director import AverageDeal, GivePenalty, SetResult, VoidGame
from domain.events.game import Seat
from domain.events.slips import Slip
from domain.game.aggregate import decide
from domain.game.chain import GENESIS, seal
from domain.game.commands import ConfirmSlip, CreateGame, Forfeit, MakeRuling, WriteSlip
from domain.refusal import Refusal
from domain.rules.slip_forms import takes_facts
from domain.rulesets import RULESETS
from domain.state.results import official_result
from domain.view.score_pad import score_pad, waiting_slip
from projections.records.record import with_hash
from projections.records.verify import verify_events
from tests.domain.table import DIRECTOR, creation, player
from tests.domain.table import Table as InProcess
from triomphe import Table

COMPLEX = {
    "contract": "complex",
    "tricks": [2, 5, 6, 0],
    "counts": [1, 4, 8, 0],
    "taken": {"KH": 2, "QS": 1, "QH": 1, "QD": 2, "QC": 0},
    "doubled": [{"seat": 3, "card": "KH"}],
}
TRICKS = {"contract": "tricks", "tricks": [13, 0, 0, 0]}
OUT = {"contract": "trix", "out": [2, 0, 1]}


class Evening(InProcess):
    def __init__(self, ruleset="trix", options=None, **fields):
        super().__init__(creation(ruleset, options, venue="in_person", **fields))

    def send(self, command):
        outcome = self.attempt(command)
        return outcome if isinstance(outcome, Refusal) else None

    def write(self, by=DIRECTOR, **slip):
        return self.send(WriteSlip(0, by, msgspec.convert(slip, Slip)))

    def rule(self, remedy):
        return self.send(MakeRuling(0, DIRECTOR, "upheld", "00", remedy=remedy))

    def verifies(self):
        events = [msgspec.json.decode(with_hash(one)) for one in seal(GENESIS, self.log)]
        return verify_events(events).fault is None


def test_the_ruleset_scores_what_happened():
    table = Evening("trix-complex")
    assert table.write(**COMPLEX) is None
    assert table.game.scores == (-65, -165, -345, 75)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"tricks": [2, 5, 6, 1]}, "14 tricks"),
        ({"tricks": [2, 5, 6]}, "each of the 4"),
        ({"counts": [1, 4, 7, 0]}, "12 cards"),
        ({"counts": [8, 5, 0, 0]}, "queen of diamonds must count it"),
        ({"counts": [1, 4, 7, 1]}, "with 0 tricks"),
        ({"counts": [9, 0, 4, 0]}, "with 2 tricks"),
        ({"taken": {"KH": 2, "QS": 1, "QH": 1, "QD": 2}}, "Nobody has taken the queen of clubs"),
        ({"taken": COMPLEX["taken"] | {"AS": 0}}, "ace of spades does not count"),
        ({"taken": COMPLEX["taken"] | {"KH": 4}}, "no seat 4"),
        ({"doubled": [{"seat": 0, "card": "AS"}]}, "cannot be doubled"),
        ({"doubled": [{"seat": 0, "card": "KH"}] * 2}, "doubled twice"),
        ({"out": [0, 1, 2, 3]}, "does not count `out`"),
        ({"contract": "queens"}, "one of: complex, trix"),
        ({"deal": 2}, "Deal 1 has not been counted"),
    ],
)
def test_what_cannot_have_happened_is_refused_with_its_cause(change, cause):
    refusal = Evening("trix-complex").write(**COMPLEX | change)
    assert (refusal.code, cause in refusal.detail) == ("impossible_slip", True), refusal


def test_a_king_uses_each_contract_once_also_after_a_correction():
    table = Evening()
    table.write(**TRICKS, declarer=2)
    assert "already used" in table.write(**TRICKS).detail
    assert "seat 2" in table.write(**OUT, declarer=1).detail
    assert table.write(**OUT) is None
    assert "deal 2 cannot be trix" in table.write(**OUT, deal=1).detail
    pad = score_pad(table.game)
    assert (pad.deal, pad.declarer) == (3, 2)
    assert pad.contracts == ["king_of_hearts", "queens", "diamonds"]


def test_correcting_the_first_king_moves_every_kingdom():
    table = Evening("trix-complex")
    for slip in (COMPLEX, OUT, OUT):
        table.write(**slip)
    table.write(**COMPLEX, deal=1, declarer=3)
    assert [row.declarer for row in table.game.sheet] == [3, 3, 0]
    assert table.verifies()


def test_a_players_slip_waits_for_another_side():
    table = Evening("trumps")
    table.write(player(0), tricks=[4, 3, 4, 2])
    waiting = waiting_slip(table.game)
    assert (table.game.sheet, waiting.points, waiting.confirming) == ((), (8, 5, 8, 5), [1, 3])
    assert table.send(ConfirmSlip(0, player(2))).code == "forbidden"
    table.write(player(1), tricks=[4, 4, 3, 2])
    assert table.send(ConfirmSlip(0, player(0), waiting.seq)).code == "stale_decision"
    assert table.send(ConfirmSlip(0, player(0), waiting_slip(table.game).seq)) is None
    game = table.game
    assert (game.scores, game.slip, game.status) == ((7, 6, 7, 6), None, "finished")
    assert table.verifies()


@pytest.mark.parametrize("first", [Seat("p0"), Seat(guest=True)])
def test_among_guests_a_slip_counts_at_once(first):
    table = Evening(seats=(first, *[Seat(guest=True)] * 3))
    assert table.write(player(0), **TRICKS) is None
    assert table.write(player(1), **OUT).code == "forbidden"
    assert table.game.scores == (-195, 0, 0, 0)


def test_a_correction_after_the_end_changes_the_result_and_may_call_for_another_deal():
    table = Evening("trumps", {"target": 10})
    table.write(tricks=[10, 3, 0, 0])
    assert table.write(tricks=[10, 3, 0, 0]).detail == "The game ended with deal 1."
    table.write(deal=1, tricks=[4, 9, 0, 0])
    assert official_result(table.game).places == (2, 1, 2, 1)
    assert table.write(tricks=[12, 1, 0, 0]) is None
    assert table.game.ended.scores == official_result(table.game).scores == (16, 10, 16, 10)
    assert table.verifies()


@pytest.mark.parametrize("key", RULESETS)
def test_any_ruleset_takes_points_and_scores(key):
    table = Evening(key)
    sides = table.game.rules.sides
    assert table.write(points=[-side for side in sides]) is None
    assert table.write(scores=[10 * side for side in sides]) is None
    result = official_result(table.game)
    assert (result.scores, result.places[0]) == (tuple(10 * s for s in sides), len(set(sides)))
    assert table.verifies()


def test_only_a_tournaments_table_is_rated_and_not_if_forfeited_unplayed():
    played, unplayed = Evening(tournament="t"), Evening(tournament="t")
    played.write(**TRICKS)
    for table in (played, unplayed):
        table.send(Forfeit(0, DIRECTOR, (1,)))
    assert [one.game.rated for one in (Evening(), played, unplayed)] == [False, True, False]
    assert played.write(**OUT).code == "game_over"


def test_a_result_that_is_set_replaces_a_forfeit_and_later_penalties_still_count():
    table = Evening()
    assert table.rule(SetResult((1, 2, 3, 4))).code == "illegal_action"
    table.send(Forfeit(0, DIRECTOR, (3,)))
    table.rule(GivePenalty(0, 5))
    table.rule(SetResult((1, 2, 3, 4)))
    assert official_result(table.game).places == (4, 3, 2, 1)
    table.rule(GivePenalty(2, 10))
    assert official_result(table.game).scores == (1, 2, -7, 4)
    table.rule(VoidGame())
    assert "void" in table.rule(SetResult((1, 2, 3, 4))).detail
    assert table.verifies()


def test_a_board_that_gets_an_average_needs_no_slip():
    table = Evening("trumps", fixed_deals=3, tournament="t", embargo=True)
    table.rule(AverageDeal(2))
    table.write(tricks=[7, 6, 0, 0])
    assert score_pad(table.game).deal == 3
    table.rule(AverageDeal(3))
    assert (table.game.status, table.game.scores) == ("finished", (7, 6, 7, 6))
    table.rule(AverageDeal(1))
    assert official_result(table.game).scores == (0, 0, 0, 0)
    assert table.verifies()


@pytest.mark.parametrize(
    "fields",
    [
        {"venue": "in_person", "turn_seconds": 5},
        {"venue": "in_person", "seats": (Seat(bot="club"),) * 4},
        {"seats": (Seat(guest=True),) * 4},
    ],
)
def test_bots_and_clocks_are_online_and_guests_are_not(fields):
    command = CreateGame(0, GAME, id="g", ruleset="trix", secret="00" * 32, **fields)
    assert decide(None, command).code == "invalid_request"


WITH_FACTS = ["trumps", "trumps-individual", "trumps-bid", "trix", "trix-complex", "king"]


def test_these_rulesets_score_what_happened():
    assert [key for key in RULESETS if takes_facts(Evening(key).game)] == WITH_FACTS


def sets_of_options(key):
    """Six, in which every value of every option comes up, in random company."""
    luck, schema = random.Random(key), RULESETS[key].schema["properties"]
    numbers = {"first_dealer": [None, 1], "no_trump_hand": [None, 2], "hands": [2, 3]}
    values = {
        name: numbers.get(name) or option.get("enum") or [True, False]
        for name, option in schema.items()
        if name != "target"
    }
    for row in zip(*(luck.sample((some * 6)[:6], 6) for some in values.values()), strict=True):
        options = dict(zip(values, row, strict=True))
        if options.get("enforcement") == "strict":
            options |= {"exposed_card": False, "lead_out_of_turn": "returned"}
        yield options
    yield {}


def slip_of(facts, players):
    """As someone at the table would write it, knowing only what the contract counts."""
    slip, won, cards, leaders, trick = {}, [], {}, {}, []
    for fact in facts:
        match fact["type"]:
            case "contract_chosen":
                slip |= {"contract": fact["contract"], "declarer": fact["seat"]}
            case "bid_made":
                slip.setdefault("bids", [0] * players)[fact["seat"]] = fact["tricks"]
            case "doubled":
                doubled = [{"seat": fact["seat"], "card": card} for card in fact["cards"]]
                slip["doubled"] = slip.get("doubled", []) + doubled
            case "went_out":
                slip.setdefault("out", []).append(fact["seat"])
            case "card_played":
                trick.append(fact)
            case "trick_won":
                won.append(fact["seat"])
                cards |= {play["card"]: fact["seat"] for play in trick}
                leaders |= {play["card"]: trick[0]["seat"] for play in trick}
                trick = []
    for one in slip.get("doubled", []):
        one["leader"] = leaders[one["card"]]

    def each(seats):
        return [seats.count(seat) for seat in range(players)]

    contract = slip.get("contract")
    if contract in (None, "tricks", "trumps", "complex"):
        slip["tricks"] = each(won)
    if contract == "last_two":
        slip["counts"] = each(won[-2:])
    if mark := {"diamonds": "D", "complex": "D", "hearts": "H", "men": "KJ"}.get(contract):
        slip["counts"] = each([cards[card] for card in cards if set(card) & set(mark)])
    names = {"queens": "QS QH QD QC", "king_of_hearts": "KH", "complex": "KH QS QH QD QC"}
    return slip | {"taken": {card: cards[card] for card in names.get(contract, "").split()}}


@pytest.mark.parametrize("key", WITH_FACTS)
def test_the_slips_of_a_game_played_card_by_card_give_its_points(key):
    for seed, options in enumerate(sets_of_options(key)):
        online, evening = Table(key, options, seed=seed), Evening(key, options)
        while not online.over:
            seat = online.to_act[0]
            online.act(seat, online.house_bot(seat, "random"))
        facts = [event["data"] for event in online.events()]
        deal = []
        for fact in facts:
            deal = [] if fact["type"] == "dealt" else [*deal, fact]
            if fact["type"] == "deal_scored":
                assert evening.write(**slip_of(deal, evening.game.players)) is None, options
                assert list(evening.game.sheet[-1].points) == fact["points"], options
        result = official_result(evening.game)
        assert {"scores": list(result.scores), "places": list(result.places)} == online.result
        assert evening.verifies()


def test_the_leader_is_asked_for_only_where_it_matters():
    table = Evening(options={"self_capture": "leader"})
    slip = {"contract": "king_of_hearts", "taken": {"KH": 1}}
    assert "who led" in table.write(**slip, doubled=[{"seat": 1, "card": "KH"}]).detail
    assert table.write(**slip, doubled=[{"seat": 0, "card": "KH"}]) is None
