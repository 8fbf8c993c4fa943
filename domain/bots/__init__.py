"""House bots. They decide from their own seat's view, and from nothing else."""

from domain.actions import Action, RejectClaim, RejectRedeal
from domain.events.game import BotLevel
from domain.view import View


def choose(level: BotLevel, view: View, luck: int) -> Action:
    """One of `view.legal`. `luck` is a random 32-bit number: the rules draw none themselves."""
    if isinstance(view.legal[0], RejectClaim | RejectRedeal):
        return view.legal[0]
    return view.legal[luck % len(view.legal)]
