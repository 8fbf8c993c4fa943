"""Fits the habits of the playouts by self-play, from those in use, and writes them back.

Each round changes all the weights at random, both ways, and keeps a little of the better change.
"""

import argparse
from array import array
from itertools import chain
from pathlib import Path
from random import Random

from msgspec.structs import replace

from domain.cards.deck import ALL_CARDS, cards_of, mask_of
from domain.rules.contracts import worth
from domain.rules.rules import rules_of
from domain.search import habits
from domain.search.kernel import slots as at
from domain.search.kernel.slots import Numbers
from domain.search.tables import Tables, zeros
from triomphe import Table, compiled

DEALS_A_ROUND = 600
PACE = 3.0
STEPS = (1, 1, 8, 8, 8, 1, 1, 4, 5, 2, 2, 8, 5, 2)
"""How far each trait's weight is moved in a trial."""
WINNING = [*[("trumps", None)] * 5, ("trumps-individual", None), ("english-triumph", None)]
LOSING = [
    *[("trix", name) for name in ("king_of_hearts", "queens", "diamonds", "tricks")],
    ("trix-complex", "complex"),
    ("king", "men"),
]
SITUATIONS = [
    "leading a plain card",
    "leading a trump",
    *(
        f"{way}, {place}, {winner} winning"
        for place in ("last", "one to come", "more")
        for winner in ("rival", "ours")
        for way in ("follow", "ruff", "discard")
    ),
]
HEAD = '''"""What each trait of a card weighs in a playout. See benchmarks/fit_habits.py."""

# ruff: noqa: E501
# fmt: off
'''


def opening(ruleset: str, contract: str | None, seat: int) -> tuple[Tables, Numbers, int]:
    """Before the first lead, with every card unseen. Also all that the deal is worth."""
    game = Table(ruleset, seed=0)._game
    pack, size = cards_of(game.rules.pack), game.rules.hand_size
    hands = tuple(mask_of(pack[n * size : (n + 1) * size]) for n in range(game.players))
    game = replace(game, deal=replace(game.current, contract=contract, hands=hands, turn=0))
    tables, state = Tables(game, seat, "points"), zeros(at.STATE_SIZE)
    tables.set_position(state, game)
    state[at.UNSEEN_COUNT] = len(pack)
    for number, card in enumerate(pack):
        holder = number // size if number < size * game.players else at.MOST_SEATS
        state[at.UNSEEN + number], state[at.HOLDER + number] = 1 << tables.bits.of[card], holder
        state[at.MAY_HOLD + holder] = ALL_CARDS
    for holder in range(game.players):
        state[at.WANTED + holder] = 0 if contract else size
    values = rules_of(game).worth(contract, game.current.trump)
    return tables, state, abs(worth(game.rules.pack, values.cards) + size * values.trick)


def fitted(to_lose: bool, rounds: int) -> list[int]:
    luck, play = Random(0), compiled.kernel().play_tricks
    games = [opening(*game, seat) for game in (LOSING if to_lose else WINNING) for seat in range(4)]
    weights = list(map(float, chain(*(habits.TO_LOSE if to_lose else habits.TO_WIN))))
    for done in range(rounds):
        tables, start, at_stake = luck.choice(games)
        change = [luck.choice((-step, step)) for step in STEPS * at.SITUATIONS]
        start[at.SEED], shares = luck.getrandbits(32), []
        for sign in (1, -1):
            for place, way in ((at.OUR_HABITS, sign), (at.THEIR_HABITS, 0)):
                first = place + to_lose * at.HABITS_SIZE
                tried = [round(w + way * by) for w, by in zip(weights, change, strict=True)]
                tables.words[first : first + at.HABITS_SIZE] = array("q", tried)
            totals = zeros(at.CARDS)
            play(tables.words, start[:], 0, DEALS_A_ROUND, totals)
            shares.append(totals[0] / DEALS_A_ROUND / at_stake)
        kept = (shares[0] - shares[1]) * PACE * (1 if to_lose else 3) * (1.2 - done / rounds)
        weights = [w + kept * by for w, by in zip(weights, change, strict=True)]
    return list(map(round, weights))


def written(name: str, weights: list[int]) -> str:
    cells = [f"{weight:4}" for weight in weights]
    rows = (
        f"    ({','.join(cells[n * at.TRAITS :][: at.TRAITS])}),  # {situation}\n"
        for n, situation in enumerate(SITUATIONS)
    )
    return f"{name} = (\n{''.join(rows)})\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4000)
    rounds = parser.parse_args().rounds
    tables = written("TO_WIN", fitted(False, rounds)), written("TO_LOSE", fitted(True, rounds))
    Path(habits.__file__).write_text(HEAD + "".join(tables))
