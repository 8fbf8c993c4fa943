"""What the clients were told, to be held against the log afterwards."""

import threading
from collections import Counter
from dataclasses import dataclass, field

ACTIONS = "actions acknowledged"
UNAVAILABLE = "retries after a 503"


@dataclass
class Game:
    id: str
    actions: list[list[dict]] = field(default_factory=list)
    """The events in the reply to each action."""
    seated: list[str] = field(default_factory=list)
    """The players who were told that they had taken a seat."""
    streamed: list[dict] = field(default_factory=list)
    given_up: bool = False


class Ledger:
    def __init__(self):
        self.games = []
        self.violations = []
        self.counts = Counter()
        self._lock = threading.Lock()

    def count(self, name, by=1):
        with self._lock:
            self.counts[name] += by
