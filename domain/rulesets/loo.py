"""Five-card Loo, or Lanterloo: Pam is the top trump, and whoever takes no trick is looed."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from domain.actions import Action, PlayCard
from domain.cards.deck import BIT, all_but
from domain.cards.ranking import ACE_HIGH
from domain.language.words import say
from domain.rules.duty import AS_AT_LOO, Obligation
from domain.rules.options import ThreeToSevenPlayers
from domain.rules.phases.play import Tricks
from domain.rules.phases.pool import Ante, Exchanging, JudgingFlushes, flush_suit
from domain.rules.phases.trumps import TurningTrump
from domain.rules.pool import PAMPHILE, PoolOptions, pool_rules, stayers_share_pool
from domain.rules.rules import Choice
from domain.rules.ruleset import Ruleset
from domain.rules.tricks import play_card
from domain.state.draft import Draft
from domain.state.game import Game

PAM = BIT[PAMPHILE]

BE_CIVIL = Obligation(
    "illegal_action",
    say("Pam was asked to be civil, so play another trump.").english,
    lambda turn: all_but(PAM) if turn.deal.civil and turn.hand & turn.trumps != PAM else 0,
)
LEAD_A_TRUMP = Obligation(
    "must_trump",
    say("You won the last trick and you hold a trump, so lead one.").english,
    lambda turn: turn.trumps if turn.deal.tricks and not turn.led else 0,
)


class LooOptions(PoolOptions, kw_only=True):
    players: ThreeToSevenPlayers = 5
    unlimited: Annotated[bool, Meta(description="A loo costs the pool's amount, not 5.")] = False


class CivilTricks(Tricks):
    """Whoever leads the ace of trumps may ask Pam to be civil."""

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        plays, ace = super().legal(game, seat), f"A{game.current.trump}"
        if game.current.trick or PlayCard(ace) not in plays:
            return plays
        return [*plays, PlayCard(ace, civil=True)]

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        assert isinstance(action, PlayCard)
        play_card(draft, seat, action.card, civil=action.civil)

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        if isinstance(action, PlayCard) and action.civil:
            label = say("Play the {card}, and say “Pam be civil”", card=action.card)
            return Choice(
                label, say("Pam, the jack of clubs, may then be played only as a last trump.")
            )
        return super().explain(game, seat, action)


def _holds_pam_or_a_flush(game: Game, seat: int) -> bool:
    hand = game.current.hands[seat]
    return bool(hand & PAM or flush_suit(game, hand))


LOO = Ruleset(
    key="loo",
    name="Loo",
    family="pool",
    summary="Five-card Lanterloo. Stay or drop; tricks share the pool, Pam is the top trump, "
    "and whoever stays and takes no trick pays.",
    direction="clockwise",
    options=LooOptions,
    rules=lambda options: pool_rules(
        options,
        pack=52,
        order=ACE_HIGH.with_top_trumps(PAMPHILE),
        duty=(BE_CIVIL, *AS_AT_LOO, LEAD_A_TRUMP),
        phases=(
            Ante(5, due=lambda game, seat: seat == game.current.dealer),
            TurningTrump(),
            Exchanging(),
            JudgingFlushes(),
            CivilTricks(),
        ),
        score=stayers_share_pool(
            options,
            forfeit=lambda pool: pool if options.unlimited else 5,
            spared=_holds_pam_or_a_flush,
        ),
    ),
)
