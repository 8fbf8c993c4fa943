"""Homme d'Auvergne (1659): one seat plays against the rest, and kings score."""

from domain.cards.deck import how_many, mask_of, of_rank
from domain.cards.ranking import TRIOMPHE_ORDER
from domain.rules.customs import COMMON
from domain.rules.customs.revokes import LOSES_THE_GAME
from domain.rules.customs.table import enforced
from domain.rules.duty import HEAD
from domain.rules.options import TableOptions, Target, TwoToFivePlayers
from domain.rules.phases.bidding import Declaring
from domain.rules.phases.play import Tricks
from domain.rules.phases.trumps import TurningTrump
from domain.rules.rules import Rules, alone
from domain.rules.ruleset import Ruleset
from domain.rules.scoring import deal_winner
from domain.state.basic_rules import Ending
from domain.state.deal import Deal, Trick
from domain.state.game import Game

KINGS = of_rank("K")


class AuvergneOptions(TableOptions, kw_only=True):
    players: TwoToFivePlayers = 4
    target: Target = 7


def _score(game: Game) -> list[int]:
    deal, points = game.current, [0] * game.players
    points[deal.dealer] += how_many(KINGS, among=mask_of(deal.turned))
    if deal.declarer is None:
        return points
    winner = deal_winner(deal, first_to_two=True)
    if winner != deal.declarer:
        points[deal.declarer] -= 1
    if winner is not None:
        points[winner] += 1
    for seat in range(game.players):
        if deal.was_dealt(seat, f"K{deal.trump}"):
            points[seat] += how_many(KINGS, among=deal.hand_as_dealt(seat))
    for player, taker in _trumped_kings(deal):
        points[player] -= 1
        points[taker] += 1
    return points


def _trumped_kings(deal: Deal) -> list[tuple[int, int]]:
    # A king heads its suit, so the king of a plain suit led loses only to a trump.
    # A claim also takes the trick that lay on the table.
    on_table = [Trick(deal.trick, deal.claimed[0])] if deal.claimed else []
    return [
        (play.seat, trick.winner)
        for trick in (*deal.tricks, *on_table)
        for play in trick.plays
        if trick.suit_led != deal.trump
        and play.card == f"K{trick.suit_led}"
        and play.seat != trick.winner
    ]


def _rules(options: AuvergneOptions) -> Rules:
    rules = Rules(
        sides=alone(options.players),
        pack=TRIOMPHE_ORDER.pack(28 if options.players <= 3 else 32),
        order=TRIOMPHE_ORDER,
        hand_size=5,
        duty=HEAD,
        phases=(TurningTrump(), Declaring(turnings=4), Tricks()),
        score=_score,
        ending=Ending(target=options.target),
        customs=COMMON,
        first_dealer=options.first_dealer,
    )
    return enforced(rules, options, revoke=LOSES_THE_GAME, redeals=False)


AUVERGNE = Ruleset(
    key="auvergne",
    name="Homme d'Auvergne",
    family="triomphe",
    summary="France, 1659. Each alone. The Man undertakes to win the deal, and kings score too.",
    options=AuvergneOptions,
    rules=_rules,
)
