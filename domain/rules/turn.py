"""Whose turn it is, what a seat can do, and the judging of an action."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.actions import Abort, Action, ComeBack, Discard, Double, PlayCard, Stay, name_of
from domain.cards.deck import BIT, Card
from domain.refusal import Refusal, RefusedError
from domain.rules.rules import Phase, Rule, rules_of
from domain.state.clock import deadline, deadline_of
from domain.state.draft import Draft
from domain.state.game import Game


def to_act(game: Game) -> tuple[int, ...]:
    if game.status != "playing" or game.deal is None:
        return ()
    if offer := game.deal.offer:
        # An answer to a raise can be a new raise, so those come one at a time.
        return offer.waiting[:1] if offer.kind == "raise" else offer.waiting
    phase = _phase(game)
    return phase.to_act(game) if phase else ()


def turn_deadline(game: Game) -> int | None:
    """When the clock has acted for all who are to act. Between two deals there may be nobody."""
    due = deadline(game)
    if due and game.away:
        return max((deadline_of(game, seat) or due for seat in to_act(game)), default=due)
    return due


def legal(game: Game, seat: int) -> list[Action]:
    """The actions from which this seat must choose for the game to go on."""
    return _joined(_legal_by_rule(game, seat))


def may(game: Game, seat: int) -> list[Action]:
    """What this seat can do besides."""
    if can_be_called_off(game):
        return [Abort()] if seat in game.seats_of(game.creator) and creator_may_abort(game) else []
    offered = _joined(_may_by_rule(game, seat))
    if game.away and game.is_away(seat) and not game.ended:
        offered.insert(0, ComeBack())
    return offered


def on_offer(game: Game, seat: int) -> Iterator[tuple[Rule, Action]]:
    """All of `legal` and then of `may` that the rules offer, each with its rule."""
    for offers in (_legal_by_rule, _may_by_rule):
        for rule, actions in offers(game, seat):
            yield from ((rule, action) for action in actions)


def can_be_called_off(game: Game) -> bool:
    """Before the start, or at a family's table with real cards."""
    if game.status == "playing":
        return game.in_person and game.created.tournament is None
    return game.status == "waiting"


def creator_may_abort(game: Game) -> bool:
    """Whoever came first to matchmaking has no say over the strangers who followed."""
    return can_be_called_off(game) and not (game.created.matched and _has_others(game))


def refusal_to_seat_bots(game: Game, player: str | None) -> Refusal | None:
    """Why this player may not give the table's empty seats to house bots, if they may not."""
    if player is None or player != game.creator or game.created.tournament:
        return Refusal("forbidden", "Only whoever made a table can give a seat to a house bot.")
    if game.ended:
        return Refusal("game_over", f"The game is {game.status}.")
    if game.status != "waiting":
        return Refusal("seat_taken", "The game has started, so no seat is empty.")
    if game.in_person:
        return Refusal("illegal_action", "A house bot cannot sit at a table with real cards.")
    if game.in_matchmaking and _has_others(game):
        detail = "Matchmaking has seated others here, who are waiting for players."
        return Refusal("forbidden", detail, "others_wait_for_players")
    return None


def _has_others(game: Game) -> bool:
    return any(seat.player not in (None, game.creator) for seat in game.seats)


def usual_seat(game: Game, seats: Sequence[int]) -> int:
    """Which of a player's seats is meant when they name none."""
    if len(seats) == 1:
        return seats[0]
    return next((seat for seat in to_act(game) if seat in seats), seats[0])


def take_action(draft: Draft, seat: int, action: Action) -> None:
    """Accepts exactly what `legal` and `may` offer."""
    game = draft.game
    if isinstance(action, (Double, Stay)):
        action = replace(action, cards=tuple(sorted(action.cards, key=BIT.__getitem__)))
    for offers in (_legal_by_rule, _may_by_rule):
        for rule, actions in offers(game, seat):
            if action in actions:
                rule.act(draft, seat, action)
                return
    refusal = _refusal(game, seat, action)
    raise RefusedError(refusal.code, refusal.detail)


def _phase(game: Game) -> Phase | None:
    deal = game.current
    if deal.offer or (deal.stopped and deal.points is None):
        return None
    return rules_of(game).phase_named.get(deal.phase)


def _legal_by_rule(game: Game, seat: int) -> Iterator[tuple[Rule, Sequence[Action]]]:
    if seat in to_act(game):
        if phase := _phase(game):
            yield phase, phase.legal(game, seat)
        for custom in rules_of(game).customs:
            yield custom, custom.legal(game, seat)


def _may_by_rule(game: Game, seat: int) -> Iterator[tuple[Rule, Sequence[Action]]]:
    if game.status == "playing" and game.deal:
        for custom in rules_of(game).customs:
            yield custom, custom.may(game, seat)


def _joined(offers: Iterator[tuple[Rule, Sequence[Action]]]) -> list[Action]:
    joined: list[Action] = []
    for _, actions in offers:
        joined += actions
    return joined


def _refusal(game: Game, seat: int, action: Action) -> Refusal:
    """Says only what the seat could work out from its own view."""
    if game.status == "waiting":
        return Refusal("not_your_turn", "The game starts when its last seat is taken.")
    acting = to_act(game)
    if seat not in acting:
        waiting_for = " and ".join(f"seat {other}" for other in acting)
        return Refusal("not_your_turn", f"You are seat {seat}. Wait for {waiting_for} to act.")
    asked = list(dict.fromkeys(map(name_of, legal(game, seat))))
    for card in _own_cards_named(action):
        if not BIT[card] & game.current.hands[seat]:
            return Refusal("card_not_held", "You do not hold that card. Choose from `hand`.")
    if (phase := _phase(game)) and (objection := phase.objection(game, seat, action)):
        return objection
    return Refusal(
        "illegal_action",
        f"That `{name_of(action)}` is not on offer now. "
        f"Send an action from `legal` ({', '.join(asked)}) or from `may`.",
    )


def _own_cards_named(action: Action) -> tuple[Card, ...]:
    if isinstance(action, PlayCard | Discard):
        return (action.card,)
    return action.cards if isinstance(action, Double | Stay) else ()
