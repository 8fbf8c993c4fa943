"""What the clients were told, to be held against the log afterwards."""

import math
import threading
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

ACTIONS = "actions acknowledged"
UNAVAILABLE = "retries after a 503"


class Span(NamedTuple):
    began: float
    ended: float

    @classmethod
    def since(cls, began):
        return cls(began, time.time())


class Action(NamedTuple):
    events: list[dict]
    """Those in the reply."""
    span: Span
    """From sending the request to the reply."""


@dataclass
class Game:
    id: str
    actions: list[Action] = field(default_factory=list)
    seated: list[str] = field(default_factory=list)
    """The players who were told that they had taken a seat."""
    streamed: list[dict] = field(default_factory=list)
    given_up: bool = False
    made: Span = Span(0, 0)  # noqa: RUF009
    """From asking for the game until it was known to exist."""
    seated_at: float = 0


class Ledger:
    def __init__(self):
        self.games = []
        self.tournaments = {}
        """By id. Each is noted as a Game is, for its stream and the time of its making."""
        self.losses = []
        """The spans of time whose commits the database was made to forget."""
        self.violations = []
        self.counts = Counter()
        self._lock = threading.Lock()

    def count(self, name, by=1):
        with self._lock:
            self.counts[name] += by

    @contextmanager
    def losing(self):
        self.losses.append(Span(time.time(), math.inf))
        yield
        self.losses[-1] = Span.since(self.losses[-1].began)

    def may_be_lost(self, span):
        return any(span.began < loss.ended and loss.began < span.ended for loss in self.losses)
