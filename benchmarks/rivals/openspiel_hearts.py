"""Plays OpenSpiel's hearts at random for some seconds, and prints the decisions a second.

It runs in the older Python that OpenSpiel needs, so it imports nothing of this project.
"""

import sys
import time
from random import Random

import pyspiel

game, luck = pyspiel.load_game("hearts"), Random(0)
began, decisions = time.process_time(), 0
while (seconds := time.process_time() - began) < float(sys.argv[1]):
    state = game.new_initial_state()
    while not state.is_terminal():
        if not state.is_chance_node():
            state.information_state_tensor()
            decisions += 1
        state.apply_action(luck.choice(state.legal_actions()))
print(decisions / seconds)
