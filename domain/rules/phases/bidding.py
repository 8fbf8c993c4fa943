"""Undertakings: bidding tricks, declaring, and challenging the declarer."""

from collections.abc import Sequence
from dataclasses import dataclass

from domain.actions import Action, Bid, Contre, Declare, Pass
from domain.events.deal import BidMade, Challenged, DealStopped, Declared, Passed
from domain.language.words import Words, say
from domain.rules.phases.trumps import turn_next_card
from domain.rules.rules import Choice, Phase
from domain.state.draft import Draft
from domain.state.game import Game


class Bidding(Phase):
    name = "bid"

    def open(self, draft: Draft) -> None:
        self.ask(draft, draft.deal.eldest)

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        return [Bid(tricks) for tricks in range(game.rules.hand_size + 1)]

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        assert isinstance(action, Bid)
        draft.record_action(BidMade(seat, action.tricks))

    def question(self, game: Game, seat: int) -> Words:
        return say("How many tricks will you take, exactly?")

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        assert isinstance(action, Bid)
        outcome = say(
            "Take exactly {bid} to score {bid}. Otherwise you lose as many.", bid=action.tricks
        )
        return Choice(say("Bid {bid}", bid=action.tricks), outcome)


@dataclass(frozen=True)
class Declaring(Phase):
    """The first to declare is the Man. If all pass, another card is turned while any may be."""

    name = "declare"
    turnings: int = 1

    def open(self, draft: Draft) -> None:
        self.ask(draft, draft.deal.eldest)

    def is_over(self, game: Game) -> bool:
        return game.current.declarer is not None

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        return Declare(), Pass()

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        draft.record_action(Declared(seat) if isinstance(action, Declare) else Passed(seat))
        if len(draft.deal.spoken) < draft.game.players:
            return
        if len(draft.deal.turned) < self.turnings:
            turn_next_card(draft)
            self.open(draft)
        else:
            draft.record(DealStopped("passed_out"))

    def question(self, game: Game, seat: int) -> Words:
        return say("Will you be the Man, who undertakes to win this deal?")

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        if isinstance(action, Pass):
            return Choice(say("Pass"), say("You leave it to the others, and risk nothing by that."))
        if game.rules.has_pool:
            outcome = say(
                "Win the deal to take the pool of {pool}. If you fail, you pay as much into it, "
                "up to the limit.",
                pool=game.pool,
            )
        else:
            outcome = say("Win the deal to score a point. If you fail, you lose one.")
        return Choice(say("Declare"), outcome)


class Challenging(Phase):
    name = "contre"

    def open(self, draft: Draft) -> None:
        if (man := draft.deal.declarer) is not None:
            self.ask(draft, (man + 1) % draft.game.players)

    def is_over(self, game: Game) -> bool:
        deal = game.current
        return deal.challenger is not None or len(deal.spoken) == game.players - 1

    def legal(self, game: Game, seat: int) -> Sequence[Action]:
        return Contre(), Pass()

    def act(self, draft: Draft, seat: int, action: Action) -> None:
        draft.record_action(Challenged(seat) if isinstance(action, Contre) else Passed(seat))

    def question(self, game: Game, seat: int) -> Words:
        return say("Will you bet that {seat} fails to win the deal?", seat=game.current.declarer)

    def explain(self, game: Game, seat: int, action: Action) -> Choice:
        if isinstance(action, Pass):
            return Choice(say("Pass"), say("You play the deal with no bet."))
        outcome = say(
            "If the Man fails he pays you as much as the pool of {pool}, up to the limit. "
            "If he wins, you pay him that.",
            pool=game.pool,
        )
        return Choice(say("Contre"), outcome)
