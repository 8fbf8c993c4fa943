import hashlib
import json
import random
from functools import partial

import pytest

from tests.harness import BOT, ME, OPEN, ok, play_out, refusal, together, wait_until
from tests.service.features.games.tables import (
    ONE_DEAL,
    RESIGN,
    of_type,
    play,
    play_trick,
    suited_game,
)


@pytest.mark.parametrize("ruleset", ["trumps", "triunfo", "loo"])
def test_a_client_that_knows_no_rules_plays_a_game_whose_chain_checks(api, ann, ruleset):
    players = ok(api.get(f"/v1/rulesets/{ruleset}"))["defaults"]["players"]
    game = ann.create(ruleset, seats=[ME, *[BOT] * (players - 1)])["id"]
    view = play_out(game, [ann], random.Random(1).choice)
    assert view["status"] == "finished"
    events, head = api.items(f"/v1/games/{game}/events", limit=50), bytes(32)
    for event in events:
        stated = event.pop("hash")
        body = json.dumps(event, sort_keys=True, separators=(",", ":"))
        head = hashlib.sha256(head + body.encode()).digest()
        assert head.hex() == stated
    assert (len(events), head.hex()) == (view["seq"], view["hash"])
    assert len(of_type(events, "game_ended")) == 1


def test_an_old_decision_does_not_play_a_second_card(ann):
    hands = [list(hand) for hand in ONE_DEAL["deals"][0]["hands"]]
    deal = {"dealer": 3, "trump": "C", "hands": hands}
    game = ann.create("trumps", seats=[ME] * 4, deals=[deal])["id"]
    for card in ("AS", "AH", "AD"):
        view = ann.act(game, play(card))["view"]
    won = ann.act(game, play("AC"), decision=view["decision"])["view"]
    assert won["to_act"] == view["to_act"] == [3]
    again = ann.try_act(game, play("KC"), decision=view["decision"])
    assert refusal(again) == (409, "stale_decision")


def test_a_repeated_key_gives_the_first_reply_however_far_the_game_has_gone(four):
    game, ann = suited_game(four), four[0]
    first, racing = together(*[partial(ann.act, game, play("AS"), key="k")] * 2)
    four[1].act(game, play("AH"), key="k")
    four[1].act(game, RESIGN)
    assert ann.act(game, play("AS"), key="k") == first == racing
    assert len(of_type(ann.events(game), "card_played")) == 2
    assert refusal(ann.try_act(game, play("KS"), key="k")) == (422, "idempotency_key_reused")


def test_a_refusal_does_not_use_up_its_key_and_keys_are_per_game(four):
    ann = four[0]
    for game in (suited_game(four), suited_game(four)):
        assert refusal(ann.try_act(game, play("AH"), key="k")) == (422, "card_not_held")
        assert ann.act(game, play("AS"), key="k")["view"]["id"] == game


def test_an_action_is_checked_in_the_documented_order(api, four):
    ann, bob = four[:2]
    stranger, wrong = api.register(), partial(dict, action=play("2C"), decision=1)
    game, private = suited_game(four), suited_game(four, visibility="private")
    ann.act(game, play("AS"), key="used")

    assert refusal(stranger.try_act(private, **wrong())) == (404, "not_found")
    assert refusal(stranger.try_act(game, **wrong())) == (403, "forbidden")
    assert refusal(ann.try_act(game, **wrong(key="used", seat=1))) == (403, "forbidden")
    assert refusal(ann.try_act(game, **wrong(key="used"))) == (422, "idempotency_key_reused")
    assert refusal(ann.try_act(game, **wrong())) == (409, "stale_decision")
    assert refusal(ann.try_act(game, play("2C"))) == (409, "not_your_turn")
    assert refusal(bob.try_act(game, play("2C"))) == (422, "card_not_held")
    ann.act(game, RESIGN)
    assert refusal(ann.try_act(game, **wrong())) == (409, "game_over")


def test_nobody_plays_before_the_start(ann):
    game = ann.create("trumps", seats=[ME, BOT, BOT, OPEN])["id"]
    assert refusal(ann.try_act(game, play("AS"))) == (409, "not_your_turn")


def test_a_player_with_several_seats_acts_for_the_one_to_act_unless_they_name_another(ann):
    game = ann.create("trumps", seats=[ME] * 4, **ONE_DEAL)["id"]
    assert ann.act(game, play("AS"))["view"]["you"] == 1
    assert ann.act(game, play("AH"), seat=1)["view"]["you"] == 1
    assert refusal(ann.try_act(game, play("AC"), seat=3)) == (409, "not_your_turn")
    assert ann.view(game, seat=3)["hand"][0][1] == "C"


def test_a_claim_of_all_the_tricks_does_not_beat_a_random_bot(ann):
    game = ann.create("trumps", seats=[ME, BOT, BOT, BOT], **ONE_DEAL)["id"]
    reply = ann.act(game, {"type": "claim", "tricks": 13})
    (rejection,) = of_type(reply["events"], "claim_rejected")
    assert rejection["by"] == {"type": "bot"}
    assert (reply["view"]["status"], reply["view"]["to_act"]) == ("playing", [0])


def test_house_bots_alone_finish_a_game_a_slice_at_a_time(ann):
    view = ann.create("trix", options={"kingdoms": 1}, seats=[BOT] * 4)
    assert view["status"] == "playing"
    wait_until(lambda: ann.view(view["id"])["status"] == "finished")


def test_the_replay_has_every_trick_and_can_be_had_as_pbn(api, four):
    game = suited_game(four)
    for number in range(13):
        play_trick(game, four, number)
    (deal,) = ok(api.get(f"/v1/games/{game}/replay"))["deals"]
    assert [trick["winner"] for trick in deal["tricks"]] == [0] * 13
    assert deal["points"] == [13, 0, 13, 0]
    assert "AKQJT98765432..." in api.get(f"/v1/games/{game}/replay?format=pbn").text
    trix = four[0].create("trix")["id"]
    assert refusal(api.get(f"/v1/games/{trix}/replay?format=pbn")) == (400, "invalid_request")


@pytest.mark.parametrize("game", ["nothing", "%00", "%ED%A0%80", "a%22b", "x" * 500])
def test_an_id_that_no_game_has_is_not_found(ann, game):
    assert refusal(ann.get(f"/v1/games/{game}")) == (404, "not_found")
    assert refusal(ann.try_act(game, RESIGN)) == (404, "not_found")
    assert refusal(ann.try_sit(game)) == (404, "not_found")
