"""`club` against `random`: the same deals, with the club side moved round the table."""

import argparse
import random
import statistics
import time
from dataclasses import dataclass, field

from domain.bots import choose
from domain.events.base import BOT, GAME
from domain.events.game import Seat
from domain.game.aggregate import decide, fold
from domain.game.commands import Act, CreateGame
from domain.refusal import Refusal
from domain.rules.turn import to_act
from domain.rulesets import RULESETS
from domain.state.results import Result, table_result
from domain.view.game_view import view
from domain.view.redaction import seated

FIRST_PLACE_TARGETS = {"trumps": 0.8, "trix": 0.8}
LONGEST_DECISION_MS = 1.0


@dataclass
class Tally:
    games: int = 0
    firsts: int = 0
    leads: list[float] = field(default_factory=list)
    """For each set of deals, the club side's mean lead over the others."""
    decisions: int = 0
    seconds: float = 0.0


def play(key: str, secret: str, club: list[bool], luck: random.Random, tally: Tally) -> Result:
    seats = tuple(Seat(bot="club" if is_club else "random") for is_club in club)
    # As in a tournament, no partners are drawn, so the club side stays where it is put.
    command = CreateGame(0, GAME, id="g", ruleset=key, secret=secret, seats=seats, tournament="t")
    game, events = None, decide(None, command)
    while True:
        assert not isinstance(events, Refusal), events
        game = fold(events, game)
        if result := table_result(game):
            return result
        seat = to_act(game)[0]
        seen, started = view(game, seated(seat), seat), time.process_time()
        action = choose("club" if club[seat] else "random", seen, luck.getrandbits(32))
        if club[seat]:
            tally.decisions += 1
            tally.seconds += time.process_time() - started
        events = decide(game, Act(0, BOT, action, seat))


def contest(key: str, games: int) -> Tally:
    ruleset, luck, tally = RULESETS[key], random.Random(f"contest {key}"), Tally()
    sides = ruleset.rules_for(ruleset.defaults).sides
    while tally.games < games:
        secret, leads = luck.randbytes(32).hex(), []
        for side in sorted(set(sides)):
            club = [its == side for its in sides]
            result, seat = play(key, secret, club, luck, tally), sides.index(side)
            others = [score for score, own in zip(result.scores, club, strict=True) if not own]
            leads.append(result.scores[seat] - statistics.fmean(others))
            tally.games += 1
            tally.firsts += [place == 1 for place in result.places] == club
        tally.leads.append(statistics.fmean(leads))
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=list(RULESETS))
    parser.add_argument("--games", type=int, default=500)
    arguments = parser.parse_args()
    print("| Ruleset | First alone | Lead in points (95%) | ms a decision | Target |")
    print("|---|---|---|---|---|")
    missed = 0
    for key in arguments.rulesets:
        tally = contest(key, arguments.games)
        lead = statistics.fmean(tally.leads)
        margin = 1.96 * statistics.stdev(tally.leads) / len(tally.leads) ** 0.5
        firsts, ms = tally.firsts / tally.games, 1000 * tally.seconds / tally.decisions
        met = lead > margin and firsts >= FIRST_PLACE_TARGETS.get(key, 0)
        met = met and ms < LONGEST_DECISION_MS
        missed += not met
        verdict = "met" if met else "MISSED"
        print(f"| `{key}` | {firsts:.0%} | {lead:.1f} ± {margin:.1f} | {ms:.2f} | {verdict} |")
    return int(bool(missed))


if __name__ == "__main__":
    raise SystemExit(main())
