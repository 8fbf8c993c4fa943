"""Two games that differ only in cards that a viewer cannot see look the same to that viewer."""

import random
import re
from typing import get_args

import pytest
from msgspec import convert, json, to_builtins
from msgspec.structs import replace

from domain.actions import Action
from domain.cards.deck import cards_of
from domain.events import EventData, deal, table
from domain.events.game import GameCreated, SetDeal
from domain.game.aggregate import decide, fold
from domain.refusal import Refusal
from domain.view.game_view import view
from domain.view.redaction import AFTER_RELEASE, DIRECTOR, SPECTATOR, seated, seen
from tests.domain.random_games import CASES, every_variant, play_randomly, random_game
from tests.domain.table import SECRET, Table, creation, given

# By the rules these tell the table something of hidden cards. What follows one may differ.
DISCLOSURES = (
    deal.TrumpsAnnounced,
    deal.DeclarerNamed,
    deal.CardsShown,
    deal.DealStopped,
    deal.DealScored,
    deal.PhaseOpened,
    table.RevokeClaimed,
)


def named_cards(thing):
    return set(re.findall(r'"([AKQJT2-9][SHDC])"', json.encode(thing).decode()))


def known_at_a_table(log, seat):
    """Written from the rules, without the code that it checks."""
    known = set()
    for data in (event.data for event in log):
        match data:
            case GameCreated():
                pass
            case deal.Dealt():
                known |= set(() if seat is None else data.hands[seat])
            case deal.HandShown():
                known |= named_cards(data) if seat in (data.seat, *data.to) else set()
            case deal.CardsDrawn() | deal.Discarded() | deal.Stayed() | deal.Signalled():
                known |= named_cards(data) if seat == data.seat else set()
            case _:
                known |= named_cards(data)
    return known


def exchanged(thing, kind, one, other):
    text = json.encode(thing).decode()
    swap = {f'"{one}"': f'"{other}"', f'"{other}"': f'"{one}"'}
    return convert(json.decode(re.sub("|".join(swap), lambda m: swap[m[0]], text)), kind)


def sight(game, seat):
    return to_builtins(view(game, SPECTATOR if seat is None else seated(seat), seat))


def shown(events, seat):
    viewer = SPECTATOR if seat is None else seated(seat)
    return [(event.by, seen(event.data, viewer)) for event in events]


def positions_alike(key, options, first, moves, seat, swap):
    """Plays the same moves with two hidden cards swapped. Returns how many were compared."""
    twin = decide(None, creation(key, options, deals=(exchanged(first, SetDeal, *swap),)))
    events = decide(None, creation(key, options, deals=(first,)))
    game = other = None
    for compared, move in enumerate(moves):
        for ours, theirs in zip(shown(events, seat), shown(twin, seat), strict=False):
            if ours != theirs:
                assert isinstance(ours[1], DISCLOSURES), (ours, theirs)
                assert isinstance(theirs[1], DISCLOSURES), (ours, theirs)
                assert not type(ours[1]) is type(theirs[1]) is deal.PhaseOpened
                return compared
        assert len(events) == len(twin)
        game, other = fold(events, game), fold(twin, other)
        ours, theirs = sight(game, seat), sight(other, seat)
        if game.deal.phase == "review":
            ours["deal"]["points"] = theirs["deal"]["points"]
        assert ours == theirs
        action = exchanged(move.command.action, Action, *swap)
        events, twin = move.events, decide(other, replace(move.command, action=action))
        if isinstance(twin, Refusal):
            # With the cards swapped, some other seat could not have done as it did.
            assert move.command.seat != seat
            return compared + 1
    return len(moves)


@every_variant
def test_hidden_cards_change_nothing_that_a_viewer_sees(case):
    key, options = CASES[case]
    luck, compared = random.Random(case), 0
    dealt = random_game(case)[0].facts(deal.Dealt)[0]
    first = SetDeal(dealt.hands, dealt.dealer, dealt.stock)
    for seat in [None, *range(len(dealt.hands))]:
        played, length = Table(creation(key, options, deals=(first,))), luck.randrange(12, 36)
        moves = play_randomly(
            played, luck, lambda g, n=length: g.seq > n or g.deal.dealt.number > 1
        )
        log = played.log[: moves[-1].before.seq] if moves else played.log
        known = known_at_a_table(log, seat)
        assert named_cards(shown(log, seat)) == known or not moves
        hidden = sorted(set(cards_of(played.game.rules.pack)) - known)
        if len(hidden) > 1:
            compared += positions_alike(key, options, first, moves, seat, luck.sample(hidden, 2))
    assert compared


@every_variant
def test_a_view_shows_no_card_that_the_viewers_events_have_not(case):
    played, moves = random_game(case)
    for move in moves[:: len(moves) // 8 + 1]:
        game = move.before
        start = next(e.seq for e in played.log if e.data is game.deal.dealt)
        for seat in [None, *range(game.players)]:
            events = shown(played.log[start - 1 : game.seq], seat)
            assert named_cards(sight(game, seat)) <= named_cards(events)


def test_a_robbers_discard_cannot_be_told_from_the_view():
    views = []
    for discard in ("9H", "2C"):
        played = given("triomphe", "AH 2C", stock="9H 3C")
        played.say("rob")
        played.say("discard", card=discard)
        views.append(sight(played.game, 1))
    assert views[0] == views[1]


def test_only_release_shows_the_secret_and_the_deals_to_come():
    created = given("trumps").log[0].data
    for viewer in (SPECTATOR, seated(0, 1, 2, 3), DIRECTOR):
        assert not {"secret", "deals", "salt"} & set(to_builtins(seen(created, viewer)))
    assert seen(created, AFTER_RELEASE).secret == SECRET


@pytest.mark.deep
def test_an_event_hides_its_salt_whenever_it_hides_anything():
    salted = set()
    for case in range(len(CASES)):
        for data in (event.data for event in random_game(case)[0].log[:150]):
            for viewer in (SPECTATOR, seated(0), DIRECTOR):
                if (redacted := seen(data, viewer)) != data:
                    assert data.salt
                    assert redacted.salt is None
                    salted.add(type(data))
    assert salted == {kind for kind in get_args(EventData) if "salt" in kind.__struct_fields__}
