"""Games for a pool: five cards each, every seat alone, and counters that are never lost."""

from collections.abc import Callable, Iterator
from typing import Annotated

from msgspec import Meta

from domain.cards.deck import mask_of
from domain.cards.ranking import TRIOMPHE_ORDER, Order
from domain.events.game import PoolShared
from domain.language.words import say
from domain.rules.customs import COMMON
from domain.rules.duty import Duty
from domain.rules.lines import ByLines, Line, line
from domain.rules.options import CutOptions, DealNumber
from domain.rules.phases.pool import flush_suit
from domain.rules.rules import Custom, Phase, Rules, Score, alone
from domain.rules.scoring import deal_winner
from domain.state.basic_rules import Ending
from domain.state.draft import Draft
from domain.state.game import Game

PAMPHILE = "JC"


class PoolOptions(CutOptions, kw_only=True):
    hands: Annotated[
        DealNumber | None, Meta(description="How many deals; by default two for each player.")
    ] = None
    limit: Annotated[
        int, Meta(ge=5, le=1_000_000, multiple_of=5, description="The largest single forfeit.")
    ] = 100

    def __post_init__(self) -> None:
        super().__post_init__()
        self.hands = self.hands or 2 * self.players


class ManOptions(PoolOptions, kw_only=True):
    first_to_two: Annotated[
        bool, Meta(description="When nobody has three tricks, the first to have had two wins.")
    ] = False


class SharingPool(Custom):
    """At the end the pool is shared evenly, odd counters from the last deal's eldest on."""

    def after_game(self, draft: Draft) -> None:
        game = draft.game
        if game.pool:
            each, odd = divmod(game.pool, game.players)
            lucky = draft.deal.round_from(draft.deal.eldest)[:odd]
            draft.record(PoolShared(tuple(each + (seat in lucky) for seat in range(game.players))))


def pool_rules(
    options: PoolOptions,
    *,
    pack: int,
    duty: Duty,
    phases: tuple[Phase, ...],
    score: Score,
    order: Order = TRIOMPHE_ORDER,
) -> Rules:
    return Rules(
        sides=alone(options.players),
        pack=order.pack(pack),
        order=order,
        hand_size=5,
        duty=duty,
        phases=phases,
        score=score,
        ending=Ending(deals=options.hands),
        customs=(*COMMON, SharingPool()),
        has_pool=True,
        first_dealer=options.first_dealer,
    )


def the_mans_lines(options: ManOptions, game: Game) -> Iterator[Line]:
    deal = game.current
    if (man := deal.declarer) is None:
        return
    won = deal_winner(deal, first_to_two=options.first_to_two) == man
    bete = min(game.pool, options.limit)
    if won:
        yield line(game, say("The Man takes the pool"), {man: game.pool})
    else:
        yield line(game, say("The Man fails, and pays the bête"), {man: -bete})
    if deal.challenger is not None:
        gain = bete if won else -bete
        yield line(game, say("The contre"), {man: gain, deal.challenger: -gain})


def a_fifth_a_trick(pool: int, won: list[int]) -> list[int]:
    return [tricks * pool // 5 for tricks in won]


def stayers_share_pool(
    options: PoolOptions,
    *,
    forfeit: Callable[[int], int],
    payout: Callable[[int, list[int]], list[int]] = a_fifth_a_trick,
    spared: Callable[[Game, int], bool] = lambda game, seat: False,
) -> Score:
    """Whoever stayed and won nothing pays a `forfeit`, unless `spared` from a flush."""

    def lines(game: Game) -> Iterator[Line]:
        deal = game.current
        if deal.stopped:
            winner, by_flush = _best_flush(game), deal.stopped == "flush"
            why = (
                say("A flush takes the pool") if by_flush else say("The last one in takes the pool")
            )
            yield line(game, why, {winner: game.pool})
            losers = [seat for seat in deal.still_in if seat != winner and not spared(game, seat)]
        else:
            yield line(game, say("The pool, by tricks"), payout(game.pool, deal.won))
            losers = [seat for seat in deal.still_in if not deal.won[seat]]
        cost = min(forfeit(game.pool), options.limit)
        yield line(game, say("Stayed in, and won nothing"), dict.fromkeys(losers, -cost))

    return ByLines(lines)


def _best_flush(game: Game) -> int:
    """Trumps, then one with Pamphile, then the elder hand. A lone seat needs none."""
    deal = game.current

    def strength(seat: int) -> tuple[bool, bool, bool]:
        suit = flush_suit(game, deal.hands[seat])
        has_top_trump = bool(deal.hands[seat] & mask_of(game.rules.order.top_trumps))
        return suit is not None, suit == deal.trump, has_top_trump

    return max(deal.still_in, key=strength)
