"""A tournament in memory, whose tables are scored by the test."""

from collections import Counter
from functools import reduce
from itertools import combinations

from domain.refusal import Refusal, RefusedError
from domain.tournament import commands, keys
from domain.tournament.decide import decide
from domain.tournament.events import Conditions, PlayerEntered, TableResult, TableScored
from domain.tournament.intent import command_behind
from domain.tournament.state import evolve

SECRET = bytes(range(32))
TWO, FOUR_ALONE, PARTNERS = (0, 1), (0, 1, 2, 3), (0, 1, 0, 1)
DEFAULTS = {
    "ruleset": "any",
    "rules_version": 1,
    "options": {},
    "partnerships": None,
    "rounds": None,
    "deals_per_round": None,
    "tie_breaks": (),
    "fill": "byes",
    "turn_seconds": None,
    "rated": True,
    "auto_advance": False,
    "break_seconds": 0,
}


def result(scores, deals=(), *, seq=1, defaulted=(), void=False):
    places = tuple(1 + len({other for other in scores if other > score}) for score in scores)
    return TableResult(
        seq=seq,
        hash="",
        scores=tuple(scores),
        places=places,
        deals=tuple(deals),
        defaulted=defaulted,
        void=void,
    )


class Event:
    def __init__(self, form, sides, players=0, version=None, **conditions):
        self.state, self.facts = None, []
        chosen = Conditions(format=form, sides=sides, **DEFAULTS | conditions)
        self.do(commands.Create("event", "organizer", chosen, keys.commitment(SECRET), version))
        for number in range(players):
            self.enter(f"p{number}")

    def do(self, command):
        facts = decide(self.state, command)
        if isinstance(facts, Refusal):
            raise RefusedError(facts.code, facts.detail)
        for fact in facts:
            self.state = evolve(self.state, fact)
        self.facts += facts
        return facts

    def enter(self, player, partner=None, entropy=None):
        return self.do(commands.Enter((PlayerEntered(player, partner, entropy),)))

    def enter_late(self, player, partner=None):
        return self.do(commands.Enter((PlayerEntered(player, partner, None),), late=True))

    def replayed(self):
        """The state that deciding the whole log again leads to, as `triomphe verify` does."""
        state, done = None, 0
        while done < len(self.facts):
            due = decide(state, command_behind(state, self.facts[done:]))
            assert due
            assert due == self.facts[done : done + len(due)]
            state, done = reduce(evolve, due, state), done + len(due)
        return state

    def start(self):
        self.do(commands.Start(keys.round_key(SECRET, 0)))
        return self

    @property
    def round(self):
        return self.state.rounds[-1]

    def close_with(self, results):
        number = self.round.number
        scored = (TableScored(number, table, result) for table, result in enumerate(results, 1))
        self.do(commands.Score(tuple(scored)))
        self.do(commands.CloseRound(keys.round_key(SECRET, number)))

    def play_round(self, strength=lambda entrant: -entrant):
        """At each table the stronger side wins. House bots always lose."""
        if self.round.closed:
            self.do(commands.OpenRound())
        sides = self.state.conditions.sides
        results = []
        for table in self.round.tables:
            by_side = Counter()
            for seat, side in zip(table.seats, sides, strict=True):
                by_side[side] += strength(seat.entrant) if seat.entrant else -10_000
            scores = [by_side[side] for side in sides]
            results.append(result(scores, [tuple(scores)]))
        self.close_with(results)

    def play_all(self, **how):
        for _ in range(self.state.planned_rounds):
            self.play_round(**how)
        return self

    def meetings(self, as_partners=False):
        sides, met = self.state.conditions.sides, Counter()
        for table in (table for round_ in self.state.rounds for table in round_.tables):
            seated = {s.entrant: side for s, side in zip(table.seats, sides, strict=True)}
            seated.pop(None, None)
            pairs = combinations(sorted(seated), 2)
            met.update((a, b) for a, b in pairs if not as_partners or seated[a] == seated[b])
        return met
