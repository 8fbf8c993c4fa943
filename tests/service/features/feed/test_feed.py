from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from service.features.feed.feed import POSITIONS_A_PAGE
from tests.harness import ME, OPEN, ok, play_out, refusal, start_game, wait_until
from tests.service.features.feed.following import logs_in, now, page, read_feed, types_of
from tests.service.features.games.tables import RESIGN, cards_in, play, play_trick, suited_game
from tests.service.features.tournaments.organising import DUPLICATE, SINGLES, Event


@pytest.fixture
def players(api):
    return [api.register() for _ in range(4)]


def events_of(log_id, client, cursor, **query):
    return logs_in(read_feed(client, cursor, **query)[0])[log_id]


def test_a_game_is_on_the_feed_as_a_spectator_saw_it_even_for_its_players(api, players):
    cursor, game = now(api), suited_game(players)
    play_trick(game, players, 0)
    as_watched = api.events(game)
    assert events_of(game, api, cursor) == events_of(game, players[0], cursor) == as_watched

    players[0].act(game, RESIGN)
    whole = events_of(game, api, cursor)
    assert whole[: len(as_watched)] == as_watched
    assert types_of(whole)[-1] == "game_released"
    assert cards_in(whole) == {"AS", "AH", "AD", "AC"}


def test_pages_of_any_size_give_each_event_once_and_each_items_cursor_goes_on(api, players):
    cursor = now(api)
    games = [suited_game(players) for _ in range(2)]
    for game in games * 2:
        play_trick(game, players, len(players[0].view(game)["hand"]) - 1)

    def ours(after, **query):
        return [one for one in read_feed(api, after, **query)[0] if one["game"] in games]

    items = ours(cursor)
    assert [one["position"] for one in items] == sorted({one["position"] for one in items})
    assert logs_in(items) == {game: api.events(game) for game in games}
    assert ours(cursor, limit=1) == ours(cursor, limit=7) == items
    assert ours(items[4]["cursor"]) == items[5:]
    assert not page(api, cursor, limit=1)["caught_up"]


def test_a_tournaments_log_is_among_its_tables_in_the_order_that_things_happened(server):
    cursor = now(server.api)
    event = Event(server, 2, **SINGLES, rounds=1, auto_advance=True).start()
    [table] = event.tables()
    event.resign(table)
    wait_until(lambda: event.view()["status"] == "finished")

    items = [one for one in read_feed(server.api, cursor)[0] if one["tournament"] == event.id]
    assert logs_in(items)[event.id] == event.items("events")
    assert {one["game"] for one in items} == {None, table["game"]}
    kinds = types_of(one["event"] for one in items)
    assert kinds.index("player_entered") < kinds.index("game_ended") < kinds.index("table_scored")


def test_a_table_under_embargo_enters_whole_when_its_round_is_released(server):
    cursor = now(server.api)
    event = Event(server, 8, **DUPLICATE, rounds=1, partnerships="rotating").start()
    first, second = event.tables()
    event.take_all_tricks(first)
    for reader in server.api, event.organizer, *event.seated(first):
        items, later = read_feed(reader, cursor)
        assert not {first["game"], second["game"]} & logs_in(items).keys()

    event.take_all_tricks(second)
    wait_until(lambda: server.api.get(f"/v1/games/{first['game']}/record").is_success)
    stored = server.api.events(first["game"])
    entered = events_of(first["game"], server.api, later)
    assert [one["hash"] for one in entered] == [one["hash"] for one in stored]


def test_a_private_game_reaches_those_who_may_open_it_even_after_they_leave(api, players):
    cursor = now(api)
    game = start_game(players, "trumps", visibility="private", on_leave="bot")
    players[1].act(game, RESIGN)
    assert players[0].view(game)["status"] == "playing"
    for player in players:
        assert len(events_of(game, player, cursor)) == players[0].view(game)["seq"]
    assert not events_of(game, api, cursor)
    assert not events_of(game, api.register(), cursor)


def test_one_who_declined_a_seat_no_longer_reads_that_private_game(api, players):
    cursor, (host, guest, *_) = now(api), players
    seats = [ME, {"type": "reserved", "player": guest.id}, OPEN, OPEN]
    game = host.create("trumps", seats=seats, visibility="private")["id"]
    assert events_of(game, guest, cursor)
    ok(guest.delete(f"/v1/games/{game}/seats/1"))
    assert refusal(guest.get(f"/v1/games/{game}")) == (404, "not_found")
    wait_until(lambda: not events_of(game, guest, cursor))


def test_types_choose_among_the_events(api, players):
    cursor, game = now(api), suited_game(players)
    play_trick(game, players, 0)
    chosen = events_of(game, api, cursor, types="trick_won, game_started")
    assert types_of(chosen) == ["game_started", "trick_won"]


def test_a_filter_that_matches_nothing_answers_with_a_cursor_that_has_moved(sqlite_server):
    api, host = sqlite_server.api, sqlite_server.api.register()
    cursor, events = now(api), 0
    while events < 1.5 * POSITIONS_A_PAGE:
        game = host.create("trix", seats=[{"type": "bot", "level": "random"}] * 4)["id"]
        events += play_out(game, [host])["seq"]
    found = page(api, cursor, types="table_replaced", wait=25)
    assert (found["items"], found["caught_up"]) == ([], False)
    assert len(read_feed(api, found["cursor"])[0]) < len(read_feed(api, cursor)[0])


def test_a_long_poll_waits_for_an_event_that_it_wants_from_any_node(postgres_server, second_node):
    players = [postgres_server.api.register() for _ in range(4)]
    game, far = suited_game(players), second_node.api

    def wait_for_the_trick(cursor):
        while True:
            found = page(far, cursor, types="trick_won", wait=25)
            assert found["items"] or not found["caught_up"], "it came back empty before its time"
            if won := logs_in(found["items"])[game]:
                return won
            cursor = found["cursor"]

    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(wait_for_the_trick, now(far))
        play_trick(game, players, 0)
        assert types_of(waiting.result()) == ["trick_won"]


def test_the_shortest_wait_still_gives_what_is_there(api, players):
    cursor, _ = now(api), suited_game(players)
    read_feed(api, cursor)
    assert wait_until(lambda: page(api, cursor, wait=0.000001)["items"])


def test_the_stream_sends_the_same_items_and_resumes_from_any_id(api, players):
    def ours(frames):
        return (one for one in frames if not one.event and one.data["game"] == game)

    game = suited_game(players)
    with api.stream("/v1/feed/stream", cursor="now") as frames:
        start = next(frames)
        play_trick(game, players, 0)
        sent = list(islice(ours(frames), 5))
    assert start.id == start.data["cursor"]
    items = [one for one in read_feed(api, start.id)[0] if one["game"] == game]
    assert [(one.id, one.data) for one in sent] == [(one["cursor"], one) for one in items]

    with api.stream("/v1/feed/stream", cursor="now", last_event_id=sent[1].id) as frames:
        assert list(islice(ours(frames), 3)) == sent[2:]


def test_a_stream_moves_its_reader_past_a_gap(api, players):
    cursor, game = now(api), suited_game(players)
    players[0].act(game, play("AS"))
    assert events_of(game, api, cursor)
    with api.stream("/v1/feed/stream", cursor=cursor, types="table_replaced") as frames:
        moved = next(one for one in frames if one.id != cursor)
    assert moved.event == "cursor"
    assert not events_of(game, api, moved.id)


@pytest.mark.parametrize("path", ["/v1/feed", "/v1/feed/stream"])
@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"cursor": "812"}, "`cursor`: pass a `cursor` that the feed gave you"),
        ({"cursor": "9" * 30 + "-" + "a" * 16}, "`cursor`: pass a"),
        ({"cursor": "a" * 65}, "`cursor`"),
        ({"types": "dealt,card_plaid"}, "`card_plaid`. Did you mean `card_played`?"),
        ({"types": "dealt," * 1000}, "`types`"),
    ],
)
def test_a_bad_request_is_told_its_fault(sqlite_server, path, query, cause):
    reply = sqlite_server.api.get(path, params=query)
    assert refusal(reply) == (400, "invalid_request")
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize("path", ["/v1/feed", "/v1/feed?wait=25", "/v1/feed/stream"])
def test_another_servers_cursor_is_refused(sqlite_server, postgres_server, path):
    for one in sqlite_server, postgres_server:
        one.api.register().create("trumps")
    foreign = page(postgres_server.api, limit=1)["cursor"]
    reply = sqlite_server.api.get(f"{path}{'&' if '?' in path else '?'}cursor={foreign}")
    assert refusal(reply) == (409, "log_rewound")
