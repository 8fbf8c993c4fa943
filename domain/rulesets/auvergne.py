"""Homme d'Auvergne (1659): one seat plays against the rest, and kings score."""

from collections.abc import Iterator

from domain.cards.deck import how_many, mask_of, of_rank
from domain.cards.ranking import TRIOMPHE_ORDER
from domain.language.words import say
from domain.rules.customs import COMMON
from domain.rules.customs.revokes import LOSES_THE_GAME
from domain.rules.customs.table import enforced
from domain.rules.duty import HEAD
from domain.rules.lines import ByLines, Line, line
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


def _lines(game: Game) -> Iterator[Line]:
    deal = game.current
    turned = how_many(KINGS, among=mask_of(deal.turned))
    yield line(game, say("Kings turned by the dealer"), {deal.dealer: turned})
    if deal.declarer is None:
        return
    winner = deal_winner(deal, first_to_two=True)
    if winner != deal.declarer:
        yield line(game, say("The Man fails"), {deal.declarer: -1})
    if winner is not None:
        yield line(game, say("Winning the deal"), {winner: 1})
    for seat in range(game.players):
        if deal.was_dealt(seat, f"K{deal.trump}"):
            kings = how_many(KINGS, among=deal.hand_as_dealt(seat))
            yield line(game, say("The king of trumps, and other kings with it"), {seat: kings})
    for player, taker in _trumped_kings(deal):
        yield line(game, say("A king that was trumped"), {player: -1, taker: 1})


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
        score=ByLines(_lines),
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
