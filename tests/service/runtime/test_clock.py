import sys
import time

from domain.time import millis
from tests.harness import Server
from tests.service.features.games.tables import SUITS, of_type, play, suited_game


def test_a_node_whose_clock_is_ahead_runs_out_nobodys_time(cluster_store, serve):
    players = [serve(cluster_store).api.register()]
    players += [players[0].register() for _ in range(3)]
    ahead = Server(cluster_store, env={"CLOCK_AHEAD_SECONDS": "30"})
    ahead.program = [sys.executable, "-m", "tests.faults.skewed"]
    with ahead:
        game = suited_game(players, turn_seconds=25)
        seq = players[0].view(game)["seq"]
        assert players[0].on(ahead).view(game, wait=1)["seq"] == seq
        began = time.time()
        players[0].on(ahead).act(game, play(SUITS[0][0]))
        (card,) = of_type(players[0].events(game), "card_played")
        assert began - 1 < millis(card["at"]) / 1000 < time.time() + 1
