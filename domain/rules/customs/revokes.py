"""Revokes at a table: making one, correcting it, claiming it, and what it costs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from domain.actions import Action, ClaimRevoke, CorrectRevoke, PlayCard, RevokeRemedy, plays_of
from domain.cards.deck import cards_of
from domain.events import table
from domain.language.words import Words, say
from domain.rules.progression import finish
from domain.rules.rules import Choice, Custom, rules_of
from domain.rules.tricks import broken_obligation, lawful_cards, play_card
from domain.state.deal import PLAY, REVIEW, Deal
from domain.state.draft import Draft
from domain.state.game import Game

MOST_IRREGULARITIES = 3
"""A seat's leads out of turn, corrections and requests for a redeal in one deal, together."""


@dataclass(frozen=True)
class RevokeLaw:
    punish: Callable[[Draft, int], None] = lambda draft, offender: None
    """What happens at once. Tricks that pass are left to the scoring."""
    correctable: bool = False
    penalty: Words = say("There is no penalty.")  # noqa: RUF009


TWO_TRICKS = RevokeLaw(correctable=True, penalty=say("Two tricks pass to the other side."))
LOSES_THE_GAME = RevokeLaw(
    lambda draft, offender: finish(draft, "revoke", [offender]),
    penalty=say("The offender's side loses the game."),
)


def costs(points: int) -> RevokeLaw:
    penalty = say("The other side scores {points}.", points=points)
    return RevokeLaw(
        lambda draft, offender: note_penalty(draft, offender, "revoke", points), penalty=penalty
    )


def note_penalty(
    draft: Draft, seat: int, offence: Literal["misdeal", "revoke", "out_of_turn"], points: int
) -> None:
    """The other side scores these points."""
    if points:
        sides = draft.game.rules.sides
        gains = tuple(0 if side == sides[seat] else points for side in sides)
        draft.record(table.PenaltyNoted(seat, offence, gains))


def has_irregularities_left(deal: Deal, seat: int) -> bool:
    return deal.irregularities.count(seat) < MOST_IRREGULARITIES


def revoked(game: Game, trick: int, seat: int) -> bool:
    """Whether this seat has played to that trick a card that its duty forbade."""
    deal = game.current
    return any(
        broken_obligation(rules_of(game), deal.before(trick, seat), seat, play.card)
        for play in deal.plays_of_trick(trick)
        if play.seat == seat
    )


def tricks_after_revokes(game: Game) -> list[int]:
    """Each revoke passes two tricks to its claimant, as far as the offender's side won them."""
    won, gained = game.current.won, [0] * game.players
    for claim in game.current.penalised_revokes:
        owed = 2
        for payer in (claim.offender, *game.rules.partners(claim.offender)):
            paid = min(owed, won[payer])
            won[payer] -= paid
            gained[claim.seat] += paid
            owed -= paid
    return [kept + more for kept, more in zip(won, gained, strict=True)]


@dataclass(frozen=True)
class Revokes(Custom):
    law: RevokeLaw

    def may(self, game: Game, seat: int) -> Sequence[Action]:
        deal = game.current
        if deal.phase not in (PLAY, REVIEW) or deal.offer:
            return ()
        return [*self._own_faults(game, seat), *self._claims(game, seat)]

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        match action:
            case PlayCard(card=card):
                play_card(draft, seat, card)
            case ClaimRevoke(seat=offender, trick=trick, remedy=remedy):
                upheld = revoked(draft.game, trick, offender)
                draft.record_action(table.RevokeClaimed(seat, offender, trick, remedy, upheld))
                if upheld and remedy == "correction":
                    _rewind(draft, trick, offender)
                elif upheld:
                    self.law.punish(draft, offender)
            case _:
                draft.record_action(table.RevokeAdmitted(seat, draft.deal.trick_number))
                _rewind(draft, draft.deal.trick_number, seat)

    def _own_faults(self, game: Game, seat: int) -> Sequence[Action]:
        deal = game.current
        if deal.phase != PLAY:
            return ()
        if seat == deal.turn:
            lawful = lawful_cards(rules_of(game), deal, seat)
            return () if lawful & deal.exposed else plays_of(deal.hands[seat] & ~lawful)
        trick = deal.trick_number
        correctable = self.law.correctable and has_irregularities_left(deal, seat)
        is_open = correctable and (seat, trick) not in _paid_for(deal)
        return (CorrectRevoke(),) if is_open and revoked(game, trick, seat) else ()

    def _claims(self, game: Game, seat: int) -> list[Action]:
        """Every card of an opponent, founded or not: a shorter list would tell."""
        deal, sides = game.current, game.rules.sides
        if any(not c.upheld and sides[c.seat] == sides[seat] for c in deal.revoke_claims):
            return []
        paid = _paid_for(deal)
        return [
            ClaimRevoke(play.seat, trick, remedy)
            for trick in range(1, deal.trick_number + 1)
            for remedy in self._remedies(deal, seat, trick)
            for play in deal.plays_of_trick(trick)
            if sides[play.seat] != sides[seat] and (play.seat, trick) not in paid
        ]

    def _remedies(self, deal: Deal, seat: int, trick: int) -> list[RevokeRemedy]:
        if not self.law.correctable:
            return ["penalty"]
        complete_since = len(deal.tricks) + len(deal.claimed) - trick
        remedies: list[RevokeRemedy] = []
        if complete_since < 2 and has_irregularities_left(deal, seat):
            remedies.append("correction")
        if complete_since >= 0:
            remedies.append("penalty")
        return remedies

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        match action:
            case PlayCard(card=card):
                outcome = say(
                    "It breaks the rules. If that is claimed: {penalty}", penalty=self.law.penalty
                )
                return Choice(say("Revoke with the {card}", card=card), outcome)
            case ClaimRevoke(seat=offender, trick=trick, remedy=remedy):
                if remedy == "penalty":
                    label, effect = (
                        say("Penalise {seat} for trick {trick}", seat=offender, trick=trick),
                        self.law.penalty,
                    )
                else:
                    label = say("Have {seat} correct trick {trick}", seat=offender, trick=trick)
                    effect = say("Play goes back to that card.")
                risk = say(
                    "If it was a revoke: {effect} "
                    "If not, your side has no more such claims in this deal.",
                    effect=effect,
                )
                return Choice(label, risk)
        return Choice(say("Take back my revoke"), say("Play goes back to that card."))


def _paid_for(deal: Deal) -> set[tuple[int, int]]:
    return {(claim.offender, claim.trick) for claim in deal.penalised_revokes}


def _rewind(draft: Draft, trick: int, seat: int) -> None:
    returned = sum(draft.deal.before(trick, seat).hands) & ~sum(draft.deal.hands)
    draft.record(table.PlayRewound(seat, trick, tuple(cards_of(returned))))
