"""Remedies in tricks. The deal is changed as the director says, and the ruleset scores it again.

A game keeps only its latest deal, so the ruling brings the earlier one along from the log.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.events import Event
from domain.events.deal import ClaimMade, ClaimSettled, DealScored, Dealt
from domain.events.director import AdjustScore, Remedy, Rescoring, SettleClaim, TransferTricks
from domain.game.seating import check_seat_exists
from domain.refusal import RefusedError
from domain.rules.progression import deal_points
from domain.state.deal import Deal
from domain.state.game import Game, Ruling


def seq_before_scoring(events: Sequence[Event], remedy: Remedy | None) -> int | None:
    """The last event before the remedy's deal was scored. None if there is no such deal."""
    if isinstance(remedy, TransferTricks | AdjustScore):
        for event in events:
            if isinstance(event.data, DealScored) and event.data.number == remedy.deal:
                return event.seq - 1
    if isinstance(remedy, SettleClaim):
        marks = (ClaimMade, ClaimSettled, DealScored, Dealt)
        since = [e for e in events[remedy.claim - 1 :] if isinstance(e.data, marks)][:3]
        if tuple(type(e.data) for e in since) == marks[:3] and since[0].seq == remedy.claim:
            return since[2].seq - 1
    return None


def rescored(
    game: Game, unscored: Game | None, remedy: Rescoring, less: Sequence[Ruling]
) -> AdjustScore:
    """On top of the remedies in force for that deal, `less` those that this one supersedes."""
    if unscored is None or unscored.current.stopped:
        raise RefusedError(
            "invalid_request",
            "That needs a deal that was played card by card and has been scored"
            f"{', and its accepted `claim`' if isinstance(remedy, SettleClaim) else ''}.",
        )
    number = unscored.current.dealt.number
    earlier = [one.made.remedy for one in _in_force(game, number) if one not in less]
    for one in (*earlier, remedy):
        if isinstance(one, SettleClaim):
            unscored = replace(unscored, deal=_settled(unscored, one))
        elif isinstance(one, TransferTricks):
            unscored = replace(unscored, deal=_transferred(unscored, one))
    return AdjustScore(number, deal_points(unscored))


def check_nothing_builds_on(game: Game, superseded: Ruling) -> None:
    if scored := superseded.made.scored:
        latest = _in_force(game, scored.deal)[-1].seq
        if latest != superseded.seq:
            detail = f"Ruling {latest} scored that deal on top of this one. Supersede it first."
            raise RefusedError("illegal_action", detail)


def check_nothing_goes_around(game: Game, restored: Ruling, less: Sequence[Ruling]) -> None:
    """A later remedy in tricks was worked out without this one, which would count for nothing."""
    if scored := restored.made.scored:
        for one in _in_force(game, scored.deal):
            if one.seq > restored.seq and one not in less:
                detail = (
                    f"Ruling {one.seq} scored that deal without the remedy of ruling "
                    f"{restored.seq}. Supersede it first, or give that remedy again."
                )
                raise RefusedError("illegal_action", detail)


def _in_force(game: Game, deal: int) -> list[Ruling]:
    standing = (ruling for ruling in game.rulings if ruling.superseded_by is None)
    return [one for one in standing if one.made.scored and one.made.scored.deal == deal]


def _settled(game: Game, remedy: SettleClaim) -> Deal:
    deal = game.current
    claimer, left = deal.claimers[-1], len(deal.claimed)
    if remedy.tricks > left:
        raise RefusedError("invalid_request", f"Only {left} tricks were left at that claim.")
    if remedy.tricks < left and not game.rules.any_number_claimable:
        detail = "In this game it matters who takes the rest. Transfer tricks, or adjust the score."
        raise RefusedError("illegal_action", detail)
    other = game.rules.opponents(claimer)[0]
    return replace(deal, claimed=(claimer,) * remedy.tricks + (other,) * (left - remedy.tricks))


def _transferred(game: Game, remedy: TransferTricks) -> Deal:
    deal = game.current
    for seat in (remedy.giver, remedy.to):
        check_seat_exists(game, seat)
    side = game.rules.side_of(remedy.giver)
    if remedy.to in side:
        raise RefusedError("invalid_request", "Tricks go from one side to another.")
    latest_first = list(enumerate(deal.winners))[::-1]
    won = [number for seat in side for number, winner in latest_first if winner == seat]
    if len(won) < remedy.tricks:
        raise RefusedError("invalid_request", f"That side won only {len(won)} tricks in the deal.")
    moved = won[: remedy.tricks]
    winners = [remedy.to if number in moved else seat for number, seat in enumerate(deal.winners)]
    tricks = (replace(one, winner=seat) for one, seat in zip(deal.tricks, winners, strict=False))
    return replace(deal, tricks=tuple(tricks), claimed=tuple(winners[len(deal.tricks) :]))
