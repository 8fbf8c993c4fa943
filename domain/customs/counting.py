"""Counting aloud: at a table, a trick scores only if its winner counts it in time."""

from collections.abc import Sequence

from domain.actions import Action, Count
from domain.deal import PLAY, REVIEW, Deal
from domain.draft import Draft
from domain.events.table import TrickCounted
from domain.rules import Custom
from domain.state import Game


class Counting(Custom):
    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        deal = game.current
        asked = deal.phase in (PLAY, REVIEW) and not deal.offer
        return (Count(),) if asked and _may_still_count(deal) == seat else ()

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        draft.say(TrickCounted(seat, len(draft.deal.tricks)))


def counts(deal: Deal, trick: int) -> bool:
    """Claimed tricks count, and so does one whose winner a concession cut short."""
    if trick in deal.counted or trick > len(deal.tricks):
        return True
    cut_short = deal.conceder is not None and _may_still_count(deal) is not None
    return cut_short and trick == len(deal.tricks)


def _may_still_count(deal: Deal) -> int | None:
    if not deal.tricks or len(deal.tricks) in deal.counted:
        return None
    winner = deal.tricks[-1].winner
    gone_on = winner in deal.reviewed or any(play.seat == winner for play in deal.trick)
    return None if gone_on else winner
