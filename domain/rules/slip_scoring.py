"""Scores a slip: builds a deal in which its facts hold, and hands that to the ruleset."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.cards.deck import Card, cards_of
from domain.cards.names import card_name
from domain.events.slips import Slip
from domain.refusal import RefusedError
from domain.rules.phases.trumps import ChoosingTrumps
from domain.rules.rules import rules_of
from domain.rules.slip_forms import SlipForm, blank_deal, form_for, phase_of, takes_facts
from domain.state.deal import Deal, Play, Trick
from domain.state.game import Game

FACTS = ("bids", "tricks", "counts", "taken", "doubled", "out")


def impossible(cause: str) -> RefusedError:
    return RefusedError("impossible_slip", cause)


def points_of(game: Game, slip: Slip) -> tuple[int, ...]:
    """For a slip whose deal and contract have been checked."""
    given = slip.scores if slip.points is None else slip.points
    if given is not None:
        _check_per_seat(game, given, "points")
        if not game.rules.is_level_for_partners(given):
            raise impossible("Partners must have the same points: give each the side's total.")
        return given
    if not takes_facts(game):
        raise RefusedError("invalid_request", "A slip of this game gives `points` or `scores`.")
    form = form_for(game, slip.contract)
    _check_fields(game, slip, form)
    _check_doubles(game, slip, form)
    deals = (_deal(game, slip, form, unknown_leader) for unknown_leader in (0, 1))
    points, otherwise = (tuple(rules_of(game).score(replace(game, deal=deal))) for deal in deals)
    if points != otherwise:
        raise impossible("A doubler took their own card, so say who led that trick.")
    return points


def _check_fields(game: Game, slip: Slip, form: SlipForm) -> None:
    for name in FACTS:
        if getattr(slip, name) and not getattr(form, name):
            raise impossible(f"This deal does not count `{name}`. Is the contract right?")
    if form.bids:
        _check_per_seat(game, slip.bids, "bids")
        if max(slip.bids) > game.rules.hand_size:
            raise impossible(f"Nobody can bid more than {game.rules.hand_size} tricks.")
    counted = "cards that count" if form.counted else "last tricks"
    for numbers, total, what in (
        (slip.tricks, form.tricks, "tricks"),
        (slip.counts, form.counts, counted),
    ):
        if total:
            _check_per_seat(game, numbers, what)
            if sum(numbers) != total:
                raise impossible(f"That makes {sum(numbers)} {what}, but there are {total}.")
    for card in form.taken:
        if card not in slip.taken:
            raise impossible(f"Nobody has taken the {card_name(card)}.")
    for card, seat in slip.taken.items():
        _check_seats(game, [seat])
        if card not in form.taken:
            raise impossible(f"The {card_name(card)} does not count in this contract.")
    _check_seats(game, slip.out)
    if form.out and not game.players - 1 <= len(slip.out) == len(set(slip.out)):
        raise impossible("The order of going out must name each player once.")


def _check_doubles(game: Game, slip: Slip, form: SlipForm) -> None:
    cards = [one.card for one in slip.doubled]
    for one in slip.doubled:
        _check_seats(game, [one.seat, one.leader or 0])
        if one.card not in form.doubled:
            raise impossible(f"The {card_name(one.card)} cannot be doubled in this contract.")
        if cards.count(one.card) > 1:
            raise impossible(f"The {card_name(one.card)} is doubled twice.")


def _check_per_seat(game: Game, numbers: Sequence[int], what: str) -> None:
    if len(numbers) != game.players:
        raise impossible(f"Give the {what} of each of the {game.players} players.")


def _check_seats(game: Game, seats: Sequence[int]) -> None:
    if seats and max(seats) >= game.players:
        raise impossible(f"There is no seat {max(seats)}: they are 0 to {game.players - 1}.")


def _deal(game: Game, slip: Slip, form: SlipForm, unknown_leader: int) -> Deal:
    assert slip.deal is not None
    choosing = phase_of(game, ChoosingTrumps)
    trump = None if slip.trump == "none" else slip.trump
    if trump and choosing and choosing.no_trump_deal == slip.deal:
        raise impossible(f"Deal {slip.deal} is played without trumps.")
    return replace(
        blank_deal(game, slip.deal, slip.contract),
        trump=trump,
        declarer=slip.declarer,
        bids=tuple(enumerate(slip.bids)),
        doubled=tuple(Play(one.seat, one.card) for one in slip.doubled),
        out=slip.out,
        tricks=tuple(_tricks(game, slip, form, unknown_leader)),
    )


def _tricks(game: Game, slip: Slip, form: SlipForm, unknown_leader: int) -> Iterator[Trick]:
    """They show only what counts, so a trick here may hold more or fewer cards than a real one."""
    rules = rules_of(game)
    worthless = cards_of(rules.pack & ~rules.worth(slip.contract, None).counted)[0]
    won = slip.tricks or (0,) * game.players
    if form.counts and not form.counted:
        won = slip.counts
        yield from [Trick((Play(0, worthless),), 0)] * (rules.hand_size - form.counts)
    for seat, cards in enumerate(_cards_taken(game, slip, form)):
        own = {one.card: one.leader for one in slip.doubled if one.seat == seat}
        piles: dict[int, list[Card]] = defaultdict(list)
        for card in sorted(cards, key=own.__contains__, reverse=True):
            leader = own.get(card, next(iter(piles), None))
            piles[unknown_leader if leader is None else leader].append(card)
        if form.tricks and (len(piles) > won[seat] or len(cards) > won[seat] * game.players):
            raise impossible(f"A player with {won[seat]} tricks cannot have taken all those cards.")
        for leader, pile in piles.items():
            yield Trick(tuple(Play(leader, card) for card in pile), seat)
        yield from [Trick((Play(seat, worthless),), seat)] * (won[seat] - len(piles))


def _cards_taken(game: Game, slip: Slip, form: SlipForm) -> list[list[Card]]:
    """Which diamonds a seat took makes no difference, except for the queen."""
    unnamed = [card for card in form.counted if card not in slip.taken]
    taken = [[card for card in slip.taken if slip.taken[card] == n] for n in range(game.players)]
    named = [[card for card in cards if card in form.counted] for cards in taken]
    for own, count in zip(named, slip.counts, strict=False):
        if len(own) > count:
            raise impossible(f"Whoever took the {card_name(own[0])} must count it with its suit.")
    for cards, own, count in zip(taken, named, slip.counts if form.counted else (), strict=False):
        cards += [unnamed.pop() for _ in range(count - len(own))]
    return taken
