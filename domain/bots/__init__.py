"""House bots. They decide from their own seat's view, and from nothing else."""

from typing import get_args

from domain.actions import Action, RejectClaim, RejectRedeal
from domain.bots import club, expert
from domain.events.game import BotLevel
from domain.search.kernel import PLAIN, Kernel
from domain.view.game_view import View

LEVELS: tuple[BotLevel, ...] = get_args(BotLevel)


def choose(level: BotLevel, view: View, luck: int, kernel: Kernel = PLAIN) -> Action:
    """One of `view.legal`. `luck` is a random 32-bit number: the rules draw none themselves.

    `expert` makes the same choice with any `kernel`, but takes seconds if it is not compiled.
    """
    if level == "expert":
        return expert.choose(view, kernel)
    if level == "club":
        return club.choose(view)
    if isinstance(view.legal[0], RejectClaim | RejectRedeal):
        return view.legal[0]
    return view.legal[luck % len(view.legal)]


def choose_for_clock(view: View) -> Action:
    """For a seat whose time is up. It plays sensibly, but never agrees to a claim for anyone."""
    return view.legal[0] if isinstance(view.legal[0], RejectClaim) else club.choose(view)
