"""What holds in every game, whatever its ruleset and options."""

import hashlib
import json
import random
from typing import get_args

import pytest
from msgspec.structs import fields

from domain import actions
from domain.cards.deck import DECK, SUITS, cards_of
from domain.events import deal
from domain.events.game import GameEnded
from domain.game.aggregate import decide, fold
from domain.game.chain import GENESIS, decode_event, seal
from domain.game.intent import command_behind
from domain.refusal import Refusal
from domain.rules.turn import legal, may, to_act
from domain.rulesets import RULESETS
from tests.domain.random_games import CASES, every_variant, play_randomly, random_game
from tests.domain.table import Table, creation

BARE_ACTIONS = [kind() for kind in get_args(actions.Action) if not fields(kind)]
CONTRACTS = ["trix", "complex", "queens", "tricks", "trumps", "men", "last_two", "diamonds", "x"]


def conceivable(game, seat, luck):
    """Actions of every kind, sensible or not."""
    hand = cards_of(game.deal.hands[seat])
    named = hand + luck.sample(DECK, 4)
    counts = [0, 1, game.deal.tricks_left, game.deal.tricks_left + 1]
    yield from BARE_ACTIONS
    yield from map(actions.ChooseContract, CONTRACTS)
    yield from map(actions.CallTrump, SUITS)
    yield from map(actions.ChooseDealer, range(game.players + 1))
    for card in named:
        yield from (actions.PlayCard(card), actions.PlayCard(card, civil=True))
        yield from (actions.Discard(card), actions.Signal(card))
    for chosen in [(), tuple(hand), tuple(hand[:1] * 2), *((card,) for card in named)]:
        yield from (actions.Double(chosen), actions.Stay(chosen))
    for count in counts:
        yield from (actions.Bid(count), actions.Claim(count))
    for trick in {0, 1, game.deal.trick_number, game.deal.trick_number + 1}:
        for remedy in ("correction", "penalty"):
            yield actions.ClaimRevoke(luck.randrange(game.players), trick, remedy)


def a_few(moves, case):
    """One position of each kind that the game reached."""
    shuffled = random.Random(case).sample(moves, len(moves))
    kinds = {(m.before.deal.phase, m.before.deal.offer is None): m.before for m in shuffled}
    return list(kinds.values())


@every_variant
def test_random_play_ends_once_with_a_place_for_every_seat(case):
    table, moves = random_game(case)
    assert [event.seq for event in table.log] == list(range(1, len(table.log) + 1))
    (ended,) = table.facts(GameEnded)
    assert len(ended.places) == table.game.players
    assert min(ended.places) == 1
    assert all(legal(m.before, seat) for m in moves for seat in to_act(m.before))


@every_variant
def test_decide_accepts_exactly_what_legal_and_may_offer(case):
    table, moves = random_game(case)
    luck = random.Random(case)
    for game in a_few(moves, case):
        for seat in {to_act(game)[0], luck.randrange(game.players)}:
            offered = legal(game, seat) + may(game, seat)
            assert len(set(offered)) == len(offered)
            assert bool(legal(game, seat)) == (seat in to_act(game))
            for action in {*offered, *conceivable(game, seat, luck)}:
                outcome = decide(game, table.command(seat, action))
                assert isinstance(outcome, Refusal) == (action not in offered), (action, outcome)


@every_variant
def test_every_card_is_in_exactly_one_place(case):
    table, moves = random_game(case)
    pack = sorted(cards_of(table.game.rules.pack))
    for now in [move.before.deal for move in moves[::3]] + [table.game.deal]:
        piles = [card for pile in (*now.hands, now.discards, now.laid) for card in cards_of(pile)]
        played = [play.card for trick in now.tricks for play in trick.plays]
        assert sorted([*piles, *played, *(play.card for play in now.trick), *now.stock]) == pack


@every_variant
def test_the_stored_bytes_are_canonical_chained_and_fold_to_the_live_state(case):
    table, _ = random_game(case)
    sealed, previous = seal(GENESIS, table.log), bytes(32)
    for entry in sealed:
        text = json.dumps(json.loads(entry.body), sort_keys=True, separators=(",", ":"))
        previous = hashlib.sha256(previous + text.encode()).digest()
        assert entry.hash == previous
    assert fold(decode_event(entry.body) for entry in sealed) == table.game


@every_variant
def test_each_append_can_be_decided_again_from_its_first_event(case):
    table, moves = random_game(case)
    assert decide(None, command_behind(table.log[0])) == table.log[: moves[0].before.seq]
    assert all(command_behind(move.events[0]).action == move.command.action for move in moves)
    assert all(decide(m.before, command_behind(m.events[0])) == m.events for m in moves[::5])


@every_variant
def test_partners_hold_the_same_score_and_place(case):
    game = random_game(case)[0].game
    standings = set(zip(game.rules.sides, game.scores, game.ended.places, strict=True))
    assert len(standings) == len(set(game.rules.sides))


def cases_of(*keys):
    return [random_game(case) for case, (key, _) in enumerate(CASES) if key in keys]


@pytest.mark.deep
def test_every_kingdom_of_trix_sums_to_zero():
    for table, _ in cases_of("trix", "trix-complex"):
        for king in {row.declarer for row in table.game.sheet}:
            assert sum(sum(row.points) for row in table.game.sheet if row.declarer == king) == 0


@pytest.mark.deep
def test_a_game_of_king_sums_to_zero():
    for table, _ in cases_of("king"):
        assert len(table.game.sheet) == 20
        assert sum(table.game.scores) == 0


@pytest.mark.deep
def test_scores_and_pool_sum_to_zero_and_the_pool_is_never_overdrawn():
    for table, _ in cases_of(*(key for key in RULESETS if RULESETS[key].family == "pool")):
        total = 0
        for moved in table.facts(deal.Anted | deal.DealScored):
            total += sum(moved.points)
            assert total + moved.pool == 0
            assert moved.pool >= 0
        assert sum(table.game.ended.scores) == 0


@pytest.mark.deep
def test_the_random_games_reach_every_action():
    taken = {type(m.command.action) for n in range(len(CASES)) for m in random_game(n)[1]}
    for seed in range(20):  # few hands have the right to a redeal
        luck = random.Random(seed)
        table = Table(creation("trix", {"redeal_by_right": True}, secret=luck.randbytes(32).hex()))
        taken |= {type(move.command.action) for move in play_randomly(table, luck)}
    never = {actions.Resign, actions.Abort, actions.ComeBack}
    assert set(get_args(actions.Action)) - taken == never


def test_the_random_games_have_every_value_of_every_option_and_every_table_size_at_a_table():
    for key, ruleset in RULESETS.items():
        played = [ruleset.settle(options) for its, options in CASES if its == key]
        for name, schema in ruleset.schema["properties"].items():
            values = {options[name] for options in played}
            assert values == set(schema["enum"]) if "enum" in schema else len(values) > 1, name
        at_table = {o["players"] for o in played if o.get("enforcement") == "table"}
        assert at_table == set(ruleset.players if "enforcement" in ruleset.defaults else ())
