"""Creating a game: settling its options, and checking its seats and its hand-set deals."""

from collections import Counter
from typing import Any

from domain.cards import shuffle
from domain.cards.deck import BIT
from domain.events import Event
from domain.events.game import GameCreated, OptionValues, Seat, SetDeal
from domain.game.commands import CreateGame
from domain.refusal import RefusedError
from domain.rules.customs.mistakes import with_mistakes
from domain.rules.phases.trumps import ChoosingTrumps
from domain.rules.progression import MOST_DEALS
from domain.rules.rules import Rules
from domain.rules.ruleset import Ruleset
from domain.rulesets import find_ruleset
from domain.state.game import Game


def game_created(command: CreateGame) -> GameCreated:
    ruleset = find_ruleset(command.ruleset, command.rules_version)
    options = _settled_options(ruleset, command)
    rules = ruleset.rules_for(options)
    seats = _seats(command, len(rules.sides))
    if command.fixed_deals and rules.ending.boards not in (None, command.fixed_deals):
        raise _invalid(f"With these options {ruleset.name} lasts {rules.ending.boards} deals.")
    if len(command.deals) > MOST_DEALS:
        raise _invalid(f"`deals` has at most {MOST_DEALS} entries.")
    for index, deal in enumerate(command.deals):
        _check_deal(rules, deal, f"deals[{index}]")
    if command.entropy and command.secret_given:
        raise _invalid("A game that is given its secret takes no `entropy`.")
    if any((seat.player or seat.reserved) in command.directors for seat in seats):
        raise _invalid("A director cannot play: `directors` names someone in `seats`.")
    _check_venue(command, seats)
    if command.transcript and not (command.deals and set(seats) == {Seat(command.by.id)}):
        raise _invalid("A `transcript` needs its `deals`, and every seat must be yours.")
    return GameCreated(
        id=command.id,
        ruleset=ruleset.key,
        rules_version=ruleset.version,
        options=options,
        seats=seats,
        visibility=command.visibility,
        rated=command.rated
        and command.visibility == "public"
        and not (rules.at_table or command.deals or command.imported)
        and not any(seat.bot for seat in seats)
        and (command.venue == "online" or command.tournament is not None),
        hand_set=bool(command.deals),
        commitment=shuffle.commitment(command.secret),
        turn_seconds=command.turn_seconds,
        entropy=command.entropy,
        directors=command.directors,
        tournament=command.tournament,
        fixed_deals=command.fixed_deals,
        embargo=command.embargo,
        secret_given=command.secret_given,
        imported=command.imported,
        secret=command.secret,
        deals=command.deals,
        salt=shuffle.salt(command.secret, command.id, 1),
        venue=command.venue,
        fill_after=command.fill_after,
        transcript=command.transcript,
        on_leave=command.on_leave,
        matched=command.matched,
    )


def new_game(event: Event) -> Game:
    """The game after its first event."""
    created = event.data
    assert isinstance(created, GameCreated)
    nothing = (0,) * len(created.seats)
    rules = find_ruleset(created.ruleset, created.rules_version).rules_for(created.options)
    return Game(
        created=created,
        created_at=event.at,
        creator=event.by.id,
        rules=with_mistakes(rules) if created.transcript else rules,
        seats=created.seats,
        scores=nothing,
        counters=nothing,
        entropy=(created.entropy,) if created.entropy else (),
        seq=event.seq,
        at=event.at,
        decision=event.seq,
        clock=event.at,
        card_times=nothing,
    )


def _settled_options(ruleset: Ruleset[Any], command: CreateGame) -> OptionValues:
    given = dict(command.options)
    if command.seats and len(command.seats) in ruleset.players and given.get("players") is None:
        given["players"] = len(command.seats)
    return ruleset.settle(given, tournament=bool(command.tournament), deals=command.fixed_deals)


def _seats(command: CreateGame, players: int) -> tuple[Seat, ...]:
    if command.seats is None:
        return (Seat(command.by.id), *[Seat()] * (players - 1))
    if len(command.seats) != players:
        raise _invalid(f"`seats` has {len(command.seats)} entries, but {players} play this game.")
    return command.seats


def _check_venue(command: CreateGame, seats: tuple[Seat, ...]) -> None:
    if command.venue == "online":
        if any(seat.guest for seat in seats):
            raise _invalid("A guest sits only at a table whose `venue` is `in_person`.")
    elif command.turn_seconds or command.deals:
        raise _invalid("A table with real cards has no `turn_seconds` and no `deals`.")
    elif (
        command.fill_after is not None
        or command.on_leave == "bot"
        or any(seat.bot for seat in seats)
    ):
        raise _invalid("A house bot cannot sit at a table with real cards.")


def _check_deal(rules: Rules, deal: SetDeal, where: str) -> None:
    players = len(rules.sides)
    if len(deal.hands) != players:
        raise _invalid(f"`{where}.hands` has {len(deal.hands)} hands, but {players} play.")
    listed = Counter(card for cards in (*deal.hands, deal.stock) for card in cards)
    for card, times in listed.items():
        if not BIT.get(card, 0) & rules.pack:
            raise _invalid(f"`{where}` has {card}, which is not in this game's pack.")
        if times > 1:
            raise _invalid(f"`{where}` has a duplicate card: {card} is listed {times} times.")
    for seat, hand in enumerate(deal.hands):
        if len(hand) != rules.hand_size:
            raise _invalid(
                f"`{where}.hands[{seat}]` has {len(hand)} cards, "
                f"but seat {seat} must hold {rules.hand_size}."
            )
    for name, named in (("dealer", deal.dealer), ("declarer", deal.declarer)):
        if named is not None and named >= players:
            raise _invalid(f"`{where}.{name}` must be a seat from 0 to {players - 1}.")
    if deal.trump and not any(isinstance(phase, ChoosingTrumps) for phase in rules.phases):
        raise _invalid(f"`{where}.trump` is for the Trumps games only.")


def _invalid(detail: str) -> RefusedError:
    return RefusedError("invalid_request", detail)
