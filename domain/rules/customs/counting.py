"""Counting aloud: at a table, a trick scores only if its winner counts it in time."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.actions import Action, Count
from domain.events.table import TrickCounted
from domain.language.words import say
from domain.rules.rules import Choice, Custom
from domain.state.deal import PLAY, REVIEW, Deal
from domain.state.draft import Draft
from domain.state.game import Game


class Counting(Custom):
    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        deal = game.current
        asked = deal.phase in (PLAY, REVIEW) and not deal.offer
        return (Count(),) if asked and _may_still_count(deal) == seat else ()

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        draft.record_action(TrickCounted(seat, len(draft.deal.tricks)))

    def as_if_always_kept(self, game: Game) -> Game:
        deal = game.current
        in_time = _may_still_count(deal) is not None
        to_count = range(deal.trick_number - in_time, deal.trick_number + deal.tricks_left)
        return replace(game, deal=replace(deal, counted=(*deal.counted, *to_count)))

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        return Choice(
            say("Count the trick"),
            say("Your last trick scores only if you count it before you go on."),
        )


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
