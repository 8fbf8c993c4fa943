"""Faults in the play, which only table enforcement lets through."""

from collections.abc import Iterable, Iterator

from domain.cards.deck import cards_of
from domain.events.deal import CardPlayed, Passed
from domain.events.table import LedOutOfTurn, PlayRewound, RevokeClaimed
from domain.rules.phases.layout import layable
from domain.rules.rules import rules_of
from domain.rules.tricks import broken_obligation, lawful_cards
from domain.state.deal import LAYOUT, PLAY
from projections.audit.findings import Finding, Moment


def unclaimed_revokes(history: Iterable[Moment]) -> list[Finding]:
    """One that was claimed, or whose card went back to the hand, has been dealt with."""
    standing: dict[tuple[int | None, int, int], Finding] = {}
    for moment in history:
        game = moment.before
        match moment.event.data:
            case CardPlayed(seat=seat, card=card) if (
                game.rules.at_table and game.current.phase == PLAY
            ):
                if broken_obligation(rules_of(game), game.current, seat, card):
                    trick = game.current.trick_number
                    lawful = " ".join(cards_of(lawful_cards(rules_of(game), game.current, seat)))
                    detail = (
                        f"Seat {seat} played {card} to trick {trick}, "
                        f"but had to play one of {lawful}. Nobody claimed it."
                    )
                    finding = moment.finding("revoke", detail, seat, card)
                    standing[moment.deal, trick, seat] = finding
            case Passed(seat=seat) if game.current.phase == LAYOUT:
                if held := " ".join(
                    cards_of(game.current.hands[seat] & layable(game.current.laid))
                ):
                    detail = f"Seat {seat} passed, but had to lay one of {held}."
                    standing[moment.deal, moment.event.seq, seat] = moment.finding(
                        "revoke", detail, seat
                    )
            case RevokeClaimed(upheld=True, trick=trick, offender=offender):
                standing.pop((moment.deal, trick, offender), None)
            case PlayRewound(cards=cards):
                standing = {
                    where: revoke
                    for where, revoke in standing.items()
                    if revoke.deal != moment.deal or revoke.card not in cards
                }
    return list(standing.values())


def leads_out_of_turn(history: Iterable[Moment]) -> Iterator[Finding]:
    for moment in history:
        if isinstance(lead := moment.event.data, LedOutOfTurn):
            deal = moment.before.current
            detail = (
                f"Seat {lead.seat} led {lead.card} to trick {deal.trick_number}, but it was seat "
                f"{deal.turn}'s lead. The card {'stood' if lead.stands else 'went back'}."
            )
            yield moment.finding("lead_out_of_turn", detail, lead.seat, lead.card)
