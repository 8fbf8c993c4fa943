import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.harness import ok, play_out, refusal, wait_until
from tests.harness.client import Client, new_name
from tests.service.features.directors.club import verify
from tests.service.features.webhooks.test_deliveries import sql
from triomphe import Client as PythonClient

TWO = {"ruleset": "trumps-individual", "options": {"players": 2, "hands": 1}}


@pytest.fixture
def terms():
    """With a clock that no other test of the shared server asks for."""
    return {"ruleset": "trumps", "turn_seconds": 1000 + secrets.randbelow(10**6)}


def find(player, terms):
    return ok(player.post("/v1/matchmaking", json=terms))


def test_those_who_ask_together_on_any_node_fill_whole_tables(postgres_server, second_node, terms):
    players = [node.api.register() for node in (postgres_server, second_node) * 4]
    with ThreadPoolExecutor(8) as pool:
        games = {view["id"] for view in pool.map(lambda one: find(one, terms), players)}
    assert [players[0].view(game)["status"] for game in games] == ["playing"] * 2


def test_a_player_joins_the_oldest_table_with_the_same_terms_once(api, terms):
    ann, bob, cat = (api.register() for _ in range(3))
    first = find(ann, terms)["id"]
    assert find(bob, terms | {"options": {"hands": 2}})["id"] != first
    assert (find(cat, terms | {"options": {"target": 7}})["id"], find(ann, terms)["id"]) == (
        first,
    ) * 2
    assert [seat["player"] for seat in ann.view(first)["seats"]] == [ann.id, cat.id, None, None]


def test_house_bots_take_the_empty_seats_after_the_wait(api, terms, tmp_path):
    ann = api.register()
    game = find(ann, terms | {"fill_after": 1, "options": {"hands": 1}})["id"]
    view = play_out(game, [ann])
    assert ([seat["bot"] for seat in view["seats"]], view["rated"]) == (
        [None, *["club"] * 3],
        False,
    )
    assert verify(tmp_path, ok(ann.get(f"/v1/games/{game}/record"))).returncode == 0


def test_house_bots_come_for_a_pair_if_only_the_second_asked_for_them(api, terms):
    ann, bob = api.register(), api.register()
    first = find(ann, terms | {"partner": bob.id})["id"]
    game = find(bob, terms | {"partner": ann.id, "fill_after": 1})["id"]
    assert ann.view(first).get("moved_to") == game
    wait_until(lambda: ann.view(game)["status"] == "playing")
    assert [seat["player"] for seat in ann.view(game)["seats"]] == [bob.id, None, ann.id, None]


def test_nobody_is_matched_to_a_table_that_everyone_has_left(api, terms):
    ann, bob = api.register(), api.register()
    left = find(ann, terms | {"fill_after": 600})["id"]
    ok(ann.delete(f"/v1/games/{left}/seats/0"))
    assert find(bob, terms | {"fill_after": 3600})["id"] != left


def test_the_first_caller_can_get_up_but_cannot_call_the_game_off_for_strangers(api, terms):
    ann, bob = api.register(), api.register()
    alone = find(ann, terms)["id"]
    ann.act(alone, {"type": "abort"})
    game = find(ann, terms)["id"]
    find(bob, terms)
    for _seated_and_not in range(2):
        assert ann.view(game)["may"] == []
        abort = ann.post(f"/v1/games/{game}/actions", json={"action": {"type": "abort"}})
        assert (*refusal(abort), abort.json()["reason"]) == (403, "forbidden", "others_are_seated")
        ann.delete(f"/v1/games/{game}/seats/0")
    assert [seat["player"] for seat in bob.view(game)["seats"]] == [None, bob.id, None, None]


def holders(view):
    return [seat["player"] for seat in view["seats"]]


def program(api):
    return Client(api.http, ok(api.post("/v1/players", json={"name": new_name(), "bot": True})))


def reason(response):
    return response.status_code, response.json().get("reason")


def rated(server, ruleset, rating):
    """Unlisted, so that the shared server's leaderboards are as they were."""
    player = server.api.register()
    values = f"'{player.id}', '{ruleset}', 'all', {100 * rating}, 0, 0, 0, '[]', 0"
    sql(server, f"INSERT INTO leaderboard VALUES ({values})")
    return player


def test_two_who_wait_apart_meet_without_asking_again(store, serve, terms, tmp_path):
    server, terms = serve(store), terms | TWO
    strong, weak, middling = (rated(server, TWO["ruleset"], rating) for rating in (90, 0, 3))
    first, second = find(strong, terms)["id"], find(weak, terms)["id"]
    assert holders(find(middling, terms)) == [weak.id, middling.id]

    old = find(middling, terms)["id"]
    assert len({first, second, old}) == 3
    sql(server, f"UPDATE seekers SET asked_at = asked_at - 25000 WHERE player = '{strong.id}'")
    with PythonClient(server.url, middling.token) as client, ThreadPoolExecutor() as pool:
        played = pool.submit(client.play, old, lambda view: view["legal"][0])
        play_out(first, [strong])
        assert (played.result()["id"], played.result()["rated"]) == (first, True)
    left = middling.view(old)
    assert (left["status"], left["moved_to"]) == ("aborted", first)
    assert "moved_to" not in strong.view(old)
    for game in (old, first):
        assert verify(tmp_path, ok(strong.get(f"/v1/games/{game}/record"))).returncode == 0


def test_partners_sit_as_one_side_and_the_first_request_shows_nothing_of_the_other(api, terms):
    ann, bob, cat, dan = (api.register() for _ in range(4))
    hers = find(ann, terms | {"partner": bob.id})
    assert hers["awaited_partner"] == bob.id
    seen = [bob.view(hers["id"]), api.view(hers["id"]), bob.events(hers["id"])]
    assert bob.id not in str(seen)
    assert bob.items("/v1/games", player=bob.id) == []

    theirs = find(cat, terms)["id"]
    assert find(dan, terms)["id"] == theirs != hers["id"]
    view = find(bob, terms | {"partner": ann.id})
    assert (view["id"], view["status"]) == (hers["id"], "playing")
    assert holders(view) == [ann.id, cat.id, bob.id, dan.id]
    assert [one.view(theirs)["moved_to"] for one in (cat, dan)] == [hers["id"]] * 2


def test_pairs_and_singles_who_ask_together_on_any_node_all_get_a_game(
    postgres_server, second_node, terms
):
    players = [node.api.register() for node in (postgres_server, second_node) * 8]
    partners = {one.id: players[n ^ 1].id for n, one in enumerate(players[:10])}

    def ask(one):
        view = find(one, terms | {"partner": partners.get(one.id)})
        while "moved_to" in view or view["status"] == "waiting":
            wait = {} if "moved_to" in view else {"after": view["seq"], "wait": 20}
            before, view = view, one.view(view.get("moved_to", view["id"]), **wait)
            assert view != before
        return tuple(holders(view))

    with ThreadPoolExecutor(16) as pool:
        tables = set(pool.map(ask, players))
    assert sorted(sum(tables, ())) == sorted(one.id for one in players)
    for table in tables:
        assert all(partners.get(one) in (None, table[n - 2]) for n, one in enumerate(table))


def test_a_partner_who_cannot_be_had_is_refused_with_the_cause(sqlite_server):
    api = sqlite_server.api
    ann, bob = api.register(), api.register()

    def asking(ruleset, partner, **options):
        body = {"ruleset": ruleset, "partner": partner, "options": options}
        return reason(ann.post("/v1/matchmaking", json=body))

    assert asking("trix", bob.id) == asking("king", bob.id) == (400, "no_partners")
    assert asking("triunfo", bob.id, draw_partners=True) == (400, "partners_are_drawn")
    assert asking("trumps", ann.id) == (400, "partner_is_you")
    assert asking("trumps", program(api).id) == (400, "partner_needs_mixed")
    assert asking("trumps", "nobody") == asking("trumps", "\0") == (400, None)
    assert ann.items("/v1/games", player=ann.id) == []


def test_a_program_and_a_person_meet_once_both_have_sent_mixed(api, terms):
    ann, robot, terms = api.register(), program(api), terms | TWO
    hers = find(ann, terms)["id"]
    its = find(robot, terms | {"mixed": True})["id"]
    assert its != hers
    view = find(ann, terms | {"mixed": True})
    assert (view["id"], view["status"], ann.view(hers)["moved_to"]) == (its, "playing", its)


def test_nobody_sits_down_from_the_lobby_until_a_bot_makes_it_an_ordinary_table(api, terms):
    ann, bob, cat = (api.register() for _ in range(3))
    game = find(ann, terms)["id"]
    assert bob.items("/v1/games", player=ann.id)[0]["matchmaking"] is True
    for one in (ann, bob):
        assert reason(one.try_sit(game)) == (403, "matchmaking_only")
    find(bob, terms)
    bots = f"/v1/games/{game}/bots"
    assert reason(ann.post(bots, json={})) == (403, "others_wait_for_players")
    ok(bob.delete(f"/v1/games/{game}/seats/1"))

    assert "matchmaking" not in ok(ann.post(bots, json={}))
    assert find(bob, terms)["id"] != game
    assert holders(cat.sit(game)) == [ann.id, None, cat.id, None]


def test_a_table_that_everyone_has_left_is_called_off_and_forgotten(server, terms):
    ann, bob = server.api.register(), server.api.register()
    game = find(ann, terms | {"partner": bob.id})["id"]
    ok(ann.delete(f"/v1/games/{game}/seats/0"))
    wait_until(lambda: ann.view(game)["status"] == "aborted")
    assert holders(find(bob, terms | {"partner": ann.id})) == [bob.id, None, None, None]
