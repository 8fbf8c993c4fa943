import pytest

from service.features.games.routes import seating
from service.runtime.errors import Problem
from tests.harness import ME, wait_until
from triomphe import compiled

EXPERT = {"type": "bot", "level": "expert"}


def play_with_experts(host, until):
    game = host.create("trumps", seats=[ME, EXPERT, EXPERT, EXPERT])["id"]

    def is_over():
        view = host.view(game)
        if view["legal"]:
            host.act(game, view["legal"][0])
        return until(view)

    wait_until(is_over, seconds=240)
    return game


def test_experts_play_a_game_out_with_a_person(sqlite_server):
    host = sqlite_server.api.register()
    game = play_with_experts(host, until=lambda view: view["status"] == "finished")
    assert sum(host.view(game)["scores"][:2]) == 13
    assert "An expert failed" not in sqlite_server.log


def test_a_game_with_an_expert_names_the_extra_if_it_is_missing(monkeypatch):
    monkeypatch.setattr(compiled, "is_installed", lambda: False)
    with pytest.raises(Problem, match=r"triomphe\[search\]"):
        seating._seat(seating.BotSeat(level="expert"), "ann", set())
