import json
import re
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from tests.harness import ok, refusal, wait_until
from tests.service.features.tournaments.organising import DUPLICATE, SINGLES, Event, try_create
from tests.service.web.games import play, trumps

MARKUP = "</script><b>"
ON_AIR = DUPLICATE | {"deals_per_round": 2, "broadcast": True, "turn_seconds": None}


def deals_on_air(reader, table, **query):
    return ok(reader.get(f"/v1/games/{table['game']}/broadcast", params=query))["deals"]


def note(author, game, at, text="A fine card."):
    return author.post(f"/v1/games/{game}/notes", json={"at": at, "text": text})


def notes_for(reader, game):
    return [one["text"] for one in reader.items(f"/v1/games/{game}/notes", limit=1)]


def test_a_deal_and_its_notes_open_when_the_slowest_table_has_finished_it(server):
    event = Event(server, 8, **ON_AIR).start()
    fast, slow = event.tables()
    rival, commentator = event.seated(slow)[0], server.api.register()
    named = {"commentators": [commentator.id, rival.id]}
    ok(event.organizer.put(f"{event.path}/commentators", json=named))
    event.take_all_tricks(fast)
    second_deal = event.seated(fast)[0].view(fast["game"])["seq"]
    ok(note(commentator, fast["game"], 4, "first"))
    ok(note(event.organizer, fast["game"], second_deal, "second"))
    assert refusal(note(rival, fast["game"], 4)) == (403, "forbidden")
    assert (deals_on_air(rival, fast), notes_for(rival, fast["game"])) == ([], [])
    assert notes_for(commentator, fast["game"]) == ["first"]

    event.take_all_tricks(slow)
    (deal,) = deals_on_air(rival, fast)
    assert [len(hand) for hand in deal["hands"]] == [13] * 4
    assert notes_for(rival, fast["game"]) == ["first"]
    played = ok(rival.get(f"/v1/games/{fast['game']}/broadcast/playback"))
    assert [one["text"] for one in played["notes"]] == ["first"]
    assert played["footage"]["events"][-1]["data"]["type"] == "deal_scored"
    assert '"secret"' not in json.dumps(played)
    tables = ok(rival.get(f"{event.path}/broadcast"))["tables"]
    assert [(one["deals"], one["scores"]) for one in tables] == [(1, deal["points"])] * 2


def numbers_on_air(reader, table):
    """The open deals, on which the replay and the playback must agree."""
    numbers = [deal["number"] for deal in deals_on_air(reader, table)]
    footage = ok(reader.get(f"/v1/games/{table['game']}/broadcast/playback"))["footage"]
    played = [event["data"] for event in footage["events"]]
    assert [data["number"] for data in played if data["type"] == "dealt"] == numbers
    return numbers


def redeal_by_ruling(event, table):
    event.rule(table["game"], {"type": "redeal"})


def redeal_by_agreement(event, table):
    asker, *others = event.seated(table)
    asker.act(table["game"], {"type": "redeal"})
    for other in others:
        other.act(table["game"], {"type": "accept_redeal"})


@pytest.mark.parametrize("redeal", [redeal_by_ruling, redeal_by_agreement])
def test_a_thrown_in_deal_and_its_notes_stay_hidden_until_release(sqlite_server, redeal):
    options = {"players": 2, "hands": 4, "enforcement": "table"}
    event = Event(sqlite_server, 2, **SINGLES | {"options": options}, broadcast=True).start()
    (table,) = event.tables()
    game, player = table["game"], event.seated(table)[0]
    event.take_all_tricks(table)
    for seat in player.view(game)["to_act"]:
        event.seated(table)[seat].act(game, {"type": "accept_score"})
    assert player.view(game)["deal"]["number"] == 2
    ok(note(event.organizer, game, player.view(game)["seq"], "South holds every ace."))
    redeal(event, table)
    assert (numbers_on_air(player, table), notes_for(player, game)) == ([1], [])

    event.resign(table)
    assert numbers_on_air(player, table) == [1, 2, 3]
    assert notes_for(player, game) == ["South holds every ace."]


def test_cards_thrown_in_at_one_table_are_not_shown_at_another_that_played_them(sqlite_server):
    event = Event(sqlite_server, 8, **ON_AIR).start()
    redealt, other = tables = event.tables()
    player = event.seated(redealt)[0]
    for table in tables:
        event.take_all_tricks(table)
    redeal_by_ruling(event, redealt)
    event.take_all_tricks(other)
    assert [numbers_on_air(player, table) for table in tables] == [[1], [1]]
    assert [one["deals"] for one in ok(player.get(f"{event.path}/broadcast"))["tables"]] == [1, 1]

    event.take_all_tricks(redealt)
    wait_until(lambda: player.view(redealt["game"])["released"])
    assert [numbers_on_air(player, table) for table in tables] == [[1, 2, 3], [1, 2]]


def test_a_table_that_has_ended_shows_no_thrown_in_deal_while_its_round_goes_on(sqlite_server):
    event = Event(sqlite_server, 8, **ON_AIR).start()
    fast, slow = event.tables()
    redeal_by_ruling(event, fast)
    for table in (fast, fast, slow):
        event.take_all_tricks(table)
    assert event.seated(fast)[0].view(fast["game"])["status"] == "finished"
    assert numbers_on_air(event.api, fast) == numbers_on_air(event.api, slow) == []


def test_a_deal_waits_for_the_delay_and_outside_duplicate_for_no_other_table(sqlite_server):
    event = Event(sqlite_server, 4, **SINGLES, broadcast=True, broadcast_delay=2).start()
    table = event.tables()[0]
    event.take_all_tricks(table)
    assert deals_on_air(event.api, table) == []
    assert len(wait_until(lambda: deals_on_air(event.api, table))) == 1


def test_there_is_no_broadcast_unless_asked_for_nor_of_a_private_event_to_strangers(sqlite_server):
    api = sqlite_server.api
    plain = Event(sqlite_server, 2, **SINGLES).start()
    private = Event(sqlite_server, 0, **SINGLES, broadcast=True, visibility="private")
    invite = ok(private.organizer.get(private.path))["invite"]
    for _ in range(2):
        private.enter(api.register(), invite=invite)
    (table,) = private.start().items("tables", invite=invite)
    games = plain.tables()[0]["game"], table["game"], trumps(api.register())
    for path in (plain.path, private.path, *(f"/v1/games/{game}" for game in games)):
        assert refusal(api.get(f"{path}/broadcast")) == (404, "not_found")
    assert deals_on_air(api, table, invite=invite) == []
    assert "Club night" not in api.get(f"/tournaments/{private.id}").text
    real_cards = try_create(plain.organizer, ruleset="trix", venue="in_person", broadcast=True)
    assert refusal(real_cards) == (400, "invalid_request")


def test_a_player_comments_once_the_game_is_released_and_notes_go_with_their_author(api):
    ann, bob = api.register(), api.register()
    game = trumps(ann)
    assert refusal(note(ann, game, 3)) == (403, "forbidden")
    ann.act(game, {"type": "resign"}, seat=0)
    assert refusal(note(bob, game, 3)) == (403, "forbidden")
    for at, text in ((9999, "Late."), (3, " "), (3, "x" * 2001)):
        assert refusal(note(ann, game, at, text)) == (400, "invalid_request")
    with ThreadPoolExecutor(2) as both:
        kept, dropped = both.map(lambda text: ok(note(ann, game, 3, text)), (MARKUP, "No."))
    assert refusal(bob.delete(f"/v1/games/{game}/notes/{kept['id']}")) == (403, "forbidden")
    ok(ann.delete(f"/v1/games/{game}/notes/{dropped['id']}"))
    line = api.get(f"/v1/players/{ann.id}/export").text.splitlines()[1]
    assert json.loads(line)["notes"] == [kept]
    ok(ann.delete("/v1/me"))
    assert notes_for(api, game) == []


def test_a_picture_shows_the_cards_of_the_same_view_and_a_name_as_text(sqlite_server):
    api = sqlite_server.api
    ann = api.register(f"{MARKUP}&p")
    game = trumps(ann)
    play(ann, game, "AS")
    path = f"/v1/games/{game}/picture"

    def cards(reader, **query):
        picture = ElementTree.fromstring(reader.get(path, params=query).content)
        assert ann.name in "".join(picture.itertext())
        return {one.get("data-card") for one in picture.iter()} - {None}

    assert cards(api) == {"AS"}
    assert refusal(api.get(path, params={"seat": 1})) == (403, "not_released")
    assert cards(ann, seat=2) == {"AS", *ann.view(game, seat=2)["hand"]}
    page = api.get(f"/games/{game}", params={"at": 5, "seat": 1, "utm_source": "x"}).text
    assert (MARKUP in page, "&lt;/script&gt;&lt;b&gt;" in page) == (False, True)
    image = re.search('"og:image" content="([^"]+)"', page)[1].replace("&amp;", "&")
    assert api.get(image).content.startswith(b"\x89PNG")
    ann.act(game, {"type": "resign"}, seat=0)
    assert len(cards(api, at=5, all_hands=True)) == 52
