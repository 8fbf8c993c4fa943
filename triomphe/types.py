"""The shapes that a program handles: the API's JSON, offline and online."""

from collections.abc import Callable
from typing import Any

type Json = dict[str, Any]
type Bot = Callable[[Json], Json]
"""Takes a seat's view, and gives one of its `legal` or `may` actions."""
