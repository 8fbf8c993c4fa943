"""Bid Trumps: say how many tricks you will win, and win exactly those."""

from collections.abc import Iterator

from domain.language.words import say
from domain.rules.customs.revokes import tricks_after_revokes
from domain.rules.lines import ByLines, Line, line
from domain.rules.options import TwoToFourPlayers
from domain.rules.phases.bidding import Bidding
from domain.rules.rules import alone
from domain.rules.ruleset import Ruleset
from domain.rulesets.trumps import CommonTrumpsOptions, trumps_rules
from domain.state.game import Game


class BidOptions(CommonTrumpsOptions, kw_only=True):
    players: TwoToFourPlayers = 4

    def __post_init__(self) -> None:
        self.hands = self.hands or 8
        super().__post_init__()


@ByLines
def _bid_won_or_lost(game: Game) -> Iterator[Line]:
    won = tricks_after_revokes(game)
    for seat, bid in sorted(game.current.bids):
        words = say("Bid {bid}, and won {won}", bid=bid, won=won[seat])
        if won[seat] != game.current.won[seat]:
            words = say("Bid {bid}, and has {won} after a revoke", bid=bid, won=won[seat])
        yield line(game, words, {seat: bid if won[seat] == bid else -bid})


TRUMPS_BID = Ruleset(
    key="trumps-bid",
    name="Bid Trumps",
    family="trumps",
    summary="Each alone. Win exactly the tricks you bid to score the bid; otherwise lose it.",
    direction="clockwise",
    options=BidOptions,
    rules=lambda options: trumps_rules(
        options, sides=alone(options.players), score=_bid_won_or_lost, before_play=(Bidding(),)
    ),
)
